// The step that advances a state.
#pragma once

#include "physics/core/profile.hpp"
#include "physics/world/state.hpp"

namespace berm {

// The first begins the step's rows. Machines sense `surface`, and their rows stand on `ground`.
void driveCarriages(const Model& model, State& state);
void driveMachines(const Model& model, const Controls& controls, const Ground& surface, const Ground& ground,
                   State& state);

void step(const Model& model, const Controls& controls, State& state, Workers& workers, Profile& profile);

}  // namespace berm
