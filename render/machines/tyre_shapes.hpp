// A tyre on its rim, from its sizes.
#pragma once

#include "physics/machine/gear_model.hpp"
#include "render/plan/mesh.hpp"

namespace berm::render {

// About y, and the same from either side.
std::vector<Shape> tyreShapes(const Tyre& tyre, Detail detail);

}  // namespace berm::render
