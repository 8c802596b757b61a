// A scenario's "rigs" and "machines". The model's site and origin must be set.
#pragma once

#include "app/scenario/json_reader.hpp"
#include "app/scenario/scenario.hpp"

namespace berm {

Rig readRig(const JsonValue& rig, const Model& model);

PlacedMachine readPlacedMachine(const JsonValue& machine, const Model& model);

// The "controls" of that entry.
std::vector<LeverMove> readScript(const JsonValue& machine, const MachineModel& model);

}  // namespace berm
