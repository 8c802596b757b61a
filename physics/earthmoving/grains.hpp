// The contact values that make particles behave as the site's soils do.
#pragma once

#include "physics/earthmoving/particle_sizes.hpp"
#include "physics/particles/settings.hpp"

namespace berm {

// `toolWidth` is that of the narrowest tool, m.
ParticleSettings particleSettingsFor(const Strata& strata, const ParticleSizes& sizes, double toolWidth);

}  // namespace berm
