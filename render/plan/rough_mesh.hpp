// Meshes for what is far off, or only casts a shadow.
#pragma once

#include "render/plan/mesh.hpp"

namespace berm::render {

// Merges the vertices that share a cube of about this side, m. Each face that is left is flat, and of one colour.
Mesh roughened(const Mesh& mesh, float cell);

}  // namespace berm::render
