#pragma once

#include "app/scenario/json_reader.hpp"
#include "app/training/rulebook.hpp"

namespace berm {

struct MachineModel;

// An exercise's "limits" and "rules", over the defaults for the trainee's machine.
Rulebook readRulebook(const JsonValue& exercise, const MachineModel& machine);

}  // namespace berm
