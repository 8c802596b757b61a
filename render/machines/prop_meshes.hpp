// The looks of props, and of the sling that lifts them.
#pragma once

#include "physics/world/model.hpp"
#include "physics/world/readings.hpp"
#include "render/plan/mesh.hpp"

namespace berm::render {

Mesh propMesh(const PropShape& shape);

// Cast concrete, with two lifting loops.
std::vector<Shape> blockShapes(const Vec3& size);

// The rope, hook and legs of a sling that holds a load, measured from `origin`.
Mesh slingMesh(const SlingReading& sling, const Model& model, const Readings& readings, const Vec3& origin);

}  // namespace berm::render
