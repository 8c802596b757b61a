#pragma once

#include "app/files/output_file.hpp"
#include "app/scenario/scenario.hpp"
#include "physics/world/world.hpp"

namespace berm {

// Throws an InputError if the scenario's window holds too many samples to write, unless it is the whole of a survey.
void checkWindowSize(const Scenario& scenario);

// The scenario's window or, if that is too large to write, the ground round the work and the machines.
SampleWindow windowToWrite(const World& world, const Scenario& scenario);

// Asks for the starting ground all over a window, so that a recording has it. False if it met a gap in wide ground.
bool fetchGround(const Site& site, const SampleWindow& window);

// The resting soil's surface as an ESRI ASCII grid, in the scenario's coordinates. It holds one row at a time.
void writeTerrain(const World& world, const SampleWindow& window, OutputFile& file);

}  // namespace berm
