// The diagram that the zones view lays over the scene.
#pragma once

#include "physics/earthmoving/zone_view.hpp"
#include "render/camera.hpp"
#include "render/mesh.hpp"

namespace berm::render {

// Triangles relative to the eye, to be blended in order with no depth test, so that they show through the soil.
// `density` is the soil's, kg/m^3, and sizes the aggregates' markers.
Mesh zoneOverlay(const ZoneView& zones, const Camera& camera, double density);

}  // namespace berm::render
