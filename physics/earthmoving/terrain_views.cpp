#include "physics/earthmoving/terrain_views.hpp"

#include <limits>

#include "physics/earthmoving/bearing.hpp"
#include "physics/earthmoving/floors.hpp"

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
        const Vec3 position = particles.position(first + k);
        contacts[k] = feelsFloors(particles.tag[first + k])
                          ? contactWith(terrain_.surface(Vec2(position)), position, particles.radius[first + k])
                          : FloorContact{.gap = std::numeric_limits<float>::infinity()};
    }
}

}  // namespace berm
