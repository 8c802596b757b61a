#pragma once

#include <string>

#include "app/ui/canvas.hpp"
#include "app/ui/status.hpp"

namespace berm {

// Below this, simulated time is said to run slow.
inline constexpr double kSlowSpeed = 0.95;

// The work, then what it costs to simulate, in the top left corner.
void drawGauges(const Canvas& screen, const std::string& title, const PlayStatus& status, double frameRate);

}  // namespace berm
