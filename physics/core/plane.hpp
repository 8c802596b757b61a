// Geometry in a plane.
#pragma once

#include <vector>

#include "physics/core/math.hpp"

namespace berm {

// Positive if b lies anticlockwise of a.
inline double cross(const Vec2& a, const Vec2& b) {
    return a.x * b.y - a.y * b.x;
}

// The convex hull, anticlockwise. A corner whose sides' cross product is `straight` or less is left out.
std::vector<Vec2> planeHull(std::vector<Vec2> points, double straight = 0);

}  // namespace berm
