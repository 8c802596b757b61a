// A bed as a truck's body, and the soil at rest in it. Both are in the bed's frame.
#pragma once

#include <vector>

#include "physics/collision/bed_shape.hpp"
#include "physics/earthmoving/bed_view.hpp"
#include "render/plan/mesh.hpp"

namespace berm::render {

// The plates, ribs and rails all lie outside the space that holds the soil.
std::vector<Shape> bedShapes(const BedShape& bed);

// For the ground's shader. It has no triangles if there is no soil.
Mesh bedSoilMesh(const BedShape& bed, const BedImage& image);

}  // namespace berm::render
