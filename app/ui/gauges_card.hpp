#pragma once

#include <string>

#include "app/ui/canvas.hpp"
#include "app/ui/status.hpp"

namespace berm {

// Below this, simulated time is said to run slow.
inline constexpr double kSlowSpeed = 0.95;

// The machine, its work, then what it costs to simulate, in the top left corner. The step's stages, and then the rest
// of the cost, are left out if they would reach below `floor`. In the zones view the stages come before the machine.
void drawGauges(const Canvas& screen, const std::string& title, const PlayStatus& status, double frameRate,
                float floor);

}  // namespace berm
