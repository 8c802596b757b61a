// The cracks that open behind a wall's crest.
#pragma once

#include "render/ground/ground_patch.hpp"

namespace berm::render {

// Lays a jagged black ribbon on a patch's mesh from each cracked sample to its cracked neighbours, wider as they near
// falling. Its bends are placed by the site's samples, so it keeps its course as it opens.
void addCracks(Mesh& mesh, const GroundImage& ground, const PatchKey& key);

}  // namespace berm::render
