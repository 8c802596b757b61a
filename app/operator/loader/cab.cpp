#include "app/operator/loader/cab.hpp"

#include <algorithm>

#include "app/operator/machine_sense.hpp"
#include "physics/machine/actuators.hpp"

namespace berm {
namespace {

constexpr double kEndOfTravel = 0.015;  // a cylinder or hinge this near its stop is left there, m or rad
constexpr double kEasedTurn = radians(25), kEasedStroke = 0.1;  // the last of the travel, over which it is slowed
constexpr double kEasedShare = 0.25;                            // of full speed, at the stop
constexpr double kShortOfLock = radians(3.5);

const Actuator* cylinderOn(const MachineModel& model, const char* lever) {
    for (const Actuator& actuator : model.actuators) {
        if (actuator.kind == Actuator::Kind::cylinder && actuator.lever == leverNamed(model, lever)) return &actuator;
    }
    return nullptr;
}

}  // namespace

std::optional<LoaderCab> LoaderCab::of(const MachineModel& model) {
    std::optional<Driving> driving = Driving::of(model);
    if (!driving || model.tools.empty() || !model.tools[0].shape.sides) return std::nullopt;
    LoaderCab cab(model, std::move(*driving));
    cab.lift_ = cylinderOn(model, "lift");
    cab.tilt_ = cylinderOn(model, "tilt");
    if (cab.lift_ == nullptr || cab.tilt_ == nullptr) return std::nullopt;
    return cab;
}

void LoaderCab::look(const MachineReading& machine, const ToolReading& bucket) {
    machine_ = &machine;
    levers_ = {};
    steeringLeft_ = 0;
    linkage_.angles = machine.angles;
    linkage_.assemble();
    const Berth berth = driving_.berth(machine);
    course_ = {(berth.axle + driving_.articulation().leadingAxle(berth, Way::ahead)) / 2.0,
               berth.heading + berth.bend / 2};
    const Vec3 floor = bucket.pose.rotation * Vec3(1, 0, 0), left = bucket.pose.rotation * Vec3(0, 1, 0);
    rake_ = std::atan2(-floor.z, glm::dot(floor, glm::cross(left, Vec3(0, 0, 1))));
}

double LoaderCab::tightest() const {
    return std::tan(driving_.articulation().mostBend / 2) / halfBase();
}

void LoaderCab::travel(double speed) {
    const double share = std::clamp(1.2 - steeringLeft_ / driving_.bendRate(), 0.25, 1.0);
    driving_.travel(*machine_, share * speed, levers_, switches_);
}

void LoaderCab::push(double throttle) {
    levers_[leverNamed(*model_, "drive")] = throttle;
    switches_.gear = 1;
}

void LoaderCab::steer(double curvature) {
    bendTo(2 * std::atan(std::clamp(curvature, -tightest(), tightest()) * halfBase()));
}

void LoaderCab::bendTo(double bend) {
    const double most = driving_.articulation().mostBend - kShortOfLock;
    if (easing_) bend = std::clamp(bend, -most, most);
    steeringLeft_ = std::abs(bend - driving_.berth(*machine_).bend);
    driving_.steer(*machine_, bend, levers_);
}

void LoaderCab::lift(double share) {
    move(*lift_, share);
}

void LoaderCab::tilt(double share) {
    move(*tilt_, share);
}

// A positive lever turns each of the two hinges the positive way.
double LoaderCab::turnLeft(const Actuator& actuator, double way) const {
    const BodyModel& body = model_->bodies[actuator.joint];
    const double angle = linkage_.angles[actuator.joint];
    return way > 0 ? body.mostAngle - angle : angle - body.leastAngle;
}

double LoaderCab::strokeLeft(const Actuator& actuator, double way) const {
    const double out = linkage_.length(actuator.cylinder) - actuator.cylinder.closed;
    return way * actuator.sense > 0 ? actuator.cylinder.stroke - out : out;
}

double LoaderCab::travelLeft(const Actuator& actuator, double way) const {
    return std::min(turnLeft(actuator, way), strokeLeft(actuator, way)) - kEndOfTravel;
}

void LoaderCab::move(const Actuator& actuator, double share) {
    if (std::abs(share) < 0.02 || travelLeft(actuator, share) <= 0) return;
    if (easing_) {
        const double room =
            std::min(turnLeft(actuator, share) / kEasedTurn, strokeLeft(actuator, share) / kEasedStroke);
        share = std::copysign(std::min(std::abs(share), std::max(room, kEasedShare)), share);
    }
    const double extending = actuator.sense * share;
    levers_[actuator.lever] =
        leverFor(actuator, extending * (extending > 0 ? actuator.speed.forward : actuator.speed.back));
}

}  // namespace berm
