#include "physics/world/prop_footing.hpp"

#include <algorithm>
#include <cmath>

#include "physics/world/sinking.hpp"

namespace berm {
namespace {

constexpr double kNewGround = 0.05;  // a rise or fall of the surface after which it is sounded again, m

}  // namespace

PropFooting PropFooting::onTerrain(const PropShape& shape, const Pose& pose, const Terrain& terrain, double gravity,
                                   bool covered, PropSeat& seat) {
    const Vec3 down = glm::conjugate(pose.rotation) * Vec3(0, 0, -1), size = shape.size();
    double area = 1e-9;  // in plan
    for (const SurfacePoint& patch : shape.patches) area += patch.area * std::max(glm::dot(patch.normal, down), 0.0);
    const double width =
        std::min(std::max(area / std::max({size.x, size.y, size.z}), std::min({size.x, size.y, size.z})), shape.girth);

    const Vec2 place(pose.position);
    const Cell cell = terrain.nearest(place);
    const double height = terrain.height(cell);
    const bool moved = glm::distance(place, Vec2(seat.soundedAt)) > shape.girth;
    if (!covered && (moved || std::abs(height - seat.soundedAt.z) > kNewGround)) {
        seat.soundedAt = Vec3(place, height);
        seat.curve.take(terrain, cell, std::sqrt(area / kPi));
    }

    const Material soil = soilBelow(terrain, cell, shape.farthest(pose, {0, 0, -1}).z, width);
    PropFooting footing({soil, width, gravity});
    footing.curve_ = &seat.curve;
    // A rigid punch on an elastic half-space has a stiffness of about E sqrt(A) (Boussinesq 1885).
    footing.give_ = shape.mass * gravity / (soil.modulus * std::sqrt(area));
    footing.gain_ = rateGain(seat.rate) + kStuck;
    return footing;
}

PropFooting PropFooting::onLoad(const PropShape& shape, const Material& soil, double gravity) {
    return PropFooting({soil, shape.girth, gravity});
}

double PropFooting::pressureAt(double depth) const {
    const double sunk = std::max(depth - give_, 0.0);
    return curve_ != nullptr ? sinkingPressure(capacity_, *curve_, sunk) : capacity_.at(sunk);
}

}  // namespace berm
