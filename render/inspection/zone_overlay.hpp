// The diagrams of wedges, failure planes, aggregates, fluidized mass and contact forces.
#pragma once

#include <span>

#include "physics/earthmoving/zone_view.hpp"
#include "render/common/overlays.hpp"
#include "render/plan/zone_pen.hpp"

namespace berm::render {

// `density` is the loose soil's, kg/m^3, and sizes the markers of mass. `shifts` move each tool's zone to where its
// tool is drawn, m.
void drawZones(Pen& pen, ZoneView zones, const Overlays& overlays, double density, std::span<const Vec3> shifts = {});

}  // namespace berm::render
