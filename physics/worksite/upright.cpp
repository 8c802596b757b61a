#include "physics/worksite/upright.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr double kFallTime = 0.45;    // s
constexpr double kSlide = 0.5;        // while it falls, m/s
constexpr double kUndermined = 0.25;  // it topples when the ground has gone down by this, m

// Down the slope of its distance from the machine.
Vec2 wayFrom(const Plant& machine, const Vec3& foot, double height) {
    const auto slope = [&](const Vec3& step) {
        return std::min(machine.distance(foot + step, height), 1.0) -
               std::min(machine.distance(foot - step, height), 1.0);
    };
    const Vec2 away = Vec2(slope({0.2, 0, 0}), slope({0, 0.2, 0})) + Vec2(1e-9, 0);
    return glm::normalize(away);
}

}  // namespace

void Upright::step(const Build& build, std::span<const Plant> machines, const Ground& ground, StandingReading& thing) {
    Vec3& foot = thing.pose.position;
    if (thing.knocked && fallen < 1) {
        fallen = std::min(fallen + kStep / kFallTime, 1.0);
        foot += Vec3(kSlide * kStep * away, 0);
    }
    const GroundSample under = ground.at(Vec2(foot));
    if (thing.knocked) {
        const double share = square(fallen), rise = -glm::dot(Vec2(under.normal), away) / under.normal.z;
        foot.z = under.height + share * build.foot;
        const double lean = build.lean - std::clamp(std::atan(rise), -0.7, 0.7);
        thing.pose.rotation = glm::angleAxis(share * lean, Vec3(-away.y, away.x, 0));
        return;
    }

    // It sinks with the ground, and soil that is heaped on it buries it.
    foot.z = std::min(under.height, level);
    for (std::size_t k = 0; k < machines.size() && !thing.knocked; ++k) {
        if (machines[k].distance(foot, build.height - build.radius) > build.radius) continue;
        thing.knocked = true;
        thing.by = static_cast<int>(k);
        away = wayFrom(machines[k], foot, build.height);
    }
    if (thing.knocked || under.height > level - kUndermined) return;
    thing.knocked = true;
    away = glm::normalize(Vec2(under.normal) + Vec2(1e-9, 0));
}

}  // namespace berm
