// A machine from the side, with the range of its tool's edge, as makers draw it.
#pragma once

#include <string>

namespace berm {

struct MachineModel;

// An SVG document, to scale, on a grid of metres.
std::string drawWorkingRange(const MachineModel& model);

}  // namespace berm
