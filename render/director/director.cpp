#include "render/director/director.hpp"

#include <algorithm>
#include <cmath>

#include "physics/machine/machine_model.hpp"
#include "render/machines/tool_shapes.hpp"

#include "render/common/daylight.hpp"

namespace berm::render {
namespace {

constexpr double kMachineLag = 0.5, kToolLag = 0.15, kTurnLag = 1.2, kCrewLag = 1.5;  // s
constexpr double kLookAhead = 0.7;                // the chase view leads a machine by this much of its travel, s
constexpr double kHeadLag = 0.6, kGazeLag = 0.3;  // s
constexpr double kOrbitRate = radians(6);         // rad/s
constexpr double kCrewReach = 32;                 // a machine farther than this from the first is at other work, m

// The chase view holds still while the machine swings this far from its trench, as it does to dump.
constexpr double kFreeSwingLeft = radians(100), kFreeSwingRight = radians(40);

// The share of the way to its aim that a thing with this lag goes.
double catchUp(double elapsed, double lag) {
    return 1 - std::exp(-elapsed / lag);
}

// How far an articulated machine's bucket is turned to the left of `frame`, rad. 0 for any other machine.
double articulation(const Model& model, const Readings& readings, std::size_t k, const Pose& frame) {
    const std::optional<std::size_t> tool = model.toolOf(k);
    const MachineModel& machine = *model.machines[k].model;
    if (!tool || machine.tyres.empty() || machine.swingBody >= 0) return 0;
    const Vec3 left = glm::conjugate(frame.rotation) * (readings.tools[*tool].pose.rotation * Vec3(0, 1, 0));
    return std::remainder(std::atan2(-left.x, left.y), kPi);
}

Orbit diggerOrbit(View view, const Vec3& position, double heading, double scale) {
    const Pose frame{position, turn(heading, 0)};
    if (view == View::top) return {frame.toParent(scale * Vec3(3, 1.5, 0)), kPi / 2, -kPi / 2, 34 * scale, radians(30)};
    if (view == View::orbit) {
        return {frame.toParent(scale * Vec3(3, 0, 1.9)),
                heading + radians(-125),
                radians(-11),
                13 * scale,
                radians(44),
                true};
    }
    return {frame.toParent(scale * Vec3(4.1, 0.2, 2.3)), heading + radians(119), radians(-12), 11.3 * scale,
            radians(44)};
}

// From behind and to the right, so that left on the screen is left at the wheel and the tool's corner shows.
Orbit driverOrbit(View view, const Vec3& centre, double heading, double radius) {
    if (view == View::top) return {centre, kPi / 2, -kPi / 2, 7.5 * radius, radians(30)};
    return {centre, heading + radians(50), radians(-13), 2.3 * radius, radians(46), true};
}

// From the rear quarter, where it opens.
Orbit bedOrbit(const Pose& bed, const BedShape& shape, double heading) {
    return {bed.toParent(shape.size * Vec3(0.3, 0, 0.3)), heading + radians(48), radians(-34), 2.6 * shape.size.x};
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
    const Vec3 centre(extent / 2.0,
                      ground.sample(ground.site().columns / 2, ground.site().rows / 2, HeightSource::rough).start);
    if (view == View::top) return {centre, kPi / 2, -kPi / 2, 2 * std::max(extent.x, extent.y), radians(30)};
    return {centre, radians(120), radians(-30), 1.2 * glm::length(extent)};
}

}  // namespace

void Director::Mark::approach(const Mark& aim, double share) {
    position = glm::mix(position, aim.position, share);
    heading += share * std::remainder(aim.heading - heading, 2 * kPi);
}

Director::Director(std::shared_ptr<const Model> model) : model_(std::move(model)) {
    if (model_->toolCount() + model_->beds.size() == 0) steepest_ = frameSteepest(*model_->site);
    for (std::size_t k = 0; k < model_->machines.size(); ++k) extents_.emplace_back(*model_, k);
}

void Director::follow(const Readings& readings, const GroundImage& ground) {
    const double elapsed = readings.time() >= time_ ? readings.time() - time_ : kInfinity;
    time_ = readings.time();
    before_ = now_;
    now_.machines.resize(readings.machines.size());
    for (std::size_t k = 0; k < readings.machines.size(); ++k) followMachine(k, readings, elapsed);
    for (std::size_t k = 0; k < std::min(readings.machines.size(), readings.worksite.walks.size()); ++k)
        followWalker(k, readings, elapsed);
    if (!readings.machines.empty()) followCrew(readings, elapsed);
    now_.tools.resize(readings.tools.size());
    for (std::size_t k = 0; k < readings.tools.size(); ++k) {
        // The cutting edge stays about level however the tool is raked, so it gives the heading.
        const Pose& tool = readings.tools[k].pose;
        const Vec3 left = tool.rotation * Vec3(0, 1, 0);
        now_.tools[k].approach({tool.position, std::atan2(-left.x, left.y)}, catchUp(elapsed, kToolLag));
    }
    // A rig on its own has views of its own.
    const bool loneRig = model_->rigs.size() == 1 && model_->beds.empty() && model_->blocks.empty();
    if (model_->machines.empty() && !loneRig) {
        std::optional<Framing> wanted = frameBodies(*model_, readings, ground);
        if (steepest_ && !wanted) wanted = frameMoved(*steepest_, ground);
        if (steepest_) wanted->bearing = steepest_->bearing;
        now_.framing = wanted && now_.framing ? mix(*now_.framing, *wanted, catchUp(elapsed, kMachineLag)) : wanted;
    }
    if (std::isinf(elapsed) || before_.machines.size() != now_.machines.size()) before_ = now_;
}

void Director::followMachine(std::size_t k, const Readings& readings, double elapsed) {
    const MachineReading& machine = readings.machines[k];
    Track& track = now_.machines[k];
    // A tool takes the view from another once it works much harder, as a ripper does with the blade up.
    const auto force = [&](std::size_t tool) {
        return glm::length(readings.tools.at(model_->toolOf(k).value_or(0) + tool).force);
    };
    for (std::size_t tool = 0; tool < model_->machines[k].model->tools.size(); ++tool) {
        if (force(tool) > 3 * force(track.tool) + 5e3) track.tool = tool;
    }
    const Pose& cab = machine.parts.at(model_->machines[k].model->cabPart);
    const Head head = wantedHead(*model_, readings, k, articulation(*model_, readings, k, cab));
    track.head = mix(track.head, head, catchUp(elapsed, kHeadLag));
    if (!extents_[k].drives()) {
        track.workSwing = std::clamp(track.workSwing, machine.swing - kFreeSwingLeft, machine.swing + kFreeSwingRight);
        track.mark.approach({machine.position, machine.heading + track.workSwing}, catchUp(elapsed, kMachineLag));
        return;
    }
    std::vector<Vec3> corners;
    extents_[k].addCorners(readings, corners);
    const Pose frame{machine.position, turn(machine.heading, 0)};
    Vec3 low(kInfinity), high(-kInfinity);
    for (const Vec3& corner : corners) {
        low = glm::min(low, frame.toLocal(corner));
        high = glm::max(high, frame.toLocal(corner));
    }
    const double radius = std::max(glm::distance(low, high) / 2, 1.0);
    const double lead = std::clamp(kLookAhead * machine.speed, -0.4 * radius, 0.4 * radius);

    const double heading = machine.heading + articulation(*model_, readings, k, frame);

    // The mark is carried along with the machine and lags only in what is left, so that no speed outruns it.
    track.mark.position += Vec3(Vec2(machine.position - track.position), 0);
    track.position = machine.position;
    const double share = catchUp(elapsed, kTurnLag);
    track.mark.approach({frame.toParent((low + high) / 2.0 + Vec3(lead, 0, 0)), heading}, share);
    track.radius = std::lerp(track.radius, radius, share);
}

void Director::followWalker(std::size_t k, const Readings& readings, double elapsed) {
    const MachineModel& machine = *model_->machines[k].model;
    const WalkReading& walk = readings.worksite.walks[k];
    points_.resize(model_->machines.size());
    if (walk.onFoot && points_[k].empty()) points_[k] = checkPoints(machine);
    Gaze& gaze = now_.machines[k].gaze;
    gaze = mix(gaze, wantedGaze(machine, readings.machines[k], walk, points_[k]), catchUp(elapsed, kGazeLag));
}

void Director::followCrew(const Readings& readings, double elapsed) {
    const MachineReading& first = readings.machines.front();
    std::vector<Vec3> corners;
    std::optional<Vec2> toPartner;  // the nearest
    for (std::size_t k = 0; k < readings.machines.size(); ++k) {
        const Vec2 offset(readings.machines[k].position - first.position);
        if (glm::length(offset) > kCrewReach) continue;
        extents_[k].addCorners(readings, corners);
        if (k > 0 && (!toPartner || glm::length(offset) < glm::length(*toPartner))) toPartner = offset;
    }
    if (!toPartner && !extents_[0].drives()) return now_.crew.reset();

    // Room for the soil that it is about to meet.
    const Track& track = now_.machines[0];
    if (extents_[0].drives()) {
        const Pose frame{{Vec2(track.mark.position), first.position.z}, turn(first.heading, 0)};
        for (const double way : {-1.15, 1.3}) corners.push_back(frame.toParent({way * track.radius, 0, 0}));
    }

    // Two are seen from the side on which neither hides the other, with the sun behind the camera if it can be.
    double bearing = first.heading + radians(112);
    if (toPartner) {
        const Vec2 favoured =
            now_.crew ? Vec2(turn(now_.crew->chase.bearing, 0) * Vec3(1, 0, 0)) : -Vec2(keyLightDirection({}));
        Vec2 across(-toPartner->y, toPartner->x);
        if (glm::dot(across, favoured) < 0) across = -across;
        bearing = std::atan2(across.y, across.x) + radians(28);
    }
    const double pitch = radians(toPartner ? -20 : -13);
    const Crew aim{fitted({.bearing = bearing, .pitch = pitch, .overHeaps = true}, corners),
                   fitted({.bearing = kPi / 2, .pitch = -kPi / 2, .fieldOfView = radians(30)}, corners)};
    if (!now_.crew) now_.crew = aim;
    // The view turns slowly, but is fitted afresh at each bearing so that it keeps up.
    const Orbit turned = mix(now_.crew->chase, aim.chase, catchUp(elapsed, kCrewLag));
    const double share = catchUp(elapsed, kToolLag);
    now_.crew = {mix(turned, fitted(turned, corners), share), mix(now_.crew->top, aim.top, share)};
}

Orbit Director::machineOrbit(View view, std::size_t k, double zoom, const Readings& shown, double share) const {
    const Track& track = now_.machines[k];
    Mark mark = k < before_.machines.size() ? before_.machines[k].mark : track.mark;
    mark.approach(track.mark, share);
    const std::optional<std::size_t> tool = model_->toolOf(k), bed = model_->bedOf(k);
    if (view == View::zones && bed) return bedOrbit(shown.beds[*bed].pose, model_->bed(*bed), mark.heading);
    Orbit orbit = extents_[k].drives() ? driverOrbit(view, mark.position, mark.heading, track.radius)
                                       : diggerOrbit(view, mark.position, mark.heading, extents_[k].armScale());
    // Zooming in closes on the tool, rather than on the air under the boom.
    if (tool) {
        const Vec3 edge = toolMark(*tool + track.tool, share).position;
        orbit.subject = glm::mix(orbit.subject, edge, std::max(0.0, 1 - 1 / square(zoom)));
    }
    return orbit;
}

Director::Mark Director::toolMark(std::size_t k, double share) const {
    Mark mark = k < before_.tools.size() ? before_.tools[k] : now_.tools[k];
    mark.approach(now_.tools[k], share);
    return mark;
}

// From ahead of the tool and to its right. One that faces its machine is seen from its left, as in the chase view.
Orbit Director::toolOrbit(View view, std::size_t k, const Vec3* machine, double share,
                          const GroundImage& ground) const {
    const auto [edge, heading] = toolMark(k, share);
    const Vec3 ahead = turn(heading, 0) * Vec3(1, 0, 0);
    const double hand = machine != nullptr && glm::dot(ahead, *machine - edge) > 0 ? -1 : 1;
    const double size = toolSize(model_->tool(k));
    if (view == View::top) return {edge, kPi / 2, -kPi / 2, 10 * size, radians(30)};
    if (view != View::zones) return {edge, heading + hand * radians(135), radians(-26), 4.5 * size};

    // The deeper the edge, the further its wedges reach ahead and above. The view is centred among them. A wide tool is
    // seen nearly end on, so its width counts for less.
    const double reach = std::clamp(ground.startHeight(edge) - edge.z, 0.0, size);
    const double seen = std::min(size, 1 + size / 2);
    return {edge + 0.6 * reach * ahead + Vec3(0, 0, 0.25 * seen + 0.3 * reach), heading + hand * radians(112),
            radians(-26), 3 * seen + 1.2 * reach};
}

Camera Director::freeCamera(const CameraAdjustment& adjustment, const Readings& shown, double share,
                            const GroundImage& ground) const {
    constexpr double kHalfHeight = 0.52, kClearance = 0.3;  // a tangent; m
    const Vec3 travel(adjustment.travel[0], adjustment.travel[1], adjustment.travel[2]);
    if (!takeOff_ || (travel == Vec3(0) && adjustment.yaw == 0 && adjustment.pitch == 0)) {
        const Camera chase = camera(View::chase, {.seat = adjustment.seat}, shown, share, ground);
        const double bearing = std::atan2(chase.forward.y, chase.forward.x) + radians(25);
        const double distance =
            glm::distance(chase.eye, chase.subject) * std::max(1.1 * chase.halfHeight / kHalfHeight, 1.0);
        takeOff_ = {chase.subject - turn(bearing, kFreePitch) * Vec3(distance, 0, 0), bearing};
    }
    Vec3 eye = takeOff_->position + turn(takeOff_->heading, 0) * travel;

    // The ground lifts the whole flight, so that the camera slides along it and leaves it as soon as it is asked to.
    const double lift = std::max(ground.height(eye) + kClearance - eye.z, 0.0);
    takeOff_->position.z += lift;
    eye.z += lift;
    const Quat sight = turn(takeOff_->heading + yawOf(adjustment), kFreePitch + adjustment.pitch);
    const Vec3 forward = sight * Vec3(1, 0, 0);
    const double reach =
        std::min(6 + 3 * (eye.z - ground.height(eye)), (eye.z - ground.height(eye)) / std::max(-forward.z, 0.01));
    return {eye, forward, sight * Vec3(0, 0, 1), std::min(kHalfHeight / zoomOf(adjustment), 1.5),
            eye + reach * forward};
}

Camera Director::camera(View view, const CameraAdjustment& adjustment, const Readings& shown, double share,
                        const GroundImage& ground, const Aids* aids) const {
    if (view == View::free) return freeCamera(adjustment, shown, share, ground);
    const auto from = [&](Orbit orbit) {
        if (view == View::orbit) orbit.bearing += kOrbitRate * (shown.time() - (1 - share) * kStep);
        return orbitCamera(orbit, adjustment, ground);
    };
    if (now_.machines.empty()) {
        const bool hasTool = !now_.tools.empty();
        if (now_.framing && !(hasTool && view == View::zones)) {
            return from(framingOrbit(view, mix(before_.framing.value_or(*now_.framing), *now_.framing, share)));
        }
        return from(hasTool ? toolOrbit(view, 0, nullptr, share, ground) : siteOrbit(view, ground));
    }
    const std::size_t k = std::min(adjustment.seat.value_or(0), now_.machines.size() - 1);
    const MachineReading& machine = shown.machines[k];
    const Gaze gaze = mix(before_.machines.at(k).gaze, now_.machines[k].gaze, share);
    const WalkReading walk = k < shown.worksite.walks.size() ? shown.worksite.walks[k] : WalkReading();
    if (view == View::cab && walk.onFoot) return walkerCamera(walk.walker, gaze, adjustment);
    if (view == View::cab) {
        const Head& head = now_.machines[k].head;
        return cabCamera(*model_->machines[k].model, machine, mix(before_.machines.at(k).head, head, share),
                         adjustment);
    }
    if (const std::optional<std::size_t> tool = model_->toolOf(k); tool && view == View::zones) {
        return from(toolOrbit(view, *tool + now_.machines[k].tool, &machine.position, share, ground));
    }
    const bool crew = !adjustment.seat && now_.crew && view != View::zones && view != View::orbit;
    Orbit orbit = machineOrbit(view, k, zoomOf(adjustment), shown, share);
    if (crew) orbit = view == View::top ? now_.crew->top : now_.crew->chase;
    if ((view == View::top || view == View::chase) && shown.steps > 0)
        orbit = (view == View::top ? topWidening_ : chaseWidening_)
                    .apply(orbit, aids, model_->worksite.lines, zoomOf(adjustment), shown.time());
    if (view != View::chase || gaze.afoot < 1e-3) return from(orbit);
    return from(mix(orbit, walkerOrbit(walk.walker, gaze), glm::smoothstep(0.0, 1.0, gaze.afoot)));
}

}  // namespace berm::render
