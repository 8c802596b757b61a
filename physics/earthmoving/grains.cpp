#include "physics/earthmoving/grains.hpp"

#include "physics/soil/laws.hpp"

namespace berm {

ParticleSettings particleSettingsFor(const Strata& strata, const ParticleSizes&) {
    const Soil& soil = strata.soil(0);
    const GrainFriction grain = grainFriction(soil);
    ParticleSettings settings;
    settings.friction = grain.sliding;
    settings.rollingResistance = grain.rolling;
    // The heightfield is smooth, and stands for a surface of grains on which a clod lodges at the angle of repose.
    settings.floorFriction = settings.floorRollingResistance = 1.2 * std::tan(soil.frictionAngle);
    return settings;
}

}  // namespace berm
