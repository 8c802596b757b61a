#include "physics/worksite/bulk.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "physics/machine/cab_model.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

struct Bounds {
    Vec3 low{kInfinity}, high{-kInfinity};

    void add(const Vec3& point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    Bulk::Box box(int body, const Pose& frame) const {
        return {.body = body, .pose = frame * Pose{(low + high) / 2.0}, .half = (high - low) / 2.0};
    }
};

// A boom is a long bent prism, which one box would make far too fat. So a long outline gets a plate for each edge.
void addShape(const Shape& shape, int body, std::vector<Bulk::Box>& boxes) {
    constexpr double kLong = 2.5;  // m
    Bounds bounds;
    const Vec3 size = shape.kind == Shape::Kind::box ? shape.size : Vec3(shape.size.x, shape.size.y, shape.size.x);
    for (const double side : {-0.5, 0.5}) {
        if (shape.outline.empty()) bounds.add(side * size);
        for (const Vec2& point : shape.outline) bounds.add({point.x, side * size.y, point.y});
    }
    if (shape.outline.empty() || size.y > 1 || glm::length(bounds.high - bounds.low) < kLong) {
        boxes.push_back(bounds.box(body, shape.pose));
        return;
    }
    for (std::size_t k = 0; k < shape.outline.size(); ++k) {
        const Vec2 &from = shape.outline[k], &to = shape.outline[(k + 1) % shape.outline.size()];
        const Vec2 middle = (from + to) / 2.0;
        const Pose plate{{middle.x, 0, middle.y},
                         glm::angleAxis(-std::atan2(to.y - from.y, to.x - from.x), Vec3(0, 1, 0))};
        boxes.push_back(
            {.body = body, .pose = shape.pose * plate, .half = {glm::distance(from, to) / 2, size.y / 2, 0}});
    }
}

void addRunningGear(const MachineModel& machine, std::vector<Bulk::Box>& boxes) {
    for (const Track& track : machine.tracks) {
        const BodyModel& sprocket = machine.bodies[track.sprocket];
        boxes.push_back({.body = sprocket.parent,
                         .pose = {sprocket.pivot + Vec3(track.length / 2, 0, 0)},
                         .half = {track.length / 2 + track.radius, track.width / 2, track.radius}});
    }
    for (const Tyre& tyre : machine.tyres) {
        const BodyModel& wheel = machine.bodies[tyre.wheel];
        boxes.push_back(
            {.body = wheel.parent, .pose = {wheel.pivot}, .half = {tyre.radius, tyre.width / 2, tyre.radius}});
    }
}

Bulk::Box toolBox(const MountedTool& tool) {
    Bounds bounds;
    for (const Vec2& point : tool.shape.profile) {
        for (const double side : {-0.5, 0.5}) bounds.add({-point.x, side * tool.shape.width, point.y});
    }
    Bulk::Box box = bounds.box(tool.body, tool.frame);
    box.tool = true;
    return box;
}

Bulk::Box cabBox(const MachineModel& machine) {
    const CabShell shell = machine.cab && machine.cab->shell ? *machine.cab->shell : CabShell();
    Bounds bounds;
    bounds.add({shell.back, -shell.width / 2, machine.cab ? machine.cab->floor : CabModel().floor});
    bounds.add({shell.front, shell.width / 2, shell.roof});
    return bounds.box(machine.cabPart, {machine.eye});
}

// The least of a function that falls and then rises from 0 to 1, as the distance from a convex thing along a line does.
template <class Function>
double leastOf(const Function& at) {
    double low = 0, high = 1;
    for (int round = 0; round < 22; ++round) {
        const double third = (high - low) / 3;
        if (at(low + third) < at(high - third)) {
            high -= third;
        } else {
            low += third;
        }
    }
    return at((low + high) / 2);
}

double outside(const Vec3& point, const Vec3& half) {
    return glm::length(glm::max(glm::abs(point) - half, Vec3(0)));
}

}  // namespace

std::array<Vec3, 8> Bulk::Box::corners(const MachineReading& reading) const {
    const Pose frame = at(reading);
    std::array<Vec3, 8> all{};
    for (int k = 0; k < 8; ++k) all[k] = frame.toParent(half * Vec3(2 * glm::ivec3(k % 2, k / 2 % 2, k / 4) - 1));
    return all;
}

