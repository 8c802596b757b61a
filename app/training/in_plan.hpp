// Directions and places, seen from above.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "physics/world/world.hpp"

namespace berm {

inline Vec2 facing(double heading) {
    return {std::cos(heading), std::sin(heading)};
}

inline double bearingOf(const Vec2& way) {
    return std::atan2(way.y, way.x);
}

// Whether a point is inside the site by this margin.
inline bool onSite(const World& world, const Vec2& point, double margin) {
    const Vec2 room = glm::min(point, world.model().site->extent() - point);
    return std::min(room.x, room.y) >= margin;
}

}  // namespace berm
