#pragma once

#include "app/ui/status.hpp"
#include "physics/world/model.hpp"
#include "physics/world/readings.hpp"

namespace berm {

// Takes in one step's readings. It is done for every step, so that the force's plot is whole at any frame rate.
void updateGauges(Gauges& gauges, const Model& model, const Readings& readings);

}  // namespace berm
