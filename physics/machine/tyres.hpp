// Tyres on the ground.
#pragma once

#include "physics/collision/ground.hpp"
#include "physics/machine/machine_state.hpp"

namespace berm {

// Against a flat, hard floor, N/m.
double tyreStiffness(const Tyre& tyre);

// Each tyre bears on the ground as a damped spring, grips it by shearing it, and stays within the site's rim. Whatever
// turns the wheel's hinge drives and brakes it.
void addTyreRows(const MachineView& machine, const Ground& ground, std::span<Tread> treads, BodySolver& solver,
                 std::vector<Stand>& stands);

}  // namespace berm
