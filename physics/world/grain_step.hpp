// The step of a world whose soil is grains, and what is read and drawn of it.
#pragma once

#include "physics/world/step.hpp"
#include "physics/world/world.hpp"

namespace berm {

void stepOnGrains(const Model& model, const Controls& controls, State& state, Workers& workers, Profile& profile);

// Puts the grains' figures in place of the real-time model's.
void readGrains(const Model& model, const State& state, Readings& readings);

// Those that can be seen or that move.
void appendGrainImages(const Model& model, const GrainGround& ground, Snapshot& snapshot);

std::vector<std::shared_ptr<const TileImage>> grainTilesChanged(const Model& model, const GrainGround& ground,
                                                                World::TilesSeen& seen);

}  // namespace berm
