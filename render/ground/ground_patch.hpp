// One square of the ground as a mesh, at one level of detail.
#pragma once

#include <memory>
#include <tuple>

#include "render/plan/ground_image.hpp"
#include "render/plan/mesh.hpp"

namespace berm::render {

inline constexpr double kCavityReach = 1.3;  // m: how far off a wall or a heap still shades the ground

// Level 0 has a vertex every half cell, and each level up doubles that.
struct PatchKey {
    int level = 0, x = 0, y = 0;
    int quads = 16;  // along a side: the same for all patches of one tree

    bool operator<(const PatchKey& other) const {
        return std::tie(level, x, y) < std::tie(other.level, other.x, other.y);
    }
    int cells() const { return quads / 2 << level; }  // along a side
};

// A vertex's `surface` is: depth of loose soil (m), depth below the starting ground (m), the share of the sky that it
// sees, and how damp it was when the patch was made. Its `cover` is the colour of the soil on top, and how pressed that
// is, from 0 to 1, -0.5 on top of a stockpile, or -1 for a stone. The square of surface vertices comes first, by rows.
// A skirt hangs from its border, which hides any gap to a neighbour of another level.
struct GroundPatch {
    std::shared_ptr<const Mesh> mesh;
    Vec3 origin{0};   // of the mesh: its south-west corner
    double size = 0;  // m
    double lowest = 0, highest = 0;
    double time = 0;        // when it was made, s
    double coarseness = 0;  // about how far the next level would move its surface, m
    bool worked = false;    // soil has been cut, pressed or dumped on it, or it has a crack or a steep bank
    bool marked = false;    // it may have prints or grooves
};

// A linear colour for each compaction.
using Tint = glm::vec3 (*)(float compaction);

struct PatchOptions {
    bool nearWork = false;  // false if nothing has changed within reach of the patch, which is then quicker to make
    bool rich = true;       // it has more crumbs, and rounder ones
    Tint tint = nullptr;    // if given, it takes the place of the soil's colour
};

GroundPatch makeGroundPatch(const GroundImage& ground, const PatchKey& key, const PatchOptions& options);

// The surface of a patch's mesh at a point, given in quads from its corner.
Vertex surfaceAt(const Mesh& mesh, int quads, const glm::vec2& point);

// Only small patches fetch wide ground, and those are made only near the eye or the work.
HeightSource sourceOf(const Site& site, const PatchKey& key);

// How many samples beyond its border a patch of this level reads.
int patchReach(int level, double cell);

}  // namespace berm::render
