#pragma once

#include "app/cli/command_line.hpp"

namespace berm {

// berm site exercise.
void addExerciseCommand(CommandLine& site);

}  // namespace berm
