#include "physics/particles/surfaces.hpp"

#include <algorithm>
#include <cassert>
#include <glm/common.hpp>

namespace berm::meso {
namespace {

Frame frameOf(const Vec3& origin, const Mat3& axes) {
    return {toFloats(origin), {toFloats(axes[0]), toFloats(axes[1]), toFloats(axes[2])}};
}

Quat turnInAStep(const Vec3& spin) {
    const double rate = glm::length(spin);
    return rate > 0 ? glm::angleAxis(rate * kStep, spin / rate) : Quat(1, 0, 0, 0);
}

}  // namespace

Float3 toFloats(const Vec3& vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

WallSurface surfaceOf(const Wall& wall, const Vec3& origin) {
    return {toFloats(wall.normal), static_cast<float>(wall.offset - glm::dot(wall.normal, origin)),
            static_cast<float>(wall.friction)};
}

PlateSurface surfaceOf(const Plate& plate, const Vec3& origin) {
    assert(plate.cornerCount >= 3 && plate.cornerCount <= Plate::kMaxCorners);
    const Vec3 position = plate.pose.position - origin;
    const Mat3 before = glm::mat3_cast(plate.pose.rotation);
    const Mat3 after = glm::mat3_cast(turnInAStep(plate.spin) * plate.pose.rotation);

    PlateSurface surface{.start = frameOf(position, before),
                         .end = frameOf(position + plate.velocity * kStep, after),
                         .rate = frameOf(plate.velocity, (after - before) / kStep),
                         .spin = toFloats(plate.spin),
                         .friction = static_cast<float>(plate.friction),
                         .facets = plate.facets};
    Vec2 low(kInfinity);
    Vec2 high(-kInfinity);
    for (int k = 0; k < plate.cornerCount; ++k) {
        const Vec2 corner = plate.corners[k];
        low = glm::min(low, corner);
        high = glm::max(high, corner);
        const Vec3 velocity = plate.velocity + glm::cross(plate.spin, before * Vec3(corner, 0));
        surface.topSpeed = std::max(surface.topSpeed, static_cast<float>(glm::length(velocity)));

        const Vec2 side = plate.corners[(k + 1) % plate.cornerCount] - corner;
        const double length = glm::length(side);
        if (length < 1e-9) continue;  // a repeated corner
        surface.edges[surface.edgeCount++] = {static_cast<float>(corner.x), static_cast<float>(corner.y),
                                              static_cast<float>(side.x / length), static_cast<float>(side.y / length),
                                              static_cast<float>(length)};
    }
    surface.low = toFloats(Vec3(low, -plate.halfThickness));
    surface.high = toFloats(Vec3(high, plate.halfThickness));
    return surface;
}

}  // namespace berm::meso
