#include "physics/earthmoving/terrain_views.hpp"

#include <cmath>
#include <limits>

#include "physics/earthmoving/bearing.hpp"
#include "physics/earthmoving/tool.hpp"

namespace berm {

GroundSample TerrainGround::at(const Vec2& point) const {
    const Surface surface = terrain_.surface(point);
    const Material soil = terrain_.surfaceMaterial(terrain_.nearest(point));
    return {.height = surface.height,
            .normal = surface.normal(),
            .friction = soil.friction,
            .cohesion = soil.cohesion,
            .modulus = soil.modulus};
}

double TerrainGround::rollingResistance(std::uint64_t sole) const {
    return bearing_ != nullptr ? bearing_->rollingResistance(sole) : 0;
}

void TerrainFloor::touch(const Particles& particles, std::size_t first, std::span<FloorContact> contacts) const {
    for (std::size_t k = 0; k < contacts.size(); ++k) {
        // The ramp between a trench's floor and its wall reaches through a bucket's sides, and must not be felt inside.
        if ((particles.tag[first + k] & Tag::kOverTool) != 0) {
            contacts[k] = {.gap = std::numeric_limits<float>::infinity()};
            continue;
        }
        // The particle's lowest point stands for it, so that its gap has no jump where it rolls up to a wall.
        const Vec3 position = particles.position(first + k);
        const Surface surface = terrain_.surface(Vec2(position));
        const glm::vec3 normal(surface.normal());
        const auto above = static_cast<float>(position.z - surface.height) - particles.radius[first + k];
        contacts[k] = {above * normal.z, normal.x, normal.y, normal.z};
    }
}

}  // namespace berm
