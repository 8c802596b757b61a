#pragma once

#include "app/ui/status.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/world/model.hpp"
#include "physics/world/readings.hpp"

namespace berm {

// Takes in one step's readings. It is done for every step, so that the force's plot is whole at any frame rate.
void updateGauges(Gauges& gauges, const Model& model, const Readings& readings);

// A cylinder whose lever is over is at relief, and next to nothing moves.
bool stalled(const MachineModel& model, const Levers& levers, const MachineReading& reading);

}  // namespace berm
