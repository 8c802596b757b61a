// What can be seen of a machine from outside, in local axes.
#pragma once

#include <vector>

#include "physics/core/math.hpp"
#include "physics/machine/controls.hpp"

namespace berm {

struct MachineReading {
    Vec3 position{0};                         // of the undercarriage, at track level on the swing axis
    double heading = 0, pitch = 0, roll = 0;  // rad; pitch is positive nose up, roll positive left side up
    double swing = 0;                         // rad, positive left, not wrapped
    double speed = 0;                         // ahead, m/s
    double slip = 0;                          // of the track or tyre that slips most: 0 rolling, 1 spinning on the spot
    double power = 0;                         // delivered by the engine, W
    double fuel = 0;                          // used so far, L
    double revs = 0;                          // of the engine, rad/s
    double pressure = 0;                      // the highest at a pump, Pa
    int gear = 1;
    bool relieving = false;       // oil is going over a relief valve
    std::vector<Pose> parts;      // one for each of MachineModel::parts
    std::vector<double> angles;   // of each body's hinge, rad, not wrapped
    std::vector<double> strains;  // each actuator's force as a share of its force at relief, signed
    std::vector<double> rates;    // each actuator's speed as a share of its speed at full flow, signed
    Levers levers{};              // as the operator had them in the last step
    Switches switches;
    bool onAuto = false;  // the automatic blade had the valves in the last step
};

}  // namespace berm
