// Valves, cylinders and motors. The flow sets an actuator's speed, and the relief pressure bounds its force.
#pragma once

#include "physics/machine/machine_state.hpp"

namespace berm {

// The signed share of full flow that a lever asks for: none in a dead band, and fine near it.
double metering(double lever);

// The lever that asks an actuator for this speed, or for all that it has.
double leverFor(const Actuator& actuator, double speed);

double actuatorPosition(const MachineView& machine, const Actuator& actuator);

}  // namespace berm
