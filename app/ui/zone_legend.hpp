#pragma once

#include "app/ui/canvas.hpp"

namespace berm {

// Names the colours of the zones view, at the right of the screen and just above `floor`. Returns its top.
float drawZoneLegend(const Canvas& screen, ImVec2 size, float floor);

}  // namespace berm
