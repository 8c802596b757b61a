#include "physics/earthmoving/settling.hpp"

#include <algorithm>
#include <cmath>

#include "physics/earthmoving/tag.hpp"
#include "physics/terrain/heap.hpp"

namespace berm {
namespace {

constexpr double kRestingSpeed = 0.3;  // below it, a particle on the ground and in no zone becomes resting soil, m/s

// Whether a point is within `reach` of an obstacle that stands still. Soil that lies on one joins the ground, and
// buries it.
bool restsOn(const Plate& obstacle, const Vec3& position, double reach) {
    const Vec3 local = obstacle.pose.toLocal(position);
    const Vec3 outside = glm::abs(local) - Vec3(glm::abs(obstacle.corners[0]), obstacle.halfThickness);
    const auto behind = [&](const Facet& facet) {
        return glm::dot(local, Vec3(facet.normal[0], facet.normal[1], facet.normal[2])) < facet.offset + reach;
    };
    return standsStill(obstacle) && glm::length(glm::max(outside, 0.0)) < reach &&
           std::all_of(obstacle.facets.begin(), obstacle.facets.end(), behind);
}

// A sticky particle stops where it lands, if its cohesion can take up rho v^2. It slides on down a steep bank.
bool sticksTo(const Terrain& terrain, const Vec2& place, const Material& soil, double cohesion, double speed) {
    if (soil.density * square(speed) >= cohesion) return false;
    const Cell cell = terrain.nearest(place);
    const auto bank = [&](int east, int north) {
        const Cell next{cell.i + east, cell.j + north};
        return terrain.levels(terrain.contains(next) ? next : cell).bank;
    };
    return std::hypot(bank(1, 0) - bank(-1, 0), bank(0, 1) - bank(0, -1)) < 2 * terrain.cellSize() * soil.friction;
}

}  // namespace

void settleParticles(LooseSoil& loose, Terrain& terrain, std::span<const ParticleMaterial> materials,
                     std::span<const Plate> obstacles, std::span<const std::uint8_t> grounded) {
    Particles& particles = loose.particles;
    for (std::size_t k = 0; k < particles.size(); ++k) {
        if (k < grounded.size() && grounded[k] == 0) continue;
        if ((particles.tag[k] & Tag::kOverTool) != 0 || particles.mass[k] == 0) continue;
        const Vec3 position = particles.position(k);
        const double radius = particles.radius[k];
        const Surface ground = terrain.surface(Vec2(position));
        const double above = position.z - ground.height;
        const auto sunk = [&] { return above * ground.normal().z < -radius; };
        if (particles.tag[k] != 0) {
            if (above < -radius && sunk()) loose.dissolve(k);
            continue;
        }
        const auto kind = static_cast<int>(particles.kind[k]);
        const Material& soil = terrain.strata().loose(kind);
        const double speed = glm::length(particles.velocity(k));
        // A frictionless soil never slows down, and would otherwise never come to rest.
        const bool slow = speed < kRestingSpeed || soil.friction < 0.05 ||
                          sticksTo(terrain, Vec2(position), soil, materials[kind].looseCohesion, speed);
        const auto bears = [&](const Plate& obstacle) { return restsOn(obstacle, position, 1.2 * radius); };
        const bool resting = slow && (above < 1.2 * radius || std::any_of(obstacles.begin(), obstacles.end(), bears));
        if (!resting && above >= 0) continue;
        if (sunk() || !inToolsHollow(terrain, position, 4 * radius))
            heapUp(terrain, Vec2(position), 4 * radius, kind, particles.mass[k]);
    }
}

}  // namespace berm
