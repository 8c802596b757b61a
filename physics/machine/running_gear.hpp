// The parts that are drawn but are not bodies: the barrels and rods of cylinders, and the shoes of tracks.
#pragma once

#include <vector>

#include "physics/machine/machine_state.hpp"

namespace berm {

// Appends them to model.parts, from the sizes of its cylinders and tracks, and gives each wheel its tyre. A bed
// takes the colour of its body's first shape.
void addRunningGear(MachineModel& model);

// Appends their poses, in the same order.
void poseRunningGear(const MachineView& machine, std::vector<Pose>& poses);

}  // namespace berm
