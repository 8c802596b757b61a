#include "app/operator/excavator/arm.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "physics/machine/actuators.hpp"

namespace berm {
namespace {

constexpr double kStopRate = 5;        // a joint nears its end stop no faster than this times the angle left, 1/s
constexpr double kSwingBraking = 0.7;  // the share of the swing's torque that is counted on to stop it
constexpr double kSwingLag = 0.25;     // s

Vec2 perpendicular(const Vec2& v) {
    return {-v.y, v.x};
}

}  // namespace

std::optional<Arm> Arm::of(const MachineModel& model) {
    if (model.tools.empty()) return std::nullopt;
    constexpr std::array<std::string_view, kFunctions> kNames{"boom",  "stick",      "bucket",
                                                              "swing", "track_left", "track_right"};
    std::array<int, kFunctions> actuators{};
    for (int function = 0; function < kFunctions; ++function) {
        const auto found = std::find_if(model.actuators.begin(), model.actuators.end(),
                                        [&](const Actuator& a) { return model.levers[a.lever] == kNames[function]; });
        if (found == model.actuators.end()) return std::nullopt;
        if (function <= kBucket && model.bodies[found->joint].axis != Vec3(0, -1, 0)) return std::nullopt;
        actuators[function] = static_cast<int>(found - model.actuators.begin());
    }
    return Arm(model, actuators);
}

Arm::Arm(const MachineModel& model, const std::array<int, kFunctions>& actuators)
    : model_(&model), actuators_(actuators), linkage_(model) {
    Linkage stretched(model);
    for (const int function : {kStick, kBucket}) {
        stretched.angles[actuator(function).joint] = std::min(actuator(function).mostAngle, 0.0);
    }
    stretched.assemble();
    const Vec3 foot = stretched.frame(actuator(kBoom).joint).position;
    longestReach_ = foot.x + glm::distance(foot, stretched.tool().position);
}

void Arm::look(const MachineReading& machine, const ToolReading& tool) {
    levers_ = {};
    const int swing = actuator(kSwing).joint;
    // The first look sees a rate that is wrong for one step, while the valve has hardly moved.
    swingRate_ = (machine.angles[swing] - linkage_.angles[swing]) / kStep;
    linkage_.angles = machine.angles;

    const Vec3 facing = machine.parts[swing].rotation * Vec3(1, 0, 0);
    axis_ = Vec2(machine.position);
    bearing_ = std::atan2(facing.y, facing.x);
    const auto inPlane = [&](const Vec3& point) {
        return Vec2(glm::dot(Vec2(point) - axis_, Vec2(std::cos(bearing_), std::sin(bearing_))), point.z);
    };

    const Vec3 plate = model_->tools[0].frame.rotation * Vec3(1, 0, 0);
    rake_ = std::atan2(-plate.z, -plate.x) + std::asin(std::clamp(facing.z, -1.0, 1.0));
    strain_ = 0;
    for (const int function : {kBoom, kStick, kBucket}) {
        pins_[function] = inPlane(machine.parts[actuator(function).joint].position);
        rake_ += machine.angles[actuator(function).joint];
        strain_ = std::max(strain_, std::abs(machine.strains[actuators_[function]]));
    }
    pins_[3] = inPlane(tool.pose.position);

    lowest_ = kInfinity;
    for (const Vec2& corner : model_->tools[0].shape.profile)
        lowest_ = std::min(lowest_, tool.pose.toParent({-corner.x, 0, corner.y}).z);

    swingInertia_ = tool.load * square(wrist().x);
    for (std::size_t k = swing; k < model_->bodies.size(); ++k) {
        const BodyModel& body = model_->bodies[k];
        const double radius = inPlane(machine.parts[k].toParent(body.centre)).x;
        swingInertia_ += body.mass * (square(radius) + (square(body.size.x) + square(body.size.y)) / 12);
    }
}

bool Arm::boomAtTop() const {
    return linkage_.angles[actuator(kBoom).joint] > actuator(kBoom).mostAngle - stopMargin_ - radians(2);
}

double Arm::possibleRake(double rake) const {
    const Actuator& bucket = actuator(kBucket);
    const double straight = rake_ - linkage_.angles[bucket.joint];
    return std::clamp(rake, straight + bucket.leastAngle + stopMargin_, straight + bucket.mostAngle - stopMargin_);
}

Vec2 Arm::inReach(const Vec2& wrist) const {
    const double boom = glm::distance(pins_[kBoom], pins_[kStick]),
                 stick = glm::distance(pins_[kStick], pins_[kBucket]);
    const double bend = std::min(actuator(kStick).mostAngle, 0.0) - radians(4);
    const double longest = std::sqrt(square(boom) + square(stick) + 2 * boom * stick * std::cos(bend));
    const Vec2 out = wrist - pins_[kBoom];
    return pins_[kBoom] + out * (longest / std::max(glm::length(out), longest));
}

Vec2 Arm::tipAt(double rake) const {
    const Vec2 tip = edge() - wrist();
    return std::cos(rake - rake_) * tip + std::sin(rake - rake_) * perpendicular(tip);
}

void Arm::set(int function, double speed) {
    levers_[actuator(function).lever] = leverFor(actuator(function), speed);
}

void Arm::moveWrist(const Vec2& velocity, double rakeRate) {
    // velocity = boomRate * perpendicular(wrist - foot) + stickRate * perpendicular(wrist - elbow), by Cramer's rule.
    const Vec2 fromFoot = wrist() - pins_[kBoom], fromElbow = wrist() - pins_[kStick];
    const double determinant = std::min(glm::dot(perpendicular(fromFoot), fromElbow), -1e-3);
    std::array<double, 3> rates{glm::dot(velocity, fromElbow) / determinant,
                                -glm::dot(velocity, fromFoot) / determinant, 0};

    std::array<double, 3> speeds{};
    double excess = 1;
    for (const int function : {kBoom, kStick, kBucket}) {
        const Actuator& cylinder = actuator(function);
        const double angle = linkage_.angles[cylinder.joint];
        if (function == kBucket) rates[kBucket] = rakeRate - rates[kBoom] - rates[kStick];
        rates[function] = std::clamp(rates[function], kStopRate * (cylinder.leastAngle + stopMargin_ - angle),
                                     kStopRate * (cylinder.mostAngle - stopMargin_ - angle));
        speeds[function] = rates[function] * linkage_.leverage(cylinder);
        excess = std::max({excess, speeds[function] / cylinder.speed.forward, -speeds[function] / cylinder.speed.back});
    }
    for (const int function : {kBoom, kStick, kBucket}) set(function, speeds[function] / excess);
}

void Arm::moveEdge(const Vec2& velocity, double rakeRate) {
    moveWrist(velocity - rakeRate * perpendicular(edge() - wrist()), rakeRate);
}

// The fastest rate w from which it stops in time: angle = w lag + w^2 / (2 braking).
void Arm::swingBy(double angle) {
    const double braking = kSwingBraking * actuator(kSwing).force.back / swingInertia_;
    const double rate = braking * (std::sqrt(square(kSwingLag) + 2 * std::abs(angle) / braking) - kSwingLag);
    set(kSwing, std::copysign(rate, angle));
}

void Arm::drive(double left, double right) {
    set(kLeftTrack, left * actuator(kLeftTrack).speed.forward);
    set(kRightTrack, right * actuator(kRightTrack).speed.forward);
}

}  // namespace berm
