// The carriage that takes a rig's tool along its path.
#pragma once

#include <span>

#include "physics/multibody/solver.hpp"
#include "physics/world/model.hpp"

namespace berm {

// The carriage's body, whose frame is the tool's.
Body makeCarriage(const Rig& rig);

// Drives the carriage toward where its path is at `time`, the end of this step.
void driveCarriage(const Rig& rig, int number, double time, BodyId carriage, std::span<const Body> bodies,
                   BodySolver& solver);

}  // namespace berm
