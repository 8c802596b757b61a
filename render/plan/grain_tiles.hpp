// The surface of each kind of soil, close up.
#pragma once

#include <vector>

#include "physics/soil/soil.hpp"
#include "render/plan/texture.hpp"

namespace berm::render {

// A seamless square of Field::kSize texels, which covers 2 m. Red and green are its slope, blue is how open each spot
// is to the light, and alpha is its tint: 0.5 is the soil's own, and above 0.75 is a stone's. It is made when first
// asked for.
const std::vector<Texture::Texel>& grainTile(SoilGrain grain, bool loose);

}  // namespace berm::render
