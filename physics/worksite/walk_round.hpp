// An operator who climbs down, walks round the machine, and climbs back in.
#pragma once

#include "physics/core/hash.hpp"
#include "physics/worksite/plant.hpp"

namespace berm {

class WalkRound {
public:
    static constexpr double kSpeed = 1.4;       // m/s
    static constexpr double kClimbTime = 1.5;   // s
    static constexpr double kLookTime = 1;      // at a check point, before it counts as checked, s
    static constexpr double kEyeHeight = 1.62;  // m

    // Whether the switches ask the operator to leave the seat.
    static bool wanted(const Switches& switches) { return switches.inspect && switches.station >= 0; }

    void step(const Switches& switches, std::size_t machine, std::span<const Plant> machines, const Ground& ground,
              WalkReading& walk);
    void hash(Hasher& hasher) const;

private:
    void climb(double way, const Plant& machine, const Ground& ground, WalkReading& walk);
    void look(int station, bool reports, const Plant& machine, WalkReading& walk);

    double down_ = 0;    // 0 in the seat, 1 on the ground
    double looked_ = 0;  // at this check point, s
    bool reporting_ = false;
};

}  // namespace berm
