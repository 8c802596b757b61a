#include "physics/world/rig.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr double kCarriageMass = 200;  // kg, with its tool
constexpr double kCatchUpSpeed = 0.5;  // how much faster than its path a carriage goes after it was held back, m/s

Waypoint waypointAt(std::span<const Waypoint> path, double time) {
    const auto next = std::upper_bound(path.begin(), path.end(), time,
                                       [](double t, const Waypoint& point) { return t < point.time; });
    if (next == path.begin()) return path.front();
    if (next == path.end()) return path.back();
    const Waypoint& last = *(next - 1);
    const double share = (time - last.time) / (next->time - last.time);
    return {time, last.edge + (next->edge - last.edge) * share, std::lerp(last.heading, next->heading, share),
            std::lerp(last.rake, next->rake, share)};
}

Pose poseOf(const Waypoint& point) {
    return toolPose(point.edge, point.heading, point.rake);
}

// The spin that turns `from` into `to` in one step.
Vec3 spinBetween(const Quat& from, const Quat& to) {
    Quat turn = to * glm::conjugate(from);
    if (turn.w < 0) turn = -turn;
    const Vec3 axis(turn.x, turn.y, turn.z);
    const double sine = glm::length(axis);
    return sine < 1e-14 ? Vec3(0) : axis / sine * 2.0 * std::atan2(sine, turn.w) / kStep;
}

}  // namespace

Body makeCarriage(std::span<const Waypoint> path) {
    return {.pose = poseOf(waypointAt(path, 0)), .mass = kCarriageMass, .inertia = Mat3(kCarriageMass)};
}

void driveCarriage(std::span<const Waypoint> path, double forceLimit, double time, BodyId carriage,
                   std::span<const Body> bodies, BodySolver& solver) {
    const Body& body = bodies[carriage];
    const Waypoint target = waypointAt(path, time);
    const Vec3 velocity = (target.edge - body.pose.position) / kStep;
    const Vec3 spin = spinBetween(body.pose.rotation, poseOf(target).rotation);

    const Mat3 axes = glm::mat3_cast(glm::angleAxis(target.heading, Vec3(0, 0, 1)));
    for (int k = 0; k < 6; ++k) {
        const Vec3& axis = axes[k % 3];
        Row row =
            k < 3 ? rowAlong(bodies, carriage, kNoBody, body.pose.position, axis) : rowAbout(carriage, kNoBody, axis);
        row.key = rowKey(RowOwner::rig, carriage, k);
        row.kind = Row::Kind::velocity;
        row.speed = glm::dot(k < 3 ? velocity : spin, axis);
        if (k == 0 && std::isfinite(forceLimit)) {
            const double onPath = glm::dot(target.edge - waypointAt(path, time - kStep).edge, axis) / kStep;
            row.speed = std::clamp(row.speed, onPath - kCatchUpSpeed, onPath + kCatchUpSpeed);
            row.lower = -forceLimit;
            row.upper = forceLimit;
        }
        solver.add(row);
    }
}

}  // namespace berm
