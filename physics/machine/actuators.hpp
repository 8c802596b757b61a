// Valves, cylinders and motors. The flow sets an actuator's speed, and the relief pressure bounds its force.
#pragma once

#include "physics/machine/machine_state.hpp"

namespace berm {

inline constexpr double kValveLag = 0.07;  // of a spool behind its lever, s

// The signed share of full flow that a lever asks for: none in a dead band, and fine near it.
double metering(double lever);

// The lever that asks an actuator for this speed, or for all that it has.
double leverFor(const Actuator& actuator, double speed);

double actuatorPosition(const MachineView& machine, const Actuator& actuator);

// Moves the valves on by a step, and sets the speeds that they ask for.
void moveValves(const MachineModel& model, const Levers& levers, const Switches& switches, PowerState& state);

// Once the oil is shared: the rows of each actuator, and of each end stop in reach.
void addActuatorRows(const MachineModel& model, std::span<const Body> bodies, MachineState& state, BodySolver& solver);

// After the bodies have moved: each actuator's position, speed and force.
void finishActuators(const MachineModel& model, std::span<const Body> bodies, const BodySolver& solver,
                     MachineState& state);

}  // namespace berm
