#include "render/cab/cab_head.hpp"

#include <algorithm>
#include <cmath>

#include "render/cab/cab_optics.hpp"
#include "render/plan/orbit.hpp"

namespace berm::render {
namespace {

constexpr double kHalfHeight = 0.7;                                   // tan 35 degrees
constexpr double kFreeAbove = radians(24), kFreeBelow = radians(22);  // the tool goes this far before the head follows
constexpr double kLowest = radians(-42), kHighest = radians(16);
constexpr double kMostLean = 0.2;  // m

}  // namespace

Head mix(const Head& from, const Head& to, double share) {
    return {std::lerp(from.yaw, to.yaw, share), std::lerp(from.pitch, to.pitch, share),
            std::lerp(from.lean, to.lean, share), std::lerp(from.work, to.work, share)};
}

Head wantedHead(const Model& model, const Readings& readings, std::size_t seat, double articulation) {
    const MachineModel& machine = *model.machines[seat].model;
    Head head{
        .yaw = cabOf(machine).gazeLeft + 0.6 * articulation, .pitch = cabOf(machine).gaze, .work = cabOf(machine).gaze};
    const std::optional<std::size_t> tool = model.toolOf(seat);
    if (!tool) return head;
    const Pose& cab = readings.machines[seat].parts.at(machine.cabPart);
    const bool lifting = seat < readings.slings.size() && readings.slings[seat].hooked;
    const Vec3 edge =
        cab.toLocal(lifting ? readings.slings[seat].end : readings.tools[*tool].pose.position) - machine.eye;
    const double elevation = std::atan2(edge.z, std::max(edge.x, 1.0));
    head.pitch = std::clamp(std::clamp(head.pitch, elevation - kFreeAbove, elevation + kFreeBelow), kLowest, kHighest);

    // A machine that drives hides its own edge while it is low, and its operator needs the horizon.
    head.work = machine.swingBody >= 0 ? elevation : std::max(elevation, head.pitch);
    if (machine.swingBody >= 0) head.lean = kMostLean * glm::smoothstep(radians(42), radians(60), -elevation);
    return head;
}

Camera cabCamera(const MachineModel& machine, const MachineReading& reading, const Head& head,
                 const CameraAdjustment& adjustment) {
    const Pose& cab = reading.parts.at(machine.cabPart);
    const double yaw = head.yaw + yawOf(adjustment);

    // To look behind, the body twists and the head comes round the side of the head rest.
    const double twist = std::copysign(glm::smoothstep(radians(80), radians(170), std::abs(yaw)), yaw);
    const Vec3 own(adjustment.travel[0], adjustment.travel[1], adjustment.travel[2]);
    const Vec3 lean = glm::clamp(own + Vec3(head.lean, 0.24 * twist, 0.06 * std::abs(twist)), Vec3(-0.15, -0.28, -0.15),
                                 Vec3(0.28, 0.28, 0.1));
    const double pitch = std::lerp(head.pitch, radians(-12), std::abs(twist)) + adjustment.pitch;
    const Quat sight = cab.rotation * turn(yaw, pitch);
    return {.eye = cab.toParent(machine.eye + lean),
            .forward = sight * Vec3(1, 0, 0),
            .up = sight * Vec3(0, 0, 1),
            .halfHeight = std::min(kHalfHeight / zoomOf(adjustment), 1.5),
            .subject =
                cab.toParent(machine.eye + turn(yaw, std::lerp(head.work + adjustment.pitch, pitch, std::abs(twist))) *
                                               Vec3(4.5, 0, 0)),
            .upright = cab.rotation * Vec3(0, 0, 1)};
}

}  // namespace berm::render
