// Names the user's own keys and buttons for what an exercise asks.
#pragma once

#include "app/school/lesson_status.hpp"
#include "app/school/sheet.hpp"
#include "app/ui/controls_key.hpp"

namespace berm {

// The controls that the present step needs. With `byPad`, a button is named in place of a key where there is one.
std::vector<Cue> cuesForStep(const LessonStatus& lesson, const ControlsKey& key, bool byPad);

// Those that the ghost or the demo operator is moving.
std::vector<Cue> cuesShown(const LessonStatus& lesson, const ControlsKey& key, bool byPad);

}  // namespace berm
