// How a tyre wraps round uneven ground.
#pragma once

#include "physics/collision/ground.hpp"
#include "physics/machine/gear_model.hpp"

namespace berm {

// The plane that would squeeze as much out of the tyre as the ground does, and push it the same way (Davis 1975, A
// radial-spring terrain-enveloping tire model). It moves smoothly over steps and cells, and is exact over a plane.
struct Envelope {
    double depth = 0;     // of the round tyre in that plane, m. At 0 it is clear, and nothing else is set
    double offset = 0;    // of the middle of the pressure, along the axle, m
    GroundSample ground;  // the plane's normal, and the mean of the soil that is touched
};

// `axle` is a unit vector that is not upright.
Envelope envelop(const Tyre& tyre, const Vec3& centre, const Vec3& axle, const Ground& ground);

}  // namespace berm
