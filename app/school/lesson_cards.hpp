// What lies over the scene in an exercise. The status must have a lesson.
#pragma once

#include "app/school/lesson_status.hpp"
#include "app/ui/controls_key.hpp"
#include "app/ui/widgets.hpp"

namespace berm {

// At the top: the step, its controls and how far it has got. Returns the height that it takes, in the ems of panels.
float drawPrompt(const Ui& ui, const ControlsKey& key);

// At the bottom: the walk-round, and above it the faults that have just been made. Returns the move that was made on
// the walk-round.
std::optional<WalkMove> layOutLowerCards(Ui& ui, const PlayStatus& status);

// Such as "Penalty: 5 points".
std::string costOf(const Fault& fault);
ImU32 colourOf(Severity severity);

}  // namespace berm
