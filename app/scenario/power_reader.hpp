// Reads what moves a machine: its engine, pumps, cylinders, motors and drive.
#pragma once

#include "app/scenario/machine_parts.hpp"

namespace berm {

// After the bodies, loops, tracks and tyres.
void readPowertrain(const JsonValue& top, const Paints& paints, MachineModel& model);

}  // namespace berm
