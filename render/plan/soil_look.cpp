#include "render/plan/soil_look.hpp"

#include <algorithm>

namespace berm::render {
namespace {

constexpr double kLeastCohesion = 500;  // Pa: a soil with less does not hold a lump

// Grains that bear on each other hardly compress and hardly bulk, even when a film of water holds them together.
bool isGranular(const Soil& soil) {
    if (soil.cohesion < kLeastCohesion) return true;
    return soil.frictionAngle >= radians(28) && soil.compressionIndex <= 0.07 && soil.swell <= 0.15;
}

SoilGrain grainOf(const Soil& soil) {
    if (!isGranular(soil)) return soil.frictionAngle < radians(27) ? SoilGrain::clay : SoilGrain::loam;
    if (soil.compressionIndex > 0.035 || soil.frictionAngle < radians(35)) return SoilGrain::sand;
    return soil.swell > 0.3 ? SoilGrain::crushed : SoilGrain::gravel;
}

// Only water gives sand cohesion. A fine soil is heavy when its pores are full, and a clay is soft when it is wet.
double dampOf(const Soil& soil, const SoilLook& look) {
    if (look.granular()) return 0.8 * glm::smoothstep(0.0, 4000.0, soil.cohesion);
    const double full = glm::smoothstep(1750.0, 2050.0, soil.density);
    if (look.grain == SoilGrain::loam) return 0.2 + 0.65 * full;
    return 0.3 + std::max(0.2 * full, 0.6 * (1 - glm::smoothstep(0.0, radians(24), soil.frictionAngle)));
}

}  // namespace

float SoilLook::stoniness() const {
    return stony() ? 1 : 0;
}

float SoilLook::shine() const {
    return grain == SoilGrain::clay ? 0.6F + 0.4F * damp : 0.5F * damp * damp;
}

float SoilLook::lumpiness() const {
    if (grain == SoilGrain::sand) return 0.1F + 0.4F * damp;
    return stony() ? 0.4F : 1;
}

SoilLook lookOf(const Soil& soil) {
    SoilLook look{.grain = soil.look.grain.value_or(grainOf(soil))};
    look.damp = static_cast<float>(soil.look.damp.value_or(dampOf(soil, look)));
    // Living soil is light, and bulks much when it is dug.
    look.turf = soil.look.turf.value_or(look.grain == SoilGrain::loam && soil.density < 1550 && soil.swell >= 0.3);
    return look;
}

}  // namespace berm::render
