// What changes in the parts that move a machine.
#pragma once

#include <cstdint>
#include <vector>

#include "physics/core/hash.hpp"

namespace berm {

// In metres and newtons for a cylinder, radians and newton metres for a motor.
struct ActuatorState {
    double opening = 0;   // of the valve: the signed share of full flow
    double position = 0;  // the length or angle
    double speed = 0;     // that the oil was to give it in the last step
    double owed = 0;      // travel that the oil has paid for and the steps have not yet made
    double force = 0;
    std::int64_t row = -1;  // in the solver
};

struct PowerState {
    std::vector<ActuatorState> actuators;
    double demand = 0;  // the power that the open valves ask for, smoothed, W
    double power = 0;   // delivered, W
    double fuel = 0;    // used so far, L

    void hash(Hasher& hasher) const {
        hasher.add(actuators);
        hasher.add(demand);
    }
};

}  // namespace berm
