// Reads a machine file's `cab`. See docs/engineer/machine-file.md.
#pragma once

#include <memory>

#include "app/scenario/json_reader.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm {

// `value` is an object, the name of a shipped cab, or the path of a file. The machine's bodies must have been read.
std::shared_ptr<const CabModel> readCab(const JsonValue& value, const MachineModel& machine);

}  // namespace berm
