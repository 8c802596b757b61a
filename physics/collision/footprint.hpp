// Where a body bore on the ground in the last step, and how hard.
#pragma once

#include <cstdint>

#include "physics/core/math.hpp"

namespace berm {

// The whole rigid underside that presses into the ground: a track, or a face of a box. It is a rectangle in plan.
struct Sole {
    std::uint64_t key = 0;  // the same from step to step. At 0 there is no sole, and the ground is not pressed in
    Vec3 centre{0};
    Vec2 gradient{0};
    Vec2 along{1, 0};      // unit
    Vec2 halfSize{0};      // along and across, m
    double endRadius = 0;  // beyond each end it curves up, as a track does round its wheels, m
    double height = 0;     // its sides keep out the soil up to this far above it, m
};

struct Footprint {
    Vec2 centre{0};
    Vec2 along{1, 0};  // unit
    Vec2 halfSize{0};  // along and across, m
    double load = 0;   // downward, N
    Sole sole{};       // footprints that share one are listed together
};

}  // namespace berm
