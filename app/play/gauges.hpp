#pragma once

#include "app/ui/status.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/world/model.hpp"
#include "physics/world/readings.hpp"

namespace berm {

// Takes in one step's readings. It is done for every step, so that the force's plot is whole at any frame rate.
void updateGauges(Gauges& gauges, const Model& model, const Readings& readings, std::size_t seat = 0);

// The same, forgetting all that was of another machine.
void resetGauges(Gauges& gauges, const Model& model, const Readings& readings, std::size_t seat);

// A cylinder whose lever is over is at relief short of its end stop, and next to nothing that is asked to move does.
bool stalled(const MachineModel& model, const Levers& levers, const MachineReading& reading,
             const std::vector<double>& anglesBefore);

}  // namespace berm
