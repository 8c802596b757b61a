// The pumps: how their oil is shared among the open valves, and what that takes from the engine.
#pragma once

#include "physics/machine/machine_model.hpp"
#include "physics/machine/power_state.hpp"

namespace berm {

// The oil that moves an actuator at this speed, m^3/s.
double oilFlow(const Actuator& actuator, const ActuatorState& state, double speed);

// Once the valves have moved: sets each actuator's share, within the pumps' flow and the power that they may take.
void shareOil(const MachineModel& model, PowerState& state);

// Once the forces are known: sets the pressure, and returns the power that the pumps took from the engine, W.
double finishPumps(const MachineModel& model, PowerState& state);

}  // namespace berm
