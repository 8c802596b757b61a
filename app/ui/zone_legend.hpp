#pragma once

#include "app/ui/canvas.hpp"

namespace berm {

// What the colours of the zones view mean, at the right edge of a screen of this size, above the right hand's card.
void drawZoneLegend(const Canvas& screen, ImVec2 size);

}  // namespace berm
