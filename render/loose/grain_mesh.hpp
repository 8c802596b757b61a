// What one grain of the grain-scale engine is drawn as.
#pragma once

#include "physics/collision/solid.hpp"
#include "render/plan/mesh.hpp"

namespace berm::render {

// Its faces are exact. Its rounded parts are as coarse as particleBall(level), since it is drawn thousands of times.
Mesh grainMesh(const Solid& shape, int level);

}  // namespace berm::render
