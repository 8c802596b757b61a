// A machine's engine, hydraulics and drive, as the rest of it calls them.
#pragma once

#include "physics/machine/machine_reading.hpp"
#include "physics/machine/machine_state.hpp"

namespace berm {

// Once the bodies are placed.
void startPower(const MachineModel& model, const Switches& switches, std::span<const Body> bodies, MachineState& state);

// Moves the valves and clutches on by a step, and adds the rows of the actuators, end stops, drive and brakes.
void addPowerRows(const MachineModel& model, const Levers& levers, const Switches& switches,
                  std::span<const Body> bodies, MachineState& state, BodySolver& solver);

// After the bodies have moved and state.angles has followed them.
void finishPower(const MachineModel& model, std::span<const Body> bodies, const BodySolver& solver,
                 MachineState& state);

void readPower(const MachineView& machine, MachineReading& reading);

}  // namespace berm
