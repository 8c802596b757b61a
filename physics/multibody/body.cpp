#include "physics/multibody/body.hpp"

#include <cmath>
#include <glm/matrix.hpp>

namespace berm {
namespace {

// crossing(a) * b = a x b.
Mat3 crossing(const Vec3& a) {
    return {Vec3(0, a.z, -a.y), Vec3(-a.z, 0, a.x), Vec3(a.y, -a.x, 0)};
}

}  // namespace

Mat3 boxInertia(double mass, const Vec3& size) {
    const Vec3 s = size * size * (mass / 12);
    return {Vec3(s.y + s.z, 0, 0), Vec3(0, s.x + s.z, 0), Vec3(0, 0, s.x + s.y)};
}

// Euler's equations by the implicit midpoint rule, 2 I (m - w) + h m x I m = 0 with m the mean spin, in Newton steps.
// The rule keeps energy exactly; the last line keeps it even at a spin too fast for the steps to converge.
Vec3 coastingSpin(const Body& body) {
    const Mat3& inertia = body.inertia;
    const Vec3 before = glm::conjugate(body.pose.rotation) * body.spin;
    Vec3 mean = before;
    for (int k = 0; k < 2; ++k) {
        const Vec3 momentum = inertia * mean;
        const Vec3 residual = 2.0 * (inertia * (mean - before)) + kStep * glm::cross(mean, momentum);
        mean -= glm::inverse(2.0 * inertia + kStep * (crossing(mean) * inertia - crossing(momentum))) * residual;
    }
    const Vec3 after = 2.0 * mean - before;
    const double energy = glm::dot(after, inertia * after);
    if (!(energy > 0 && energy < kInfinity)) return body.spin;
    return body.pose.rotation * after * std::sqrt(glm::dot(before, inertia * before) / energy);
}

double farthestMove(const Pose& from, const Pose& to, double reach) {
    const Pose change = from.inverse() * to;
    const double turned = 2 * glm::length(Vec3(change.rotation.x, change.rotation.y, change.rotation.z));
    return glm::length(change.position) + turned * reach;
}

void advance(std::span<Body> bodies) {
    for (Body& body : bodies) {
        body.pose.position += body.velocity * kStep;
        const double rate = glm::length(body.spin);
        if (rate > 0) {
            body.pose.rotation = glm::normalize(glm::angleAxis(rate * kStep, body.spin / rate) * body.pose.rotation);
        }
    }
}

}  // namespace berm
