#include "render/ground/markers.hpp"

#include <algorithm>
#include <cmath>

#include "physics/machine/machine_model.hpp"

namespace berm::render {
namespace {

constexpr double kTallGrouser = 0.045;  // m: a shoe has one bar this tall, or three that are lower
constexpr double kLeastMove = 0.01;     // m: what has moved less is taken to be standing
constexpr double kLongestMove = 12;     // m between snapshots: the path of what has moved further is not guessed
constexpr double kSpinning = 0.7;       // the slip at which a tread stops printing, and smears

bool overlap(const SampleRange& a, const SampleRange& b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

}  // namespace

Markers::Markers(const Model& model, const GroundImage& ground) : ground_(ground) {
    for (std::size_t k = 0; k < model.toolCount(); ++k) addTool(k, model.tool(k));
    for (std::size_t k = 0; k < model.machines.size(); ++k) addMachine(k, *model.machines[k].model);
    for (std::size_t k = 0; k < markers_.size(); ++k) markers_[k].stamp.maker = static_cast<int>(k);
}

void Markers::addMachine(std::size_t number, const MachineModel& machine) {
    for (const Track& track : machine.tracks) {
        const BodyModel& sprocket = machine.bodies.at(track.sprocket);
        const Stamp stamp{.half = {track.length / 2 + 0.15 * track.radius, track.width / 2},
                          .pitch = 2 * (track.length + kPi * track.radius) / track.shoes,
                          .pattern = track.grouser > kTallGrouser ? kGrouserPattern : kThreeBarPattern,
                          .slack = 0.08};
        markers_.push_back({Marker::Kind::track, number, sprocket.parent, track.sprocket,
                            sprocket.pivot + Vec3(track.length / 2, 0, -track.radius), track.radius, stamp});
    }
    for (const Tyre& tyre : machine.tyres) {
        const Stamp stamp{.half = {std::max(0.3 * tyre.radius, 0.1), 0.46 * tyre.width},
                          .pitch = 2 * kPi * tyre.radius / tyre.lugs,
                          .pattern = kLugPattern,
                          .slack = 0.2 * tyre.radius};
        markers_.push_back({Marker::Kind::tyre, number, tyre.wheel, tyre.wheel, Vec3(0), tyre.radius, stamp});
    }
}

// Soil goes on moving for as long as the rest of the tool takes to pass.
void Markers::addTool(std::size_t number, const ToolShape& tool) {
    Stamp stamp{
        .half = {0.08, tool.width / 2}, .pitch = 0.5, .pattern = patterns_.patternOf(tool), .settling = 4, .fit = 0.2};
    if (tool.shanks == 0) markers_.push_back({.owner = number, .stamp = stamp});
    // A shank's furrow opens at the surface, however deep its point is.
    stamp.half.y = std::max(2.5 * tool.shankWidth, 0.15);
    stamp.fit = kInfinity;
    stamp.slack = 0;
    for (int k = 0; k < tool.shanks; ++k) {
        markers_.push_back({.owner = number, .offset = {0, tool.shankSide(k), 0}, .stamp = stamp});
    }
}

std::optional<Pose> Markers::poseOf(const Marker& marker, const Readings& readings) {
    if (marker.kind == Marker::Kind::edge) {
        if (marker.owner >= readings.tools.size()) return std::nullopt;
        return readings.tools[marker.owner].pose * Pose{marker.offset};
    }
    if (marker.owner >= readings.machines.size()) return std::nullopt;
    const std::vector<Pose>& parts = readings.machines[marker.owner].parts;
    if (static_cast<std::size_t>(marker.body) >= parts.size()) return std::nullopt;
    Pose pose = parts[marker.body] * Pose{marker.offset};
    if (marker.kind == Marker::Kind::tyre) {
        // Its spin is taken out, and its tread is what touches.
        const Vec3 axle = pose.rotation * Vec3(0, 1, 0);
        pose.rotation = glm::angleAxis(std::atan2(-axle.x, axle.y), Vec3(0, 0, 1)) *
                        glm::angleAxis(std::asin(std::clamp(axle.z, -1.0, 1.0)), Vec3(1, 0, 0));
        pose.position = pose.toParent({0, 0, -marker.radius});
    }
    return pose;
}

double Markers::rolledBy(const Marker& marker, const Readings& readings) {
    if (marker.kind == Marker::Kind::edge) return 0;
    const std::vector<double>& angles = readings.machines[marker.owner].angles;
    return static_cast<std::size_t>(marker.spinner) < angles.size() ? angles[marker.spinner] * marker.radius : 0;
}

// The phase runs with the ground that is covered, so that a print stays where it was made.
void Markers::moveTo(Marker& marker, const Pose& pose) {
    Stamp& stamp = marker.stamp;
    const Vec3 side = pose.rotation * Vec3(0, 1, 0), forward = pose.rotation * Vec3(1, 0, 0);
    const double level = std::max(glm::length(Vec2(side)), 0.1);
    if (level > 0.1) stamp.ahead = Vec2(side.y, -side.x) / level;
    stamp.slope = {0, side.z / level};
    if (marker.kind == Marker::Kind::track) stamp.slope.x = forward.z / std::max(glm::length(Vec2(forward)), 0.1);
    const double ahead = glm::dot(Vec2(pose.position - stamp.centre), stamp.ahead);
    if (marker.last) stamp.phase += ahead / stamp.pitch;
    stamp.centre = pose.position;
}

SampleRange Markers::rangeOf(const Stamp& stamp) const {
    const Site& site = ground_.site();
    const Vec2 along = glm::abs(stamp.ahead),
               reach = along * stamp.half.x + Vec2(along.y, along.x) * (stamp.half.y + 0.1);
    const auto within = [&](const Vec2& point) { return glm::clamp(point, Vec2(0), site.extent()) / site.cell; };
    return {glm::floor(within(Vec2(stamp.centre) - reach)), glm::ceil(within(Vec2(stamp.centre) + reach))};
}

void Markers::press(const Stamp& stamp, double time, MarkMap& map) {
    const bool aloft = stamp.centre.z > ground_.height(stamp.centre) + 1 + glm::length(stamp.half);
    if (!aloft && map.press(stamp, time)) marked_.push_back(rangeOf(stamp));
}

void Markers::sweep(Marker& marker, const Pose& pose, double rolled, double time, MarkMap& map) {
    const Pose from = *marker.last;
    const double moved = glm::distance(from.position, pose.position), spun = std::abs(rolled - marker.rolled);
    const double turned = glm::distance(from.rotation * Vec3(0, 1, 0), pose.rotation * Vec3(0, 1, 0));
    const double swing = turned * glm::length(marker.stamp.half);
    const double pieces = std::max(moved / std::min(marker.stamp.half.x, 0.4), swing / 0.06);
    const int count = moved > kLongestMove ? 1 : std::max(1, static_cast<int>(std::ceil(pieces)));
    for (int k = 1; k <= count; ++k) {
        const double share = static_cast<double>(k) / count;
        moveTo(marker,
               {glm::mix(from.position, pose.position, share), glm::slerp(from.rotation, pose.rotation, share)});
        Stamp stamp = marker.stamp;
        if (spun > kLeastMove && moved < (1 - kSpinning) * spun) stamp.pattern = kSkidPattern;
        press(stamp, time, map);
    }
}

std::vector<SampleRange> Markers::follow(const Readings& readings, std::span<const SampleRange> changed, MarkMap& map) {
    const double time = readings.time();
    for (const SampleRange& range : changed) map.follow(range, time);
    const bool rewound = std::exchange(time_, time) > time;
    for (Marker& marker : markers_) {
        if (rewound) marker.last.reset();  // nothing drove from there to here
        const std::optional<Pose> pose = poseOf(marker, readings);
        if (!pose) continue;
        const double rolled = rolledBy(marker, readings);
        if (marker.last) {
            const Vec3 corner(marker.stamp.half, 0);
            const double moved = std::max(glm::distance(marker.last->toParent(corner), pose->toParent(corner)),
                                          glm::distance(marker.last->toParent(-corner), pose->toParent(-corner)));
            if (moved < kLeastMove && std::abs(rolled - marker.rolled) < 5 * kLeastMove) {
                // What stands keeps its print as the ground gives way beneath it.
                const SampleRange under = rangeOf(marker.stamp);
                if (std::any_of(changed.begin(), changed.end(),
                                [&](const auto& range) { return overlap(range, under); }))
                    press(marker.stamp, time, map);
                continue;
            }
            sweep(marker, *pose, rolled, time, map);
        } else {
            // A grouser starts under the idler.
            if (marker.kind == Marker::Kind::track)
                marker.stamp.phase = (rolled - marker.stamp.half.x + 0.15 * marker.radius) / marker.stamp.pitch;
            moveTo(marker, *pose);
            press(marker.stamp, time, map);
        }
        marker.last = pose;
        marker.rolled = rolled;
    }
    return std::exchange(marked_, {});
}

}  // namespace berm::render
