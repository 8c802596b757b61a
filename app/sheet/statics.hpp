// The figures that follow from a machine's geometry, masses and cylinders while it stands still.
#pragma once

#include "app/sheet/sheet.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm {

// Between a tool's profile and its chord, m^2.
double sideArea(const ToolShape& tool);

std::vector<Figure> rangeFigures(const MachineModel& model);
std::vector<Figure> forceFigures(const MachineModel& model);

}  // namespace berm
