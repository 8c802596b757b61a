#include "physics/machine/linkage.hpp"

#include <cmath>
#include <optional>

namespace berm {
namespace {

// The angle of the actuator's joint at which its cylinder has this length, found by turning it from the start.
std::optional<double> angleAtLength(const MachineModel& model, const Actuator& actuator, double length) {
    Linkage linkage(model);
    linkage.assemble();
    double& angle = linkage.angles[actuator.joint];
    double miss = length - linkage.length(actuator.cylinder);
    const double turn = std::copysign(radians(0.1), miss * linkage.leverage(actuator));
    for (int k = 0; k < 3600; ++k) {
        angle += turn;
        if (linkage.assemble() >= 0) break;
        const double next = length - linkage.length(actuator.cylinder);
        if (next * miss <= 0) return angle - turn * next / (next - miss);
        if (!(std::abs(next) < std::abs(miss))) break;
        miss = next;
    }
    return std::nullopt;
}

}  // namespace

Linkage::Linkage(const MachineModel& model) : model_(&model), frames_(model.bodies.size()) {
    for (const BodyModel& body : model.bodies) angles.push_back(body.startAngle);
}

void Linkage::findFrames() {
    frames_[0] = root;
    for (std::size_t k = 1; k < frames_.size(); ++k) {
        const BodyModel& body = model_->bodies[k];
        frames_[k] = frames_[body.parent] * Pose{body.pivot, glm::angleAxis(angles[k], body.axis)};
    }
}

// The rocker and the link are two sides of a triangle, whose third runs from the rocker's pivot to the pin.
bool Linkage::close(const Loop& loop) {
    const BodyModel& link = model_->bodies[loop.link.body];
    const BodyModel& rocker = model_->bodies[link.parent];
    const auto flat = [&](const Vec3& v) { return v - link.axis * glm::dot(v, link.axis); };
    const auto turn = [&](const Vec3& from, const Vec3& to) {
        return std::atan2(glm::dot(glm::cross(from, to), link.axis), glm::dot(from, to));
    };
    const Vec3 first = flat(link.pivot), second = flat(loop.link.point);
    const Vec3 third = flat(frames_[rocker.parent].toLocal(point(loop.to)) - rocker.pivot);
    const double a = glm::length(first), b = glm::length(second);
    const double cosine = (glm::dot(third, third) - a * a - b * b) / (2 * a * b);
    if (!(std::abs(cosine) < 1)) return false;

    const double straight = turn(second, first);
    const double bend = straight + std::copysign(std::acos(cosine), std::sin(link.startAngle - straight));
    angles[loop.link.body] = bend;
    angles[link.parent] = turn(first + glm::angleAxis(bend, link.axis) * second, third);
    return true;
}

int Linkage::assemble() {
    findFrames();
    for (std::size_t k = 0; k < model_->loops.size(); ++k) {
        if (!close(model_->loops[k])) return static_cast<int>(k);
        findFrames();
    }
    return -1;
}

double Linkage::leverage(const Actuator& actuator) {
    if (actuator.kind == Actuator::Kind::motor) return 1;
    constexpr double kNudge = 1e-5;
    const double angle = angles[actuator.joint];
    angles[actuator.joint] = angle + kNudge;
    assemble();
    const double nudged = length(actuator.cylinder);
    angles[actuator.joint] = angle;
    assemble();
    return (nudged - length(actuator.cylinder)) / kNudge;
}

bool findTravel(const MachineModel& model, Actuator& actuator) {
    const Cylinder& cylinder = actuator.cylinder;
    const std::optional<double> in = angleAtLength(model, actuator, cylinder.closed);
    const std::optional<double> out = angleAtLength(model, actuator, cylinder.closed + cylinder.stroke);
    if (!in || !out) return false;
    actuator.leastAngle = std::min(*in, *out);
    actuator.mostAngle = std::max(*in, *out);
    const double start = model.bodies[actuator.joint].startAngle;
    return actuator.leastAngle <= start && start <= actuator.mostAngle;
}

}  // namespace berm
