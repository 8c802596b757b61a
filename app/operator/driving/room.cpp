#include "app/operator/driving/room.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "app/training/in_plan.hpp"
#include "physics/machine/linkage.hpp"
#include "physics/world/prop_shape.hpp"

namespace berm {
namespace {

constexpr double kClearance = 0.7;                             // from things and the rim, m
constexpr double kHeadroom = 0.2;                              // m
constexpr double kRolledOver = 0.3;                            // the height of a stone that is no obstacle, m
constexpr double kVerge = 0.3;                                 // of sound ground beside the tyres, m
constexpr double kSteepestAlong = 0.3, kSteepestAcross = 0.2;  // gradients
constexpr double kConeRadius = 0.2, kPersonRoom = 1;           // m
constexpr double kHighestHump = 0.2;                           // m

bool carries(const World& world, std::size_t machine, const Vec3& point) {
    const std::optional<std::size_t> bed = world.model().bedOf(machine);
    if (!bed) return false;
    const Vec3 local = world.readings().beds[*bed].pose.toLocal(point), size = world.model().bed(*bed).size;
    return local.z > 0 && local.x > -0.5 && local.x < size.x + 0.5 && std::abs(local.y) < size.y / 2 + 0.5;
}

}  // namespace

DrivingRoom::DrivingRoom(const MachineModel& model, const Articulation& articulation, std::size_t machine)
    : articulation_(articulation), machine_(machine) {
    Linkage linkage(model);
    linkage.assemble();
    double frontAxle = -kInfinity;
    std::vector<Vec3> points;
    for (const Tyre& tyre : model.tyres) {
        const Vec3 centre = linkage.frame(tyre.wheel).position;
        frontAxle = std::max(frontAxle, centre.x);
        for (const double x : {-tyre.radius, tyre.radius})
            points.emplace_back(centre.x + x, std::abs(centre.y) + tyre.width / 2, centre.z);
    }
    for (int body = 0; body < std::ssize(model.bodies); ++body) {
        for (const Vec3& guard : model.bodies[body].guards) points.push_back(linkage.point({body, guard}));
    }
    if (!model.tools.empty()) points.push_back(linkage.tool().toParent({0, model.tools[0].shape.width / 2, 0}));
    if (const auto& bed = model.bed) {
        points.push_back(
            linkage.point({bed->body, bed->frame.toParent({0, bed->shape.size.y / 2, bed->shape.size.z})}));
    }
    for (const Vec3& point : points) {
        const double x = point.x - (frontAxle - articulation.front);
        nose_ = std::max(nose_, x);
        tail_ = std::max(tail_, -x);
        halfWidth_ = std::max(halfWidth_, std::abs(point.y));
        double& height = x > 0 ? frontHeight_ : rearHeight_;
        height = std::max(height, point.z + kHeadroom);
    }
}

// A row of discs along its longer level side. `ground` is the height under it.
void DrivingRoom::addBox(const Pose& centre, const Vec3& size, double ground) {
    const int longer = size.x >= size.y ? 0 : 1;
    const double breadth = std::max(size[1 - longer], 0.6);
    const int count = static_cast<int>(std::ceil(1.5 * size[longer] / breadth));
    for (int k = 0; k < count; ++k) {
        Vec3 along(0);
        along[longer] = count == 1 ? 0 : std::max(size[longer] - 0.7 * breadth, 0.0) * (k / (count - 1.0) - 0.5);
        const Vec3 point = centre.toParent(along);
        discs_.push_back({Vec2(point), 0.55 * breadth, point.z - size.z / 2 - ground});
    }
}

void DrivingRoom::look(const World& world) {
    const Model& model = world.model();
    const Readings& now = world.readings();
    extent_ = model.site->extent();
    discs_.clear();
    if (shunned_) discs_.push_back({*shunned_, 0});
    for (std::size_t k = 0; k < model.machines.size(); ++k) {
        if (k == machine_) continue;
        const MachineModel& other = *model.machines[k].model;
        const std::vector<Pose>& parts = now.machines[k].parts;
        for (std::size_t body = 0; body < other.bodies.size(); ++body) {
            const Pose centre = parts[body] * Pose{other.bodies[body].centre};
            const double ground = world.groundHeight(Vec2(centre.position));
            addBox(centre, other.bodies[body].size, ground);
            for (const Vec3& guard : other.bodies[body].guards) {
                const Vec3 point = parts[body].toParent(guard);
                discs_.push_back({Vec2(point), 0, point.z - ground});
            }
        }
        for (const Track& track : other.tracks) {
            const BodyModel& sprocket = other.bodies[track.sprocket];
            addBox(parts[sprocket.parent] * Pose{sprocket.pivot + Vec3(track.length / 2, 0, 0)},
                   {track.length + 2 * track.radius, track.width, 0}, kInfinity);
        }
    }
    for (std::size_t k = 0; k < now.blocks.size(); ++k) addBox(now.blocks[k], model.blocks[k].size, kInfinity);
    for (std::size_t k = 0; k < now.props.size(); ++k) {
        const PropReading& prop = now.props[k];
        if (prop.cover < -kRolledOver && !carries(world, machine_, prop.pose.position))
            addBox(prop.pose, model.props[k].shape->size(), kInfinity);
    }
    for (const auto* standing : {&now.worksite.cones, &now.worksite.stakes}) {
        for (const StandingReading& one : *standing) {
            if (!one.knocked) discs_.push_back({Vec2(one.pose.position), kConeRadius});
        }
    }
    for (const PersonReading& person : now.worksite.people) {
        if (person.present) discs_.push_back({Vec2(person.position), kPersonRoom});
    }
}

double DrivingRoom::crowding(const Berth& berth) const {
    const Vec2 hitch = articulation_.hitch(berth);
    double least = kClearance;
    for (const auto& [way, length, height] : {std::tuple(facing(berth.heading + berth.bend), nose_, frontHeight_),
                                              std::tuple(-facing(berth.heading), tail_, rearHeight_)}) {
        const Vec2 end = hitch + length * way, side = halfWidth_ * Vec2(-way.y, way.x);
        for (const Vec2& corner : {end + side, end - side, hitch + side, hitch - side})
            least = std::min({least, corner.x, corner.y, extent_.x - corner.x, extent_.y - corner.y});
        for (const Disc& disc : discs_) {
            if (disc.underside > height) continue;
            const Vec2 from = disc.centre - (hitch + end) / 2.0;
            const Vec2 out(std::abs(glm::dot(from, way)) - length / 2,
                           std::abs(way.x * from.y - way.y * from.x) - halfWidth_);
            const double most = std::max(out.x, out.y);
            if (most - disc.radius < least)
                least = std::min(least, (std::min(out.x, out.y) > 0 ? glm::length(out) : most) - disc.radius);
        }
    }
    return kClearance - least;
}

// From the heights at both sides and in the middle, at five stations from its tail to its nose.
double DrivingRoom::roughness(const World& world, const Berth& berth) const {
    const Vec2 hitch = articulation_.hitch(berth);
    const std::array stations{-tail_, -articulation_.rear, -articulation_.rear / 3, articulation_.front, nose_};
    const double reach = halfWidth_ + kVerge;
    double worst = 0;
    Vec3 last(0), lastSlope(0);
    for (std::size_t k = 0; k < stations.size(); ++k) {
        const Vec2 way = facing(berth.heading + (stations[k] > 0 ? berth.bend : 0));
        const Vec2 middle = hitch + stations[k] * way, side = reach * Vec2(-way.y, way.x);
        const Vec3 heights(world.groundHeight(middle + side), world.groundHeight(middle),
                           world.groundHeight(middle - side));
        worst = std::max({worst, std::abs(heights.x - heights.z) - 2 * reach * kSteepestAcross,
                          std::abs(heights.y - (heights.x + heights.z) / 2) - kHighestHump});
        if (k > 0) {
            const double run = std::max(stations[k] - stations[k - 1], 0.1);
            const Vec3 slope = (heights - last) / run;
            worst = std::max(worst, (std::abs(slope.y) - kSteepestAlong) * run);
            for (int line = 0; line < 3 && k > 1; ++line)
                worst = std::max(worst, std::abs(slope[line] - lastSlope[line]) * run / 2 - kHighestHump);
            lastSlope = slope;
        }
        last = heights;
    }
    return worst;
}

double DrivingRoom::intrusion(const World& world, const Berth& berth) const {
    return std::max(crowding(berth), roughness(world, berth) / boldness_);
}

}  // namespace berm
