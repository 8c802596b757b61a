// Where scenery may stand: outside the site, and never between the eye and any of it.
#pragma once

#include "physics/core/math.hpp"

namespace berm::render {

// How far a point is outside a site that runs from the origin to `extent`, m. It is 0 inside.
double beyondRim(const Vec2& point, const Vec2& extent);

// 1 for a thing that hides none of the site from the eye, falling smoothly to 0 as it comes to. Scenery shrinks by
// this. The thing stands at `foot`; sizes are in m.
double outOfTheWay(const Vec3& eye, const Vec3& foot, double radius, double height, const Vec2& extent);

}  // namespace berm::render
