// One square of the ground as a mesh, at one level of detail.
#pragma once

#include <memory>
#include <tuple>
#include <vector>

#include "render/clods.hpp"
#include "render/ground_image.hpp"
#include "render/mesh.hpp"

namespace berm::render {

inline constexpr int kPatchQuads = 16;       // along a side
inline constexpr double kCavityReach = 1.3;  // m: how far off a wall or a heap still shades the ground

// Level 0 has a vertex every half cell, and each level up doubles that.
struct PatchKey {
    int level = 0, x = 0, y = 0;

    bool operator<(const PatchKey& other) const {
        return std::tie(level, x, y) < std::tie(other.level, other.x, other.y);
    }
    int cells() const { return kPatchQuads / 2 << level; }  // along a side
};

// A vertex's `surface` is: depth of loose soil (m), depth below the starting ground (m), the share of the sky that it
// sees, and the share of its surroundings that has been worked. Its `cover` is the colour of the soil on top, and how
// pressed that is, from 0 to 1. A skirt hangs from the mesh's border, which hides any
// gap to a neighbour of another level.
struct GroundPatch {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const std::vector<Clod>> crumbs;  // may be null
    Vec3 origin{0};                                   // of the mesh: its south-west corner
    double lowest = 0, highest = 0;
    bool worked = false;  // soil has been cut, pressed or dumped on it, or it has a crack or a cliff
};

// `nearWork` is false if nothing has changed within reach of the patch, which is then quicker to make.
GroundPatch makeGroundPatch(const GroundImage& ground, const PatchKey& key, bool nearWork);

// The surface of a patch's mesh at a point, given in quads from its corner.
Vertex surfaceAt(const Mesh& mesh, const glm::vec2& point);

// How many samples beyond its border a patch of this level reads.
int patchReach(int level, double cell);

}  // namespace berm::render
