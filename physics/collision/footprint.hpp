// Where a body bore on the ground in the last step, and how hard.
#pragma once

#include <cstdint>

#include "physics/core/math.hpp"

namespace berm {

// The whole underside that presses into the ground: a track, a flat face, or the flat of a tyre. It is a rectangle
// in plan.
struct Sole {
    // A rigid sole bears hardest where the ground is highest. A tyre bears evenly all over its flat.
    enum class Kind : std::uint64_t { rigid, tyre };

    std::uint64_t key = 0;  // the same from step to step. At 0 there is no sole, and the ground is not pressed in
    Vec3 centre{0};
    Vec2 gradient{0};
    Vec2 along{1, 0};      // unit
    Vec2 halfSize{0};      // along and across, m
    double endRadius = 0;  // beyond each end it curves up, as a track does round its wheels, m
    double height = 0;     // its sides keep out the soil up to this far above it, m
    Vec2 velocity{0};      // of the axles over the ground, m/s
    Vec2 slip{0};          // of the tread over the ground, m/s: 0 when it rolls, and backward when it spins
    Kind kind = Kind::rigid;
};

// A box that has sunk by its own reckoning, and whose shape the ground is to take.
struct Dent {
    Pose pose;                            // where it would be if the soil sprang back
    Vec3 halfSize{0};                     // 0 if there is no dent
    double compacting = 0, shearing = 0;  // the pressures under which the soil is now giving in each way, or 0. Pa
};

struct Footprint {
    Vec2 centre{0};
    Vec2 along{1, 0};  // unit
    Vec2 halfSize{0};  // along and across, m
    double load = 0;   // downward, N
    Sole sole{};       // footprints that share one are listed together
    Dent dent{};
};

}  // namespace berm
