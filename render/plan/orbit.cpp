#include "render/plan/orbit.hpp"

#include <algorithm>
#include <cmath>

namespace berm::render {
namespace {

constexpr double kClearance = 0.4;  // of the eye over the ground, m
constexpr double kFill = 0.86;      // the share of the picture that fitted points take
constexpr double kAspect = 1.5;

// The least height of the eye. Ground within the nearest third of the way to the subject is what it is working in.
double lowestEye(const Orbit& orbit, const Vec3& eye, const GroundImage& ground) {
    constexpr int kSamples = 24;
    double lowest = ground.height(eye) + kClearance;
    for (int k = kSamples / 3; orbit.overHeaps && k < kSamples; ++k) {
        const double share = static_cast<double>(k) / kSamples;
        const double top = ground.height(glm::mix(orbit.subject, eye, share)) + kClearance;
        lowest = std::max(lowest, orbit.subject.z + (top - orbit.subject.z) / share);
    }
    return lowest;
}

}  // namespace

Quat turn(double bearing, double pitch) {
    return glm::angleAxis(bearing, Vec3(0, 0, 1)) *
           glm::angleAxis(-std::clamp(pitch, -kPi / 2, kPi / 2), Vec3(0, 1, 0));
}

double zoomOf(const CameraAdjustment& adjustment) {
    return std::clamp(adjustment.zoom, 0.1, 10.0);
}

double yawOf(const CameraAdjustment& adjustment) {
    return std::lerp(adjustment.yaw, kPi, glm::smoothstep(0.0, 1.0, adjustment.back));
}

Orbit mix(const Orbit& from, const Orbit& to, double share) {
    return {glm::mix(from.subject, to.subject, share),
            from.bearing + share * std::remainder(to.bearing - from.bearing, 2 * kPi),
            std::lerp(from.pitch, to.pitch, share),
            std::lerp(from.distance, to.distance, share),
            std::lerp(from.fieldOfView, to.fieldOfView, share),
            to.overHeaps};
}

// Along each axis of the picture, with t the tangent of half its field, a point at (depth x, offset y) is in sight of
// an eye at (e, c) if y - t x <= c - t e and -y - t x <= -c - t e. The outermost points make both of these equalities.
Orbit fitted(Orbit orbit, std::span<const Vec3> points) {
    const Pose frame{points.front(), turn(orbit.bearing, orbit.pitch)};
    const Vec2 tangent = kFill * std::tan(orbit.fieldOfView / 2) * Vec2(kAspect, 1);
    Vec2 plus(-kInfinity), minus(-kInfinity);
    double nearest = kInfinity, farthest = -kInfinity;
    for (const Vec3& point : points) {
        const Vec3 local = frame.toLocal(point);
        plus = glm::max(plus, Vec2(local.y, local.z) - tangent * local.x);
        minus = glm::max(minus, -Vec2(local.y, local.z) - tangent * local.x);
        nearest = std::min(nearest, local.x);
        farthest = std::max(farthest, local.x);
    }
    const Vec2 eye = -(plus + minus) / (2.0 * tangent), centre = (plus - minus) / 2.0;
    const double depth = (nearest + farthest) / 2;
    orbit.subject = frame.toParent({depth, centre});
    orbit.distance = depth - std::min({eye.x, eye.y, nearest - 1});
    return orbit;
}

Camera orbitCamera(const Orbit& orbit, const CameraAdjustment& adjustment, const GroundImage& ground) {
    const double bearing = orbit.bearing + yawOf(adjustment);
    Quat sight = turn(bearing, std::min(orbit.pitch + adjustment.pitch, radians(30)));
    Vec3 eye = orbit.subject - sight * Vec3(orbit.distance / zoomOf(adjustment), 0, 0);
    const double floor = lowestEye(orbit, eye, ground);
    if (eye.z < floor) {
        eye.z = floor;
        const Vec3 line = orbit.subject - eye;
        sight = turn(bearing, std::atan2(line.z, glm::length(Vec2(line))));
    }
    return {eye, sight * Vec3(1, 0, 0), sight * Vec3(0, 0, 1), std::tan(orbit.fieldOfView / 2), orbit.subject};
}

}  // namespace berm::render
