#pragma once

#include "app/files/output_file.hpp"
#include "app/scenario/scenario.hpp"
#include "physics/world/world.hpp"

namespace berm {

// Throws an InputError if the scenario's window holds too many samples to write.
void checkWindowSize(const Scenario& scenario);

// The resting soil's surface as an ESRI ASCII grid, in the scenario's coordinates. It holds one row at a time.
void writeTerrain(const World& world, const SampleWindow& window, OutputFile& file);

}  // namespace berm
