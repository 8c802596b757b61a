// Draws the markers that guide a trainee.
#pragma once

#include "physics/worksite/aids.hpp"
#include "render/plan/decals.hpp"
#include "render/plan/zone_pen.hpp"

namespace berm::render {

// What lies on the ground goes to `drape`, and what faces the eye to `pen`. `time` is the simulated one, s.
void drawMarker(const Marker& marker, double time, const GroundImage& ground, Drape& drape, Pen& pen);

}  // namespace berm::render
