// The key to the overlays.
#pragma once

#include "app/ui/canvas.hpp"
#include "render/common/overlays.hpp"

namespace berm {

struct Model;

// What makes a legend more exact, where it is known.
struct LegendFacts {
    double particleDiameter = 0;   // the usual one, m: without it, sizes are given as shares of it
    const Model* model = nullptr;  // names the soils of a section
};

// `overlays` are as the view shows them. With none on, nothing is drawn.
void drawOverlayLegendAt(const Canvas& screen, ImVec2 corner, const Overlays& overlays, const LegendFacts& facts = {});

// At the right of the screen, and just above `floor`. Returns its top.
float drawOverlayLegend(const Canvas& screen, ImVec2 size, float floor, const Overlays& overlays,
                        const LegendFacts& facts = {});

}  // namespace berm
