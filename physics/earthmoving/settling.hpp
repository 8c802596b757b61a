// Where particles become resting soil again.
#pragma once

#include <cstdint>
#include <span>

#include "physics/earthmoving/loose_soil.hpp"
#include "physics/particles/settings.hpp"
#include "physics/particles/surroundings.hpp"
#include "physics/terrain/terrain.hpp"

namespace berm {

inline constexpr double kStillSoil = 0.05;  // m/s

inline bool standsStill(const Plate& obstacle) {
    return glm::length(obstacle.velocity) < kStillSoil;
}

// Particles that have come to rest outside every zone become loose resting soil, and so do any that the ground has
// risen over. They are left with no mass. Those whose entry in `grounded` is zero are known not to.
void settleParticles(LooseSoil& loose, Terrain& terrain, std::span<const ParticleMaterial> materials,
                     std::span<const Plate> obstacles, std::span<const std::uint8_t> grounded = {});

}  // namespace berm
