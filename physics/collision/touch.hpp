// How near a point is to the ground.
#pragma once

#include "physics/collision/ground.hpp"

namespace berm {

struct Touch {
    Vec3 point{0};
    double gap = kInfinity;  // along ground.normal, m; negative below the surface
    GroundSample ground;
};

// Exact over a plane. The gap of a point that is clear of the ground is never taken from a steep face below it.
Touch touchGround(const Ground& ground, const Vec3& point);

}  // namespace berm
