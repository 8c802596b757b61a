// Soil that slides over the top of a bucket.
#pragma once

#include "physics/earthmoving/loose_soil.hpp"
#include "physics/earthmoving/tool.hpp"
#include "physics/terrain/terrain.hpp"

namespace berm {

// The columns under a tool are held, and a heightfield cannot lie on top of one. So ground beside a bucket that stands
// too high above it goes onto it as loose soil, which the bucket then carries.
void buryTool(const Tool& tool, Terrain& terrain, LooseSoil& loose, double gravity);

}  // namespace berm
