// Cones and stakes, which machines knock down. They stop nothing.
#pragma once

#include "physics/worksite/plant.hpp"

namespace berm {

struct Upright {
    struct Build {
        double height = 0, radius = 0;  // m
        double foot = 0;                // how high its foot's middle is when it lies, m
        double lean = 0;                // of its axis from the upright then, rad
    };
    static constexpr Build kCone{0.7, 0.14, 0.19, radians(102)};
    static constexpr Build kStake{1.0, 0.03, 0.02, radians(88)};

    double level = 0;   // of the ground in which it was set, m
    Vec2 away{1, 0};    // the way that it falls; unit
    double fallen = 0;  // 0 to 1

    void step(const Build& build, std::span<const Plant> machines, const Ground& ground, StandingReading& thing);
};

}  // namespace berm
