#include "app/operator/driving/driving.hpp"

#include <algorithm>
#include <cmath>

#include "app/operator/machine_sense.hpp"
#include "app/training/in_plan.hpp"
#include "physics/machine/linkage.hpp"

namespace berm {
namespace {

constexpr double kNearestAim = 4.5, kFarthestAim = 8;  // m
constexpr double kFinalRun = 10;                       // it aims to be on a line this far before the goal, m
constexpr double kFullLever = radians(7), kNearEnough = radians(0.3);
constexpr double kLeverDeadBand = 0.08;
constexpr double kGentleBraking = 0.8;  // m/s^2
constexpr double kStanding = 0.05;      // m/s

bool carries(const MachineModel& model, int carrier, int body) {
    while (body > carrier) body = model.bodies[body].parent;
    return body == carrier;
}

double headingOf(const Pose& pose) {
    const Vec3 ahead = pose.rotation * Vec3(1, 0, 0);
    return std::atan2(ahead.y, ahead.x);
}

}  // namespace

Vec2 Articulation::leadingAxle(const Berth& berth, Way way) const {
    return way == Way::back ? berth.axle : hitch(berth) + front * facing(berth.heading + berth.bend);
}

Berth Articulation::rolled(const Berth& berth, double distance, double bend) const {
    const double mean = (berth.bend + bend) / 2;
    const double turn = (distance * std::sin(mean) - front * (bend - berth.bend)) / (rear * std::cos(mean) + front);
    return {berth.axle + distance * facing(berth.heading + turn / 2), berth.heading + turn, bend};
}

double Articulation::bendToward(const Berth& berth, const Vec2& aim, Way way) const {
    const bool ahead = way == Way::ahead;
    const Vec2 line = aim - leadingAxle(berth, way), nose = facing(berth.heading + (ahead ? berth.bend : 0));
    const double distance = std::max(glm::length(line), 0.1), left = (nose.x * line.y - nose.y * line.x) / distance;
    if (signOf(way) * glm::dot(line, nose) < 0) return std::copysign(mostBend, left);

    // The leading axle's path has the curvature sin(bend) / (leading cos(bend) + trailing).
    const double curvature = 2 * left / std::min(distance, kFarthestAim);
    const double leading = curvature * (ahead ? front : rear), trailing = curvature * (ahead ? rear : front);
    const double bend = std::atan(leading) + std::asin(std::clamp(trailing / std::hypot(1, leading), -1.0, 1.0));
    return std::clamp(bend, -mostBend, mostBend);
}

double Articulation::bendOnto(const Berth& berth, const Berth& goal, Way way) const {
    const Vec2 along = signOf(way) * facing(goal.heading);
    const double left = glm::dot(goal.axle - leadingAxle(berth, way), along);
    return bendToward(berth, goal.axle + (std::max(kNearestAim, 0.6 * (left - kFinalRun)) - left) * along, way);
}

std::optional<Driving> Driving::of(const MachineModel& model) {
    Driving driving(model);
    driving.driveLever_ = leverNamed(model, "drive");
    driving.steerLever_ = leverNamed(model, "steer");
    driving.brakeLever_ = leverNamed(model, "brake");
    if (std::min({driving.driveLever_, driving.steerLever_, driving.brakeLever_}) < 0) return std::nullopt;
    if (!model.powertrain.drive || !driving.findHitch()) return std::nullopt;
    return driving;
}

bool Driving::findHitch() {
    const MachineModel& model = *model_;
    const auto ram = std::find_if(model.actuators.begin(), model.actuators.end(),
                                  [&](const Actuator& actuator) { return actuator.lever == steerLever_; });
    if (ram == model.actuators.end()) return false;
    Linkage linkage(model);
    linkage.angles[ram->joint] = 0;
    linkage.assemble();

    std::vector<int> wheels[2];  // on the hinge's parent, and beyond the hinge
    double reach[2] = {0, 0};
    for (const Tyre& tyre : model.tyres) {
        const int half = carries(model, ram->joint, tyre.wheel) ? 1 : 0;
        wheels[half].push_back(tyre.wheel);
        reach[half] += linkage.frame(tyre.wheel).position.x - linkage.frame(ram->joint).position.x;
    }
    if (!(reach[0] * reach[1] < 0)) return false;
    const int rear = reach[0] < 0 ? 0 : 1, parent = model.bodies[ram->joint].parent;
    const auto mean = [&](int half) { return std::abs(reach[half]) / static_cast<double>(wheels[half].size()); };
    articulation_ = {mean(1 - rear), mean(rear), std::min({-ram->leastAngle, ram->mostAngle, radians(60)})};
    bendRate_ = std::min(ram->speed.forward, ram->speed.back) / std::abs(linkage.leverage(*ram));
    frontBody_ = rear == 0 ? ram->joint : parent;
    rearBody_ = rear == 0 ? parent : ram->joint;
    rearWheels_ = wheels[rear];
    return articulation_.mostBend > 0;
}

Berth Driving::berth(const MachineReading& reading) const {
    Berth berth{.heading = headingOf(reading.parts[rearBody_])};
    berth.bend = std::remainder(headingOf(reading.parts[frontBody_]) - berth.heading, 2 * kPi);
    for (const int wheel : rearWheels_) berth.axle += Vec2(reading.parts[wheel].position);
    berth.axle /= static_cast<double>(rearWheels_.size());
    return berth;
}

void Driving::steer(const MachineReading& reading, double bend, Levers& levers) const {
    const double most = articulation_.mostBend - radians(1),
                 error = std::clamp(bend, -most, most) - berth(reading).bend;
    const double lever = std::min(kLeverDeadBand + std::sqrt(std::abs(error) / kFullLever) * 0.9, 1.0);
    levers[steerLever_] = std::abs(error) < kNearEnough ? 0 : std::copysign(lever, error);
}

// Changes gear if need be, and gives the speed that the gear in use reaches.
double Driving::topSpeed(double speed, double now, Switches& switches) const {
    const Drive& drive = *model_->powertrain.drive;
    const std::vector<double>& tops = speed > 0 ? drive.forward : drive.reverse;
    int gear = std::clamp<int>(switches.gear, 1, static_cast<int>(tops.size())) - 1;
    if (gear + 1 < std::ssize(tops) && now > 0.8 * tops[gear] && std::abs(speed) > tops[gear]) ++gear;
    if (gear > 0 && now < 0.6 * tops[gear - 1]) --gear;
    switches.gear = gear + 1;
    return tops[gear];
}

void Driving::travel(const MachineReading& reading, double speed, Levers& levers, Switches& switches) {
    const double way = speed < 0 ? -1 : 1, now = way * reading.speed, shortfall = std::abs(speed) - now;
    double& pedal = levers[driveLever_];
    double& brake = levers[brakeLever_];
    if (speed == 0 || now < -0.3) {
        pedal = trim_ = 0;
        brake = std::abs(now) > kStanding ? 0.6 : 0;
        return;
    }
    const double top = topSpeed(speed, now, switches);
    trim_ = std::clamp(trim_ + 0.3 * shortfall * kStep, 0.0, now < 0.3 ? 1 : 0.3);
    brake = std::clamp(-0.6 * (shortfall + 0.15), 0.0, 0.6);
    pedal = way * std::clamp((std::abs(speed) + shortfall) / top + trim_, 0.05, 1.0);
}

double stoppingSpeed(double distance) {
    return std::sqrt(2 * kGentleBraking * std::max(distance, 0.0));
}

}  // namespace berm
