// Reads a machine file's engine, pumps and drive.
#pragma once

#include "app/scenario/machine_parts.hpp"

namespace berm {

// From "engine" and "pumps", or from "power_kw" alone.
void readEngineAndPumps(const JsonValue& top, Powertrain& train);

// After the engine, tracks, tyres and motors.
Drive readDrive(const JsonValue& value, const MachineModel& model);

}  // namespace berm
