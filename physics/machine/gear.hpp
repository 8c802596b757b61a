// A machine's tracks and tyres, as the rest of it calls them.
#pragma once

#include "physics/collision/ground.hpp"
#include "physics/machine/machine_state.hpp"

namespace berm {

// Adds their contacts with the ground, and appends these to state.stands.
void addGearRows(const MachineModel& model, const Ground& ground, std::span<const Body> bodies, MachineState& state,
                 BodySolver& solver);

// After the solve.
void finishGear(const BodySolver& solver, MachineState& state);

}  // namespace berm
