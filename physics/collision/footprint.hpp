// Where a body bore on the ground in the last step, and how hard.
#pragma once

#include "physics/core/math.hpp"

namespace berm {

struct Footprint {
    Vec2 centre{0};
    Vec2 along{1, 0};  // unit
    Vec2 halfSize{0};  // along and across, m
    double load = 0;   // downward, N
};

}  // namespace berm
