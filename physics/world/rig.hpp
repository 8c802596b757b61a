// The carriage that takes a rig's tool along its path.
#pragma once

#include <span>

#include "physics/multibody/solver.hpp"
#include "physics/world/model.hpp"

namespace berm {

// The carriage's body, whose frame is the tool's. It is kinematic unless its force is limited.
Body makeCarriage(const Rig& rig);

// Drives the carriage toward where its path is at `time`, the end of this step.
void driveCarriage(const Rig& rig, int number, double time, BodyId carriage, std::span<Body> bodies,
                   BodySolver& solver);

// After the bodies have moved: takes the rounding out of a kinematic carriage's pose.
void alignCarriage(const Rig& rig, double time, Body& carriage);

}  // namespace berm
