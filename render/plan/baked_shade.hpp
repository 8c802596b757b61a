// The shade that a rigid mesh casts on itself, worked out once.
#pragma once

#include "render/plan/mesh.hpp"

namespace berm::render {

// Sets each vertex's cover.x to the share of the sky that the mesh hides from it. An edge longer than `finest`, in
// metres, is split where the shade along it is far from even.
void bakeShade(Mesh& mesh, float finest = 0.3F);

}  // namespace berm::render
