// The carriage that takes a rig's tool, or a bed, along its path.
#pragma once

#include <span>

#include "physics/multibody/solver.hpp"
#include "physics/world/model.hpp"

namespace berm {

// The carriage's body, whose frame is that of what it carries.
Body makeCarriage(std::span<const Waypoint> path);

// Drives the carriage toward where its path is at `time`, the end of this step.
void driveCarriage(std::span<const Waypoint> path, double forceLimit, double time, BodyId carriage,
                   std::span<const Body> bodies, BodySolver& solver);

}  // namespace berm
