// The controls that a machine has a use for, and what a person's hands do to its switches.
#pragma once

#include "input/hands.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/world/model.hpp"

namespace berm {

// With `more` switches than the machine itself calls for.
Layout layoutFor(const MachineModel& machine, const Bindings& bindings, std::vector<Switch> more = {});

// A line for each machine that has levers which nothing moves.
std::vector<std::string> unboundLevers(const std::vector<PlacedMachine>& machines, const Bindings& bindings);

// Whether the hands are on a switch that changes how the machine works. The horn and the displays do not.
bool touchesSwitch(const Hands& hands);

// One step's worth. It leaves the horn and the guidance alone.
void workSwitches(const Hands& hands, const MachineModel& machine, Switches& switches);

// A steering wheel sets an articulated machine's angle. This is where the lever must stand to bring the hinge to that
// share of its lock, -1..1. None if the lever works no cylinder, as on a dozer, whose wheel sets the rate of turn.
std::optional<double> leverToward(double wheel, int lever, const MachineModel& machine,
                                  const std::vector<double>& angles);

}  // namespace berm
