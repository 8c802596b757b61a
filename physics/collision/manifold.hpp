// The points at which two convex pieces bear on each other, or soon may.
#pragma once

#include "physics/collision/separation.hpp"

namespace berm {

struct Manifold {
    static constexpr int kMostPoints = 4;

    struct Point {
        Vec3 position{0};  // midway between the surfaces, in a's frame
        double gap = 0;    // between them along the normal, m
    };

    std::array<Point, kMostPoints> points;
    int count = 0;
};

// The corners of the patch in which the facing sides overlap, seen along the normal: one for a vertex, two for an edge
// on a face, up to four for two faces. The closest point is always among them; others are left out beyond `farthest`.
Manifold manifold(const Convex& a, const Convex& b, const Placement& bInA, const Separation& separation,
                  const Features& features, double farthest);

}  // namespace berm
