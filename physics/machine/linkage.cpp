#include "physics/machine/linkage.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr double kLongestTurn = radians(2);  // between two looks at the linkage
constexpr double kShortestTurn = 1e-9;       // rad
constexpr double kLengthTolerance = 1e-8;    // m
constexpr int kMostTurns = 400;
constexpr int kPlacesInTravel = 12;

bool isCylinder(const Actuator& actuator) {
    return actuator.kind == Actuator::Kind::cylinder;
}

std::optional<Linkage::Jam> jamInStroke(const Linkage& from, const Actuator& actuator) {
    for (const double out : {0.0, actuator.cylinder.stroke}) {
        Linkage linkage = from;
        linkage.setLength(actuator, actuator.cylinder.closed + out);
        if (linkage.jam()) return linkage.jam();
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
    double nudge = kNudge;
    angles[actuator.joint] = angle + nudge;
    if (assemble() >= 0) {
        nudge = -kNudge;
        angles[actuator.joint] = angle + nudge;
        assemble();
    }
    const double nudged = length(actuator.cylinder);
    angles[actuator.joint] = angle;
    assemble();
    return (nudged - length(actuator.cylinder)) / nudge;
}

std::vector<double> Linkage::lengths() const {
    std::vector<double> all;
    all.reserve(model_->actuators.size());
    for (const Actuator& actuator : model_->actuators)
        all.push_back(isCylinder(actuator) ? length(actuator.cylinder) : 0);
    return all;
}

double Linkage::beyondStops() const {
    double sum = 0;
    for (std::size_t k = 1; k < angles.size(); ++k) {
        sum += std::max({0.0, model_->bodies[k].leastAngle - angles[k], angles[k] - model_->bodies[k].mostAngle});
    }
    return sum;
}

// Makes the turn, or a half or a quarter of it and so on if the whole would pass a stop or break a loop. False if none
// can be made.
bool Linkage::turnBy(int body, double turn) {
    const double from = angles[body], beyond = beyondStops();
    int broken = -1;
    do {
        angles[body] = from + turn;
        broken = assemble();
        if (broken < 0 && beyondStops() <= beyond + kShortestTurn / 100) return true;
        turn /= 2;
    } while (std::abs(turn) > kShortestTurn);
    angles[body] = from;
    assemble();
    if (broken >= 0 && !jam_) jam_ = Jam{.loop = broken};
    return false;
}

// Newton's method, in turns short enough not to pass a dead centre unseen.
bool Linkage::setLength(const Actuator& actuator, double length) {
    assemble();
    const bool extends = leverage(actuator) > 0;
    for (int k = 0; k < kMostTurns; ++k) {
        const double miss = length - this->length(actuator.cylinder);
        if (std::abs(miss) < kLengthTolerance) return true;
        const double rate = leverage(actuator);
        if (!(extends ? rate > 0 : rate < 0)) break;
        if (!turnBy(actuator.joint, std::clamp(miss / rate, -kLongestTurn, kLongestTurn))) return false;
    }
    if (!jam_) jam_ = Jam{.cylinder = &actuator};
    return false;
}

// A cylinder may span the hinges that others turn, so all move together, a part of the way at a time.
bool Linkage::pose(std::span<const double> lengths) {
    assemble();
    const std::vector<double> from = this->lengths();
    bool reached = true;
    for (int place = 1; place <= kPlacesInTravel + 1; ++place) {
        const double share = std::min(1.0, static_cast<double>(place) / kPlacesInTravel);
        reached = true;
        for (std::size_t k = 0; k < from.size(); ++k) {
            const Actuator& actuator = model_->actuators[k];
            if (isCylinder(actuator) && !setLength(actuator, std::lerp(from[k], lengths[k], share))) reached = false;
        }
    }
    return reached;
}

bool Linkage::turnTo(int body, double angle) {
    assemble();
    while (std::abs(angle - angles[body]) > kShortestTurn) {
        const std::vector<double> held = lengths();
        if (!turnBy(body, std::clamp(angle - angles[body], -kLongestTurn, kLongestTurn))) return false;
        for (std::size_t k = 0; k < held.size(); ++k) {
            const Actuator& other = model_->actuators[k];
            if (isCylinder(other) && other.joint != body) setLength(other, held[k]);
        }
    }
    return true;
}

bool findTravel(const MachineModel& model, Actuator& actuator) {
    const Cylinder& cylinder = actuator.cylinder;
    Linkage in(model);
    in.assemble();
    const double extension = in.length(cylinder) - cylinder.closed;
    if (extension < 0 || extension > cylinder.stroke) return false;
    Linkage out = in;
    in.setLength(actuator, cylinder.closed);
    out.setLength(actuator, cylinder.closed + cylinder.stroke);
    actuator.leastAngle = std::min(in.angles[actuator.joint], out.angles[actuator.joint]);
    actuator.mostAngle = std::max(in.angles[actuator.joint], out.angles[actuator.joint]);
    return !in.jam() && !out.jam();
}

std::optional<Linkage::Jam> findJam(const MachineModel& model) {
    for (const Actuator& first : model.actuators) {
        if (!isCylinder(first)) continue;
        Linkage linkage(model);
        for (int place = 0; place <= kPlacesInTravel; ++place) {
            const double share = static_cast<double>(place) / kPlacesInTravel;
            linkage.turnTo(first.joint, std::lerp(first.leastAngle, first.mostAngle, share));
            if (linkage.jam()) return linkage.jam();
            for (const Actuator& second : model.actuators) {
                if (!isCylinder(second) || second.joint == first.joint) continue;
                if (const auto jam = jamInStroke(linkage, second)) return jam;
            }
        }
    }
    return std::nullopt;
}

}  // namespace berm
