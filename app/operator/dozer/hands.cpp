#include "app/operator/dozer/hands.hpp"

#include <algorithm>
#include <cmath>

#include "app/operator/machine_sense.hpp"
#include "physics/machine/actuators.hpp"
#include "physics/machine/linkage.hpp"

namespace berm {
namespace {

constexpr double kLiftRate = 4, kTrimRate = 2;  // at which an error is taken out, 1/s
constexpr double kRideLag = 0.02;               // s
constexpr double kFullSteer = radians(20);      // the error in heading that takes the whole lever
constexpr double kTurnFirst = radians(40);
constexpr double kLookAhead = 4;        // m
constexpr double kCarryHeight = 0.35;   // m
constexpr double kStowedHeight = 0.45;  // of the ripper, m
constexpr double kGradeRate = 5;        // as kLiftRate, for both corners of the edge
constexpr double kValveLead = 1.5;      // times the speed that a piston lacks
constexpr double kStopMargin = 0.03;    // of a stroke, that is left unused
constexpr double kStopRate = 2.5;       // a piston's speed over the travel left to it, at most, 1/s

constexpr double kWorkingLoad = 0.5;  // for each m^3 of the blade's width times its height squared
constexpr double kMostSlip = 0.25;
constexpr double kMostPush = 0.6;  // of the machine's weight
constexpr double kSlowest = 0.3;   // m/s

Vec3 edgeOf(const Pose& tool) {
    return tool.rotation * Vec3(0, 1, 0);
}

double angleBetween(const Vec2& from, const Vec2& to) {
    return std::atan2(from.x * to.y - from.y * to.x, glm::dot(from, to));
}

}  // namespace

std::optional<DozerHands> DozerHands::of(const Model& model, std::size_t machine) {
    const MachineModel& built = *model.machines[machine].model;
    const std::optional<std::size_t> blade = model.toolOf(machine);
    if (!blade || built.tracks.empty()) return {};

    // The cylinder on a lever, and how far it travels for each unit of what `measure` finds of a tool's pose.
    const auto axis = [&](const char* lever, int tool, double (*measure)(const Pose&)) {
        for (const Actuator& actuator : built.actuators) {
            if (actuator.lever != leverNamed(built, lever) || actuator.kind != Actuator::Kind::cylinder) continue;
            Linkage linkage(built);
            linkage.assemble();
            const double length = linkage.length(actuator.cylinder), start = measure(linkage.tool(tool));
            linkage.angles[actuator.joint] += 1e-3;
            linkage.assemble();
            const double moved = measure(linkage.tool(tool)) - start;
            if (std::abs(moved) > 1e-6) return Axis{&actuator, (linkage.length(actuator.cylinder) - length) / moved};
        }
        return Axis{};
    };
    const auto height = [](const Pose& tool) { return tool.position.z; };

    DozerHands hands;
    hands.model_ = &built;
    hands.machine_ = machine;
    hands.blade_ = *blade;
    hands.drive_ = leverNamed(built, "drive");
    hands.steer_ = leverNamed(built, "steer");
    hands.lift_ = axis("lift", 0, height);
    hands.tilt_ = axis("tilt", 0, [](const Pose& tool) { return edgeOf(tool).z; });
    hands.angle_ = axis("angle", 0, [](const Pose& tool) { return edgeOf(tool).x; });
    if (built.tools.size() > 1) hands.ripper_ = axis("ripper", 1, height);
    for (const Axis& needed : {hands.lift_, hands.tilt_, hands.angle_}) {
        if (needed.actuator == nullptr) return {};
    }
    if (hands.drive_ < 0 || hands.steer_ < 0) return {};
    Linkage linkage(built);
    linkage.assemble();
    hands.bladeReach_ = linkage.tool().position.x;
    return hands;
}

void DozerHands::look(const World& world) {
    const MachineReading& now = world.readings().machines[machine_];
    const double nose = now.position.z + bladeReach_ * std::sin(now.pitch);
    if (world_ != nullptr) riding_ += ((nose - nose_) / kStep - riding_) * kStep / kRideLag;
    if (world_ != nullptr) rolling_ += ((now.roll - roll_) / kStep - rolling_) * kStep / kRideLag;
    nose_ = nose;
    roll_ = now.roll;
    world_ = &world;
    levers_ = {};
}

double DozerHands::workingLoad() const {
    double height = 0;
    for (const Vec2& point : bladeShape().profile) height = std::max(height, glm::length(point));
    return kWorkingLoad * bladeShape().width * square(height);
}

bool DozerHands::labouring(bool underWay) const {
    return push() > kMostPush * weight() || (underWay && (machine().slip > kMostSlip || machine().speed < kSlowest));
}

double DozerHands::overGround(const ToolReading& tool) const {
    return tool.pose.position.z - world_->groundHeight(Vec2(tool.pose.position));
}

void DozerHands::move(const Axis& axis, double speed) {
    if (axis.actuator == nullptr) return;
    double piston = speed * axis.travel;
    if (leads_) {
        const double rate = machine().rates[axis.actuator - model_->actuators.data()];
        piston += kValveLead * (piston - rate * axis.actuator->speed.toward(rate));
    }
    levers_[axis.actuator->lever] = leverFor(*axis.actuator, piston);
}

double DozerHands::turnTo(const Vec2& direction) {
    const double error = angleBetween(facing(), direction);
    levers_[steer_] = std::copysign(std::min(std::sqrt(std::abs(error) / kFullSteer), 1.0), error);
    return std::abs(error);
}

void DozerHands::steerAtMost(double most) {
    levers_[steer_] = std::clamp(levers_[steer_], -most, most);
}

void DozerHands::driveTo(const Vec2& point, double drive) {
    if (turnTo((point - Vec2(machine().position)) * drive) < kTurnFirst) levers_[drive_] = drive;
}

void DozerHands::follow(const Lane& lane, double drive) {
    // However far off the lane it is, it closes on it at a slant that it need not stop to turn out of.
    const Vec2 place = lane.place(Vec2(machine().position));
    driveTo(lane.at(place.x + std::copysign(std::max(kLookAhead, 1.6 * std::abs(place.y)), drive)), drive);
}

void DozerHands::holdBlade(double height, double climb) {
    move(lift_, climb - riding_ + kLiftRate * (height - blade().pose.position.z));
    const Vec3 edge = edgeOf(blade().pose);
    move(tilt_, -kTrimRate * edge.z);
    move(angle_, -kTrimRate * glm::dot(Vec2(edge), facing()));
}

void DozerHands::gradeBlade(double height, const Vec2& gradient, double climb) {
    holdBlade(height);
    climb += glm::dot(gradient, facing()) * machine().speed;
    move(lift_, climb - riding_ + kGradeRate * (height - blade().pose.position.z));
    const Vec3 edge = edgeOf(blade().pose);
    move(tilt_, kGradeRate * (glm::dot(gradient, Vec2(edge)) - edge.z) - rolling_);
}

void DozerHands::letGoOfBlade() {
    levers_[lift_.actuator->lever] = levers_[tilt_.actuator->lever] = 0;
}

void DozerHands::carryBlade() {
    double highest = -kInfinity;
    for (const double ahead : {-1.0, -0.5, 0.0, 0.7}) {
        for (const double share : {-0.5, -0.25, 0.0, 0.25, 0.5}) {
            const Vec3 point = blade().pose.toParent({0, share * bladeShape().width, 0});
            highest = std::max(highest, world_->groundHeight(Vec2(point) + ahead * facing()));
        }
    }
    holdBlade(highest + kCarryHeight);
}

void DozerHands::holdRipper(double depth) {
    if (hasRipper()) move(ripper_, -kLiftRate * (overGround(ripper()) + depth));
}

bool DozerHands::stow() {
    carryBlade();
    holdRipper(stowsHigh_ ? -bladeReach_ : -kStowedHeight);
    return overGround(blade()) > kCarryHeight / 3 && (!hasRipper() || overGround(ripper()) > kStowedHeight / 3);
}

void DozerHands::spareEndStops() {
    for (const Axis& axis : {lift_, tilt_, angle_, ripper_}) {
        if (axis.actuator == nullptr) continue;
        const Actuator& actuator = *axis.actuator;
        const Cylinder& cylinder = actuator.cylinder;
        const auto pin = [&](const Mount& mount) { return machine().parts[mount.body].toParent(mount.point); };
        const double out = glm::distance(pin(cylinder.base), pin(cylinder.rodEnd)) - cylinder.closed;
        double& lever = levers_[actuator.lever];
        const double way = lever * actuator.sense > 0 ? 1 : -1;
        const double room = (way > 0 ? cylinder.stroke - out : out) - kStopMargin * cylinder.stroke;
        const double most = std::abs(leverFor(actuator, way * kStopRate * std::max(room, 0.0)));
        lever = std::clamp(lever, -most, most);
    }
}

}  // namespace berm
