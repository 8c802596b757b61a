#include "render/director.hpp"

#include <algorithm>
#include <cmath>

#include "render/tool_shapes.hpp"

#include "physics/machine/machine_model.hpp"

namespace berm::render {
namespace {

constexpr double kMachineLag = 0.5, kToolLag = 0.15;  // s
constexpr double kClearance = 0.4;                    // of the eye over the ground, m

// The chase view holds still while the machine swings this far from its trench, as it does to dump.
constexpr double kFreeSwingLeft = radians(100), kFreeSwingRight = radians(40);

// A view of a point from outside.
struct Orbit {
    Vec3 subject{0};
    double bearing = 0, pitch = 0;  // of the line of sight, rad
    double distance = 0;            // m
    double fieldOfView = radians(40);
};

Quat turn(double bearing, double pitch) {
    return glm::angleAxis(bearing, Vec3(0, 0, 1)) *
           glm::angleAxis(-std::clamp(pitch, -kPi / 2, kPi / 2), Vec3(0, 1, 0));
}

double zoomOf(const CameraAdjustment& adjustment) {
    return std::clamp(adjustment.zoom, 0.1, 10.0);
}

Camera orbitCamera(const Orbit& orbit, const CameraAdjustment& adjustment, const GroundImage& ground) {
    const double bearing = orbit.bearing + adjustment.yaw;
    Quat sight = turn(bearing, std::min(orbit.pitch + adjustment.pitch, radians(30)));
    Vec3 eye = orbit.subject - sight * Vec3(orbit.distance / zoomOf(adjustment), 0, 0);
    const double floor = ground.height(eye) + kClearance;
    if (eye.z < floor) {
        eye.z = floor;
        const Vec3 line = orbit.subject - eye;
        sight = turn(bearing, std::atan2(line.z, glm::length(Vec2(line))));
    }
    return {eye, sight * Vec3(1, 0, 0), sight * Vec3(0, 0, 1), std::tan(orbit.fieldOfView / 2), orbit.subject};
}

// Wide, and tilted down, to take in both a raised bucket and the near end of the trench.
Camera cabCamera(const MachineModel& machine, const MachineReading& reading, const CameraAdjustment& adjustment) {
    const Pose& cab = reading.parts.at(machine.cabPart);
    const Quat sight = cab.rotation * turn(radians(-4) + adjustment.yaw, radians(-16) + adjustment.pitch);
    const double halfHeight = std::min(std::tan(radians(60) / 2) / zoomOf(adjustment), 1.5);
    return {cab.toParent(machine.eye), sight * Vec3(1, 0, 0), sight * Vec3(0, 0, 1), halfHeight,
            cab.toParent(machine.eye + Vec3(4, 0, -2))};
}

Orbit machineOrbit(View view, const Vec3& position, double heading) {
    const Quat facing = turn(heading, 0);
    if (view == View::top) return {position + facing * Vec3(3, 1.5, 0), kPi / 2, -kPi / 2, 34, radians(30)};
    return {position + facing * Vec3(4.3, 0.2, 1.75), heading + radians(121), radians(-21), 11, radians(50)};
}

// From ahead of the tool and to one side: its right for a `hand` of 1, and its left for -1.
Orbit toolOrbit(View view, const Vec3& edge, double heading, double size, double hand, double depth) {
    if (view == View::top) return {edge, kPi / 2, -kPi / 2, 10 * size, radians(30)};
    if (view == View::zones) {
        // The deeper the edge, the further its wedges reach ahead and above. The view is centred among them.
        const double reach = std::clamp(depth, 0.0, size);
        return {edge + turn(heading, 0) * Vec3(0.6 * reach, 0, 0.25 * size + 0.3 * reach),
                heading + hand * radians(112), radians(-26), 3 * size + 1.2 * reach};
    }
    return {edge, heading + hand * radians(135), radians(-26), 4.5 * size};
}

Orbit framingOrbit(View view, const Framing& framing) {
    if (view == View::top) return {framing.centre, kPi / 2, -kPi / 2, 4 * framing.radius, radians(30)};
    return {framing.centre, framing.bearing, radians(-38), 2.5 * framing.radius};
}

Framing mix(const Framing& from, const Framing& to, double share) {
    return {glm::mix(from.centre, to.centre, share), std::lerp(from.radius, to.radius, share), to.bearing};
}

Orbit siteOrbit(View view, const GroundImage& ground) {
    const Vec2 extent = ground.site().extent();
    const Vec3 centre(extent / 2.0, ground.sample(ground.site().columns / 2, ground.site().rows / 2).start);
    if (view == View::top) return {centre, kPi / 2, -kPi / 2, 2 * std::max(extent.x, extent.y), radians(30)};
    return {centre, radians(120), radians(-30), 1.2 * glm::length(extent)};
}

}  // namespace

Director::Director(std::shared_ptr<const Model> model) : model_(std::move(model)) {
    if (model_->toolCount() + model_->beds.size() == 0) steepest_ = frameSteepest(*model_->site);
}

void Director::follow(const Readings& readings, const GroundImage& ground) {
    const double elapsed = readings.time() >= time_ ? readings.time() - time_ : kInfinity;
    time_ = readings.time();
    before_ = now_;
    const auto approach = [&](Mark& mark, const Vec3& position, double heading, double lag) {
        const double share = 1 - std::exp(-elapsed / lag);
        mark.position = glm::mix(mark.position, position, share);
        mark.heading += share * std::remainder(heading - mark.heading, 2 * kPi);
    };
    if (!readings.machines.empty()) {
        const MachineReading& machine = readings.machines.front();
        workSwing_ = std::clamp(workSwing_, machine.swing - kFreeSwingLeft, machine.swing + kFreeSwingRight);
        approach(now_.machine, machine.position, machine.heading + workSwing_, kMachineLag);
    }
    if (subjectTool() < readings.tools.size()) {
        // The cutting edge stays about level however the tool is raked, so it gives the heading.
        const Pose& tool = readings.tools[subjectTool()].pose;
        const Vec3 left = tool.rotation * Vec3(0, 1, 0);
        approach(now_.tool, tool.position, std::atan2(-left.x, left.y), kToolLag);
    }
    // A rig on its own has views of its own.
    const bool loneRig = model_->rigs.size() == 1 && model_->beds.empty() && model_->blocks.empty();
    if (model_->machines.empty() && !loneRig) {
        std::optional<Framing> wanted = frameBodies(*model_, readings, ground);
        if (steepest_ && !wanted) wanted = frameMoved(*steepest_, ground);
        if (steepest_) wanted->bearing = steepest_->bearing;
        now_.framing =
            wanted && now_.framing ? mix(*now_.framing, *wanted, 1 - std::exp(-elapsed / kMachineLag)) : wanted;
    }
    if (std::isinf(elapsed)) before_ = now_;
}

Camera Director::camera(View view, const CameraAdjustment& adjustment, const Readings& shown, double share,
                        const GroundImage& ground) const {
    const bool hasTool = subjectTool() < shown.tools.size();
    if (now_.framing && !(hasTool && view == View::zones)) {
        const Framing framing = mix(before_.framing.value_or(*now_.framing), *now_.framing, share);
        return orbitCamera(framingOrbit(view, framing), adjustment, ground);
    }
    if (!hasTool) return orbitCamera(siteOrbit(view, ground), adjustment, ground);
    const bool hasMachine = !shown.machines.empty();
    if (hasMachine && view == View::cab) return cabCamera(*model_->machines[0].model, shown.machines[0], adjustment);
    const auto between = [&](const Mark& from, const Mark& to) {
        return Mark{glm::mix(from.position, to.position, share), std::lerp(from.heading, to.heading, share)};
    };
    const Mark machine = between(before_.machine, now_.machine), tool = between(before_.tool, now_.tool);
    if (hasMachine && view != View::zones) {
        // Zooming in closes on the tool, rather than on the air under the boom.
        Orbit orbit = machineOrbit(view, machine.position, machine.heading);
        orbit.subject = glm::mix(orbit.subject, tool.position, std::max(0.0, 1 - 1 / square(zoomOf(adjustment))));
        return orbitCamera(orbit, adjustment, ground);
    }
    // A tool that faces its machine is seen from its left, which is the side that the chase view is on.
    const Vec3 ahead = turn(tool.heading, 0) * Vec3(1, 0, 0);
    const double hand = hasMachine && glm::dot(ahead, machine.position - tool.position) > 0 ? -1 : 1;
    const double size = toolSize(model_->tool(subjectTool()));
    const double depth = ground.startHeight(tool.position) - tool.position.z;
    return orbitCamera(toolOrbit(view, tool.position, tool.heading, size, hand, depth), adjustment, ground);
}

}  // namespace berm::render
