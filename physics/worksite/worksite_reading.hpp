// What can be seen of a working site in one step. Local axes.
#pragma once

#include <cstdint>
#include <vector>

#include "physics/core/math.hpp"

namespace berm {

struct PersonReading {
    Vec3 position{0};    // of the feet
    double heading = 0;  // rad
    double speed = 0;    // m/s
    double walked = 0;   // so far, m
    bool present = true;
};

// A cone or a stake.
struct StandingReading {
    Pose pose;  // of its foot
    bool knocked = false;
    int by = -1;  // the machine that knocked it down
};

// A machine's operator, on a walk round it. The sets have a bit for each of checkPoints().
struct WalkReading {
    bool onFoot = false;  // out of the seat, so that no lever does anything
    PersonReading walker;
    int at = -1;  // the check point that they stand at; -1 while they walk
    std::uint32_t checked = 0, reported = 0;
};

struct BurstHose {
    std::size_t machine = 0;
    int lever = 0;
    Vec3 place{0};
    double since = 0;  // the time at which it burst, s
};

struct WorksiteReading {
    std::vector<PersonReading> people;  // the site's own, then those who walked in
    std::vector<StandingReading> cones, stakes;
    std::vector<WalkReading> walks;  // one for each machine
    std::vector<BurstHose> hoses;
    std::vector<Vec3> wallFalls;  // where walls were made to give way
};

}  // namespace berm
