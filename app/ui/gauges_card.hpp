#pragma once

#include <string>

#include "app/ui/canvas.hpp"
#include "app/ui/status.hpp"

namespace berm {

// Below this, simulated time is said to run slow.
inline constexpr double kSlowSpeed = 0.95;

// What an operator would read in the cab, in the top left corner. The machine's dials are left out if they would reach
// below `floor`. The title shows where there is no machine to name. Returns the card's bottom.
float drawGauges(const Canvas& screen, const std::string& title, const PlayStatus& status, float floor);

}  // namespace berm
