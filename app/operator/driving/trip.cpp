#include "app/operator/driving/trip.hpp"
#include "app/training/in_plan.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr double kFastest = 6, kFastestBack = 2, kCreep = 0.3;  // m/s
constexpr double kCornering = 1;                                // m/s^2
constexpr double kAim = 4.5;                                    // m
constexpr double kSteeringLag = 0.3;                            // s
constexpr double kBrakingLag = 0.6;                             // s
constexpr double kFarOff = 1.2;                                 // m
constexpr double kThere = 0.1;                                  // m
constexpr double kHeldUp = 5, kStuck = 10;                      // s
constexpr double kStandOff = 1;                                 // m

}  // namespace

Trip::Trip(const Driving& driving, const Berth& start, const Berth& goal)
    : driving_(&driving), search_(std::in_place, driving.articulation(), start, goal) {}

Trip::Trip(const Driving& driving, Route route) : driving_(&driving), route_(std::move(route)), smart_(true) {
    startLeg(0);
}

void Trip::startLeg(std::size_t first) {
    place_ = headway_ = static_cast<double>(first);
    stalled_ = 0;
    legEnd_ = first;
    while (legEnd_ + 1 < route_.size() && route_[legEnd_ + 1].way == route_[first].way) ++legEnd_;
}

// Beyond the leg's end, it is as if the machine went on with the same bend.
Berth Trip::plannedAt(double place) const {
    const std::size_t point = std::min(static_cast<std::size_t>(place), legEnd_);
    const Berth& from = route_[point].berth;
    const double beyond = place - static_cast<double>(point);
    if (point == legEnd_)
        return driving_->articulation().rolled(from, signOf(route_[point].way) * beyond * kRouteSpacing, from.bend);
    const Berth& to = route_[point + 1].berth;
    return {glm::mix(from.axle, to.axle, beyond), glm::mix(from.heading, to.heading, beyond),
            glm::mix(from.bend, to.bend, beyond)};
}

// Moves place_ on to where the machine is, and returns what is left of the leg, m.
double Trip::follow(const Berth& berth) {
    const Berth planned = plannedAt(place_);
    const double gained = signOf(route_[legEnd_].way) * glm::dot(berth.axle - planned.axle, facing(planned.heading));
    place_ += std::max(gained, 0.0) / kRouteSpacing;
    return (static_cast<double>(legEnd_) - place_) * kRouteSpacing;
}

// The planned bend, and as much more as it takes to aim where the plan does.
double Trip::bendFor(const Berth& berth, double speed) const {
    Articulation joint = driving_->articulation();
    joint.mostBend = kPi / 2;
    const Way way = route_[legEnd_].way;
    const Berth planned = plannedAt(place_);
    const double heading = planned.heading + (way == Way::ahead ? planned.bend : 0);
    const Vec2 aim = joint.leadingAxle(planned, way) + signOf(way) * std::max(kAim, 1.3 * speed) * facing(heading);
    return plannedAt(place_ + kSteeringLag * speed / kRouteSpacing).bend + joint.bendToward(berth, aim, way);
}

// From which it can slow for each curve, and leave the steering the time for each change of bend.
double Trip::safeSpeed() const {
    const Articulation& joint = driving_->articulation();
    double speed = route_[legEnd_].way == Way::ahead ? kFastest : kFastestBack;
    for (auto point = static_cast<std::size_t>(place_); point < legEnd_; ++point) {
        const double slowing = stoppingSpeed((static_cast<double>(point) - place_) * kRouteSpacing);
        if (slowing > speed) break;
        const double bend = route_[point].berth.bend, change = std::abs(route_[point + 1].berth.bend - bend);
        const double there = std::min(std::sqrt(kCornering * (joint.front + joint.rear) / (std::abs(bend) + 1e-3)),
                                      0.9 * driving_->bendRate() * kRouteSpacing / (change + 1e-3));
        speed = std::min(speed, std::hypot(there, slowing));
    }
    return speed;
}

// How far it can go before it crowds something, if that is near enough to matter, m.
double Trip::freeRun(const DrivingRoom& room, const Berth& berth, double speed) const {
    const double tolerated = std::max(1.6 * DrivingRoom::kTolerated, room.crowding(berth) + 0.1);
    for (int metres = 1; stoppingSpeed(metres - 2 - kStandOff) < speed + 0.5; ++metres) {
        const double place = std::min(place_ + metres / kRouteSpacing, static_cast<double>(legEnd_));
        if (room.crowding(plannedAt(place)) > tolerated) return metres - kStandOff - 1;
    }
    return kInfinity;
}

Trip::Status Trip::work(const World& world, const MachineReading& reading, DrivingRoom& room, Order& order) {
    const Berth berth = driving_->berth(reading);
    order = {0, berth.bend};
    if (search_) {
        if (!search_->think(world, room)) return Status::planning;
        route_ = search_->route();
        search_.reset();
        if (route_.empty()) return Status::failed;
        startLeg(0);
    }

    const double left = follow(berth), speed = std::abs(reading.speed);
    const Way way = route_[legEnd_].way;
    if (glm::distance(berth.axle, plannedAt(place_).axle) > kFarOff) return Status::failed;
    if (left < kThere) {
        if (speed > kCreep / 3) return Status::driving;
        if (legEnd_ + 1 == route_.size()) return Status::arrived;
        startLeg(legEnd_ + 1);
        return Status::driving;
    }

    stalled_ += kStep;
    if (place_ > headway_ + 1) headway_ = place_, stalled_ = 0;
    const double run = freeRun(room, berth, speed);
    if (run <= 0) return stalled_ > kHeldUp ? Status::failed : Status::driving;
    if (stalled_ > kStuck) {
        room.shun(driving_->articulation().leadingAxle(plannedAt(place_ + 3 / kRouteSpacing), way));
        return Status::failed;
    }

    // It waits for the steering when that is far behind.
    const double most = driving_->articulation().mostBend;
    order.bend = std::clamp(bendFor(berth, speed), -most, most);
    const double lag = std::abs(order.bend - berth.bend);
    const double toStop = smart_ && !onLastLeg() ? 2.5 * left : left - 0.2;
    const double wanted =
        std::min({safeSpeed(), stoppingSpeed(std::min(toStop, run) - kBrakingLag * speed), radians(25) / (lag + 1e-3)});
    order.speed =
        lag > radians(12) && speed < kCreep && stalled_ < kHeldUp ? 0 : signOf(way) * std::max(wanted, kCreep);
    return Status::driving;
}

}  // namespace berm
