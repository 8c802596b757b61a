// The figures that are measured by working a machine's levers on the proving ground.
#pragma once

#include "app/sheet/sheet.hpp"

namespace berm {

std::vector<Figure> timeFigures(const MachineModel& model);
std::vector<Figure> travelFigures(const MachineModel& model);

}  // namespace berm
