// The constants of a contact's law. docs/contributor/grains.md has the equations, and contact_math.inl works them.
#pragma once

#include <cmath>

#include "physics/dem/grain.hpp"

namespace berm::dem::shaped {

// A JKR contact breaks at a gap of this many necks, 3 / 4^(4/3).
inline constexpr float kBreakingGap = 0.47247039F;

// Damping across the normal, over that along it. A push there also turns the grain, so it needs less.
inline constexpr float kShearDamping = 0.5F;

// The material's shape, or the sphere.
const GrainShape& shapeOf(const GrainMaterial& material);

// The alpha in the damping force alpha sqrt(m K) overlap^(1/4) speed that gives this restitution at any speed.
double dampingFor(double restitution);

// (2 pi w / E*)^(2/3) R^(1/3), m: the overlap by which JKR's curve scales. The work of adhesion w is twice gamma.
BERM_SHARED inline double neckOf(double surfaceEnergy, double compliance, double curvature) {
    return surfaceEnergy > 0 ? std::cbrt(square(4 * kPi * surfaceEnergy * compliance) * curvature) : 0;
}

}  // namespace berm::dem::shaped