double Bulk::Box::distance(const MachineReading& reading, const Vec3& point) const {
    return outside(at(reading).toLocal(point), half);
}

Bulk::Bulk(const MachineModel& machine) : cab_(cabBox(machine)) {
    for (std::size_t body = 0; body < std::min(machine.bodies.size(), machine.parts.size()); ++body) {
        for (const Shape& shape : machine.parts[body].shapes) {
            if (shape.solid) addShape(shape, static_cast<int>(body), boxes_);
        }
    }
    addRunningGear(machine, boxes_);
    for (const MountedTool& tool : machine.tools) boxes_.push_back(toolBox(tool));
    if (machine.bed) {
        const Vec3 half = machine.bed->shape.size / 2.0;
        boxes_.push_back(
            {.body = machine.bed->body, .pose = machine.bed->frame * Pose{{half.x, 0, half.z}}, .half = half});
    }
    boxes_.push_back(cab_);

    // To the middle of each box's back, since a counterweight's corners are cut off.
    for (const Box& box : boxes_) {
        if (box.body != machine.swingBody) continue;
        const Vec3 reach = glm::abs(box.pose.rotation * box.half);
        tailRadius_ = std::max(tailRadius_, reach.x - box.pose.position.x);
    }
}

double Bulk::distance(const MachineReading& reading, const Vec3& point) const {
    double least = kInfinity;
    for (const Box& box : boxes_) least = std::min(least, box.distance(reading, point));
    return least;
}

double Bulk::distance(const MachineReading& reading, const OverheadLine& line) const {
    const Vec2 along(line.to - line.from);
    const double length = glm::length(along);
    double least = kInfinity;
    for (const Box& box : boxes_) {
        const Pose frame = box.at(reading);
        const double radius = glm::length(box.half);
        const double abreast = glm::dot(Vec2(frame.position - line.from), along) / square(length);
        const double near = glm::distance(frame.position, line.wire(0, std::clamp(abreast, 0.0, 1.0)));
        if (0.9 * near - radius - OverheadLine::kSpacing > least) continue;
        const double first = std::clamp(abreast - (radius + 0.5 * near) / length, 0.0, 1.0);
        const double last = std::clamp(abreast + (radius + 0.5 * near) / length, 0.0, 1.0);
        for (const int wire : {-1, 0, 1}) {
            least =
                std::min(least, leastOf([&](double share) {
                             return outside(frame.toLocal(line.wire(wire, std::lerp(first, last, share))), box.half);
                         }));
        }
    }
    return least;
}

double clearance(const ToolShape& tool, const Pose& pose, const Service& service) {
    const auto fromTool = [&](const Vec3& point, std::size_t plate) {
        const Vec2 side(-point.x, point.z), &from = tool.profile[plate], along = tool.profile[plate + 1] - from;
        const double share = glm::dot(side - from, along) / std::max(glm::dot(along, along), 1e-18);
        const double inSideView = glm::distance(side, from + std::clamp(share, 0.0, 1.0) * along);
        return std::sqrt(square(inSideView) + square(std::max(std::abs(point.y) - tool.width / 2, 0.0)));
    };
    double size = 0;
    for (const Vec2& point : tool.profile) size = std::max(size, glm::length(Vec3(point, tool.width / 2)));

    double least = kInfinity;
    for (std::size_t k = 0; k + 1 < service.path.size(); ++k) {
        const Vec3 from = pose.toLocal(service.path[k]), along = pose.toLocal(service.path[k + 1]) - from;
        const double length = std::max(glm::length(along), 1e-9), abreast = -glm::dot(from, along) / square(length);
        if (glm::length(from + std::clamp(abreast, 0.0, 1.0) * along) - size > least) continue;
        const Vec3 first = from + std::clamp(abreast - size / length, 0.0, 1.0) * along;
        const Vec3 last = from + std::clamp(abreast + size / length, 0.0, 1.0) * along;
        for (std::size_t plate = 0; plate + 1 < tool.profile.size(); ++plate) {
            least =
                std::min(least, leastOf([&](double share) { return fromTool(first + share * (last - first), plate); }));
        }
    }
    return least - service.diameter / 2;
}

}  // namespace berm
