// A hydraulic cylinder, from its sizes. Each half has its origin on its pin, and x toward the rod's end.
#pragma once

#include "physics/machine/power_model.hpp"
#include "render/plan/mesh.hpp"

namespace berm::render {

std::vector<Shape> barrelShapes(const Cylinder& cylinder, Detail detail);
std::vector<Shape> rodShapes(const Cylinder& cylinder, Detail detail);

}  // namespace berm::render
