// What can be seen of a machine from outside, in local axes.
#pragma once

#include <vector>

#include "physics/core/math.hpp"

namespace berm {

struct MachineReading {
    Vec3 position{0};                         // of the undercarriage, at track level on the swing axis
    double heading = 0, pitch = 0, roll = 0;  // rad; pitch is positive nose up, roll positive left side up
    double swing = 0;                         // rad, positive left, not wrapped
    double power = 0;                         // delivered by the actuators, W
    std::vector<Pose> parts;                  // one for each of MachineModel::parts
    std::vector<double> angles;               // of each body's hinge, rad, not wrapped
    std::vector<double> strains;              // each actuator's force as a share of its force at relief, signed
};

}  // namespace berm
