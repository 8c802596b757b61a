#include "render/director/walker_view.hpp"

#include <algorithm>
#include <cmath>

#include "physics/machine/machine_model.hpp"
#include "physics/worksite/walk_round.hpp"

namespace berm::render {
namespace {

constexpr double kWide = 0.7;  // the tangent of half the view while they walk, as in the cab

Vec3 eyeOf(const PersonReading& walker) {
    return walker.position + Vec3(0, 0, WalkRound::kEyeHeight);
}

}  // namespace

Gaze mix(const Gaze& from, const Gaze& to, double share) {
    return {glm::mix(from.point, to.point, share), std::lerp(from.close, to.close, share),
            std::lerp(from.afoot, to.afoot, share), std::lerp(from.seen, to.seen, share)};
}

Gaze wantedGaze(const MachineModel& machine, const MachineReading& reading, const WalkReading& walk,
                std::span<const CheckPoint> points) {
    const Pose& cab = reading.parts.at(machine.cabPart);
    const Vec3 ahead = cab.toParent(machine.eye + Vec3(4, 0, -1.2));
    if (!walk.onFoot) return {ahead};
    const int bound = WalkRound::wanted(reading.switches) ? reading.switches.station : 0;
    const int station = std::clamp(walk.at >= 0 ? walk.at : bound, 0, static_cast<int>(points.size()) - 1);
    // In the doorway they look ahead, and not down at their own feet.
    const double out = glm::smoothstep(0.6, 1.4, glm::distance(eyeOf(walk.walker), cab.toParent(machine.eye)));
    return {glm::mix(ahead, spotOf(points[station], machine, reading), out), walk.at >= 0 ? 1.0 : 0.0, 1,
            std::clamp(2.6 * points[station].size, 0.45, 0.8)};
}

Camera walkerCamera(const PersonReading& walker, const Gaze& gaze, const CameraAdjustment& adjustment) {
    const Vec3 eye = eyeOf(walker), line = gaze.point - eye;
    const Quat sight = turn(std::atan2(line.y, line.x) + yawOf(adjustment),
                            std::atan2(line.z, glm::length(Vec2(line))) + adjustment.pitch);
    const double narrow = std::clamp(gaze.seen / std::max(glm::length(line), 0.1), 0.15, kWide);
    return {.eye = eye,
            .forward = sight * Vec3(1, 0, 0),
            .up = sight * Vec3(0, 0, 1),
            .halfHeight = std::min(std::lerp(kWide, narrow, gaze.close) / zoomOf(adjustment), 1.5),
            .subject = gaze.point,
            .upright = {0, 0, 1}};
}

Orbit walkerOrbit(const PersonReading& walker, const Gaze& gaze) {
    const Vec3 line = gaze.point - eyeOf(walker);
    return {glm::mix(eyeOf(walker), gaze.point, 0.65) - Vec3(0, 0, 0.15), std::atan2(line.y, line.x) + radians(38),
            radians(-10), std::lerp(6.5, 3.6, gaze.close) + 0.5 * glm::length(line), radians(44)};
}

}  // namespace berm::render
