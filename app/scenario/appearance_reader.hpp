// The keys of a machine file that change only how it looks. docs/engineer/machine-file.md describes them.
#pragma once

#include "app/scenario/machine_parts.hpp"

namespace berm {

// The model has its bodies, parts, tools, bed and eye.
std::shared_ptr<const Appearance> readAppearance(const JsonValue& top, const Paints& paints, const MachineModel& model);

}  // namespace berm
