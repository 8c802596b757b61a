#include "physics/multibody/encounter.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr double kMet = 1e-3;  // m
constexpr int kMostAdvances = 6;

Pose poseAfter(const Body& body, double time) {
    const double rate = glm::length(body.spin);
    return {body.pose.position + body.velocity * time,
            rate > 0 ? glm::angleAxis(rate * time, body.spin / rate) * body.pose.rotation : body.pose.rotation};
}

// The two pieces at some time within the step.
struct Moment {
    double time;  // s
    Pose a, b;
    Placement bInA;
    Separation separation;

    Encounter::Point point(const Body& bodyA, const Body& bodyB, const Vec3& inA) const {
        const Vec3 armA = a.rotation * inA, armB = armA + a.position - b.position;
        const Vec3 velocity =
            bodyA.velocity + glm::cross(bodyA.spin, armA) - bodyB.velocity - glm::cross(bodyB.spin, armB);
        return {armA, armB, inA, 0, -glm::dot(velocity, a.rotation * separation.normal)};
    }
};

// Newton's method on the distance, as in conservative advancement (Mirtich 1996). The plane between two pieces that
// are still apart is not the one on which they will meet: held to it, they would bounce off corners that they clear.
void advanceToMeeting(const Mover& a, const Mover& b, Moment& moment, Features& features) {
    for (int k = 0; k < kMostAdvances && moment.separation.distance > kMet && moment.time < kStep; ++k) {
        const double closing = moment.point(a.body, b.body, moment.separation.onA).closing;
        const double distance = moment.separation.distance;
        if (k == 0 && closing * kStep < distance) return;
        const double time = closing > 0 ? std::min(kStep, moment.time + (distance - kMet / 2) / closing) : kStep;
        const Pose poseA = poseAfter(a.body, time), poseB = poseAfter(b.body, time);
        const Placement bInA(poseA.inverse() * poseB);
        Features later = features;
        const Separation then = separation(a.piece, b.piece, bInA, later);
        if (then.coresOverlap) return;  // a turn has brought other features in first
        moment = {time, poseA, poseB, bInA, then};
        features = later;
    }
}

}  // namespace

Encounter encounter(const Mover& a, const Mover& b, const Placement& bInA, double travel, double leeway,
                    Features& features) {
    const double range = travel + leeway;
    Moment moment{0, a.body.pose, b.body.pose, bInA, separation(a.piece, b.piece, bInA, features, range)};
    const double distance = moment.separation.distance;
    if (distance > range) return {};
    advanceToMeeting(a, b, moment, features);

    Encounter result{.normal = moment.a.rotation * moment.separation.normal};
    const Manifold patch = manifold(a.piece, b.piece, moment.bInA, moment.separation, features, range);
    for (int k = 0; k < patch.count; ++k) {
        Encounter::Point point = moment.point(a.body, b.body, patch.points[k].position);
        point.gap = std::max(patch.points[k].gap + point.closing * moment.time, std::min(distance, 0.0));
        if (point.gap < leeway + std::max(point.closing, 0.0) * kStep) result.points[result.count++] = point;
    }
    return result;
}

}  // namespace berm
