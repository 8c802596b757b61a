// The pumps: how their oil is shared among the open valves, and what that takes from the engine.
#pragma once

#include "physics/machine/machine_model.hpp"
#include "physics/machine/power_state.hpp"

namespace berm {

// Whether the valve is held open on a piston that is at the end of its stroke, so that its oil goes over the relief.
bool deadHeaded(const Actuator& actuator, const ActuatorState& state);

// Once the valves have moved: sets each actuator's share, within the pumps' flow and the power that they may take.
void shareOil(const MachineModel& model, PowerState& state);

// Once the forces are known: sets the pressure, and returns the power that the pumps took from the engine, W.
double finishPumps(const MachineModel& model, PowerState& state);

}  // namespace berm
