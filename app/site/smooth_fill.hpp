// Makes up ground where a survey has none, so that a machine can drive there.
#pragma once

#include "app/site/height_grid.hpp"

namespace berm {

// Stretches a membrane over the gaps: it meets the measured ground at their edges, and has no ridge, step or pit of
// its own. One height at least must be known.
void fillSmoothly(HeightGrid& grid);

// The same, but it comes down to 0 within `reach` samples of the measured ground.
void fillFading(HeightGrid& grid, int reach);

}  // namespace berm
