// Finds the controls for a machine from the names of its levers.
#pragma once

#include "input/bindings.hpp"

namespace berm {

// Takes the layout that has the most of these levers, or of two such the smaller, and keeps only these levers and
// switches. A lever that it lacks takes another layout's keys for that name, or else spare ones, if they are free.
// No key or button that moves a lever also works a switch.
Layout fitLayout(const Bindings& bindings, const std::vector<std::string>& levers, const std::vector<Switch>& switches);

// Gives a user's own file the actions from Action::menu on and the switches from Switch::guidance on that it leaves
// out, with those of their keys that it has no other use for. If it names no part of a rig, it takes those too.
void bringUpToDate(Bindings& bindings, const Bindings& shipped);

}  // namespace berm
