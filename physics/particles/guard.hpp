// The last defence against tunnelling. Ten sweeps do not converge when a fast plate rams a heap, or when a particle
// is pinched, so a contact alone cannot promise that a centre stays on its side of a plate.
#pragma once

#include <span>

#include "physics/particles/surfaces.hpp"

namespace berm::meso {

// A centre that ends within this many radii of a plate's middle plane, or beyond it, is put back.
inline constexpr float kGuardDepth = 0.1F;

// Corrects the end of one particle's path, and its velocity, so that it passes through no plate.
void keepFromCrossing(std::span<const PlateSurface> plates, const Float3& start, float radius, Float3& end,
                      Float3& velocity);

}  // namespace berm::meso
