// A machine at work: its bodies, and the rows that join, drive and support them.
#pragma once

#include <span>
#include <vector>

#include "physics/collision/footprint.hpp"
#include "physics/collision/ground.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/machine/machine_reading.hpp"
#include "physics/machine/machine_state.hpp"
#include "physics/multibody/solver.hpp"

namespace berm {

// Appends the machine's bodies, at rest on the ground, with each tool's edge at its start clearance.
MachineState placeMachine(const MachineModel& model, int number, const Vec2& at, double heading, const Ground& ground,
                          std::vector<Body>& bodies, const Switches& switches = {});

// Joints, actuators, end stops, and contacts with the ground and the rim. Soil's hold on the tool is not among them.
void addMachineRows(const MachineModel& model, const Levers& levers, const Switches& switches, const Ground& ground,
                    std::span<const Body> bodies, MachineState& state, BodySolver& solver);

// After the solve, and before the bodies move. One for each part that is on the ground or about to be.
void appendFootprints(const MachineModel& model, const MachineState& state, std::span<const Body> bodies,
                      const BodySolver& solver, std::vector<Footprint>& footprints);

// After the bodies have been solved and moved.
void finishMachineStep(const MachineModel& model, std::span<const Body> bodies, const BodySolver& solver,
                       MachineState& state);

// Overwrites `reading`, and allocates nothing once that has its sizes.
void readMachine(const MachineModel& model, const MachineState& state, std::span<const Body> bodies,
                 MachineReading& reading);

}  // namespace berm
