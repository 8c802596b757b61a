// Keeps the work in sight beside the inspector's panels.
#pragma once

#include <algorithm>

#include "render/common/camera.hpp"

namespace berm::render {

// The camera that shows all of the same picture in what is left of the screen. `covered` is as in Overlays.
inline Camera besidePanels(Camera camera, const Vec2& covered, double aspect) {
    camera.halfHeight /= 1 - std::max(covered.x, covered.y);
    camera.shift += camera.halfHeight * Vec2(covered.x * aspect, -covered.y);
    return camera;
}

}  // namespace berm::render
