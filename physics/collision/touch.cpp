#include "physics/collision/touch.hpp"

namespace berm {

Touch touchGround(const Ground& ground, const Vec3& point) {
    const GroundSample below = ground.at(Vec2(point));
    const Touch first{point, (point.z - below.height) * below.normal.z, below};
    if (first.gap <= 0 || below.normal.z > 0.9) return first;

    // The plane of a trench's wall goes on above the crest, where the wall does not. Look again where it would be met.
    const Vec2 foot(point - first.gap * below.normal);
    const GroundSample there = ground.at(foot);
    const double gap = glm::dot(point - Vec3(foot, there.height), there.normal);
    return gap > first.gap ? Touch{point, gap, there} : first;
}

}  // namespace berm
