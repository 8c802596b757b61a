// The ground as a run left it, for the survey's own tools.
#pragma once

#include <filesystem>

#include "app/scenario/scenario.hpp"
#include "physics/world/world.hpp"

namespace berm {

// Writes the scenario's output window in the units and coordinate system of its ground's file, as the extension says:
// .tif, .asc or .xml. The survey's gaps stay gaps. Where the window is too large, it is cut to the ground that changed.
// Throws an InputError for a name that will not do.
void writeAsBuilt(const World& world, const Scenario& scenario, const std::filesystem::path& file);

}  // namespace berm
