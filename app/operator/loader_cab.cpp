#include "app/operator/loader_cab.hpp"

#include <algorithm>

#include "physics/machine/actuators.hpp"

namespace berm {
namespace {

constexpr double kEndOfTravel = 0.015;      // a cylinder or hinge this near its stop is left there, m or rad
constexpr double kSteerBand = radians(10);  // an error beyond this takes the whole lever

int leverNamed(const MachineModel& model, const char* name) {
    const auto found = std::find(model.levers.begin(), model.levers.end(), name);
    return found == model.levers.end() ? -1 : static_cast<int>(found - model.levers.begin());
}

const Actuator* cylinderOn(const MachineModel& model, const char* lever) {
    for (const Actuator& actuator : model.actuators) {
        if (actuator.kind == Actuator::Kind::cylinder && actuator.lever == leverNamed(model, lever)) return &actuator;
    }
    return nullptr;
}

}  // namespace

std::optional<LoaderCab> LoaderCab::of(const MachineModel& model) {
    LoaderCab cab(model);
    cab.steering_ = cylinderOn(model, "steer");
    cab.lift_ = cylinderOn(model, "lift");
    cab.tilt_ = cylinderOn(model, "tilt");
    cab.drive_ = leverNamed(model, "drive");
    cab.brake_ = leverNamed(model, "brake");
    if (!cab.steering_ || !cab.lift_ || !cab.tilt_ || cab.drive_ < 0 || cab.brake_ < 0) return std::nullopt;
    if (model.tyres.empty() || model.tools.empty() || !model.tools[0].shape.sides) return std::nullopt;

    cab.linkage_.assemble();
    const double hitch = cab.linkage_.frame(cab.steering_->joint).position.x;
    for (const Tyre& tyre : model.tyres) {
        cab.halfBase_ = std::max(cab.halfBase_, std::abs(cab.linkage_.frame(tyre.wheel).position.x - hitch));
        cab.tyre_ = std::max(cab.tyre_, tyre.radius);
    }
    return cab;
}

void LoaderCab::look(const MachineReading& machine, const ToolReading& bucket) {
    levers_ = {};
    linkage_.angles = machine.angles;
    linkage_.assemble();
    Vec2 middle(0);
    for (const Tyre& tyre : model_->tyres) middle += Vec2(machine.parts[tyre.wheel].position);
    course_ = {middle / static_cast<double>(model_->tyres.size()),
               machine.heading + machine.angles[steering_->joint] / 2};
    pin_ = machine.parts[model_->tools[0].body].position;
    speed_ = machine.speed;
    const Vec3 floor = bucket.pose.rotation * Vec3(1, 0, 0), left = bucket.pose.rotation * Vec3(0, 1, 0);
    rake_ = std::atan2(-floor.z, glm::dot(floor, glm::cross(left, Vec3(0, 0, 1))));
}

double LoaderCab::tightest() const {
    return std::tan(steering_->mostAngle / 2) / halfBase_;
}

// The throttle follows the error in speed and its sum, so it needs to know nothing of the drive.
void LoaderCab::travel(double speed) {
    const double way = speed < 0 ? -1 : 1, error = way * (speed - speed_);
    if (speed == 0 || way * speed_ < -0.3) {
        effort_ = 0.3;
        levers_[brake_] = 0.5;
    } else if (error < -0.2) {
        levers_[brake_] = std::min(-0.6 * error, 0.5);
    } else {
        effort_ = std::clamp(effort_ + 0.8 * error * kStep, 0.1, 1.0);
        levers_[drive_] = way * std::clamp(effort_ + 0.6 * error, 0.08, 1.0);
    }
}

void LoaderCab::push(double throttle) {
    levers_[drive_] = throttle;
}

void LoaderCab::steer(double curvature) {
    const double wanted = 2 * std::atan(std::clamp(curvature, -tightest(), tightest()) * halfBase_);
    move(*steering_, (wanted - linkage_.angles[steering_->joint]) / kSteerBand);
}

void LoaderCab::lift(double share) {
    move(*lift_, share);
}

void LoaderCab::tilt(double share) {
    move(*tilt_, share);
}

// A positive lever turns each of the three hinges the positive way.
double LoaderCab::travelLeft(const Actuator& actuator, double way) const {
    const BodyModel& body = model_->bodies[actuator.joint];
    const double angle = linkage_.angles[actuator.joint];
    const double out = linkage_.length(actuator.cylinder) - actuator.cylinder.closed;
    return std::min(way > 0 ? body.mostAngle - angle : angle - body.leastAngle,
                    way * actuator.sense > 0 ? actuator.cylinder.stroke - out : out) -
           kEndOfTravel;
}

void LoaderCab::move(const Actuator& actuator, double share) {
    if (std::abs(share) < 0.02 || travelLeft(actuator, share) <= 0) return;
    const double extending = actuator.sense * share;
    levers_[actuator.lever] =
        leverFor(actuator, extending * (extending > 0 ? actuator.speed.forward : actuator.speed.back));
}

}  // namespace berm
