// Reads what a machine stands on.
#pragma once

#include "app/scenario/machine_parts.hpp"

namespace berm {

// After the bodies.
void readTracksAndTyres(const JsonValue& top, const Paints& paints, MachineModel& model);

}  // namespace berm
