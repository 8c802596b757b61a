// The looks of a wheel.
#pragma once

#include <vector>

#include "physics/collision/shape.hpp"
#include "physics/machine/gear_model.hpp"

namespace berm {

// Appends the tyre with its lugs, the rim, and the hub with its nuts, in the wheel's frame.
void addTyreShapes(const Tyre& tyre, std::vector<Shape>& shapes);

}  // namespace berm
