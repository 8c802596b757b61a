#include "render/sky/site_bounds.hpp"

#include <algorithm>

namespace berm::render {

double beyondRim(const Vec2& point, const Vec2& extent) {
    return glm::distance(point, glm::clamp(point, Vec2(0), extent));
}

double outOfTheWay(const Vec3& eye, const Vec3& foot, double radius, double height, const Vec2& extent) {
    if (beyondRim(Vec2(eye), extent) == 0) return 1;

    // It hides a strip of level ground that runs from its foot away from the eye.
    const Vec2 start(foot), away = start - Vec2(eye);
    const Vec2 strip = away * height / std::max(eye.z - foot.z - height, 1e-3 * height);

    // The distance to a rectangle is convex along a line, and least at an end, abreast of a corner or on a side.
    double clearance = std::min(beyondRim(start, extent), beyondRim(start + strip, extent));
    const auto consider = [&](double share) {
        clearance = std::min(clearance, beyondRim(start + strip * std::clamp(share, 0.0, 1.0), extent));
    };
    for (const Vec2& corner : {Vec2(0), Vec2(extent.x, 0), Vec2(0, extent.y), extent}) {
        consider(glm::dot(corner - start, strip) / (glm::dot(strip, strip) + 1e-9));
        for (const int axis : {0, 1}) {
            if (strip[axis] != 0) consider((corner[axis] - start[axis]) / strip[axis]);
        }
    }
    return glm::smoothstep(radius, 1.1 * radius + 0.4, clearance);
}

}  // namespace berm::render
