// Small lumps strewn on worked ground, and stones that stick out of its walls. The physics knows nothing of them.
#pragma once

#include <span>

#include "render/plan/mesh.hpp"
#include "render/plan/palette.hpp"
#include "render/plan/textures.hpp"

namespace berm::render {

struct CrumbBed {
    int quads = 0;
    Vec3 origin{0};
    double size = 0;                  // m
    std::span<const float> nearness;  // the share of each vertex's surroundings that has been worked
};

// Adds them to the surface of a GroundPatch: thick on loose soil, and thinning out round the work, with none on pressed
// ground. They are placed by the site's coordinates, so that they stay put when a patch is remade. A coarser patch
// keeps only the larger ones.
void addCrumbs(Mesh& mesh, const CrumbBed& bed, const Palette& palette, bool rich);

// An uneven lump, half sunk at `seat`, whose other values each of its vertices takes.
void addLump(Mesh& mesh, const Vertex& seat, float radius, bool round, Dice& dice);

// The linear colour of a stone that lies in a soil.
glm::vec3 stoneColour(const glm::vec3& soil, float shade);

}  // namespace berm::render
