#include "app/operator/dozer_hands.hpp"

#include <algorithm>
#include <cmath>

#include "physics/machine/actuators.hpp"
#include "physics/machine/linkage.hpp"

namespace berm {
namespace {

constexpr double kLiftRate = 4, kTrimRate = 2;  // at which an error is taken out, 1/s
constexpr double kRideLag = 0.02;               // s
constexpr double kFullSteer = radians(20);      // the error in heading that takes the whole lever
constexpr double kTurnFirst = radians(40);
constexpr double kLookAhead = 4;       // m
constexpr double kCarryHeight = 0.35;  // m

int leverNamed(const MachineModel& model, const char* name) {
    const auto found = std::find(model.levers.begin(), model.levers.end(), name);
    return found == model.levers.end() ? -1 : static_cast<int>(found - model.levers.begin());
}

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
    nose_ = nose;
    world_ = &world;
    levers_ = {};
}

double DozerHands::overGround(const ToolReading& tool) const {
    return tool.pose.position.z - world_->groundHeight(Vec2(tool.pose.position));
}

void DozerHands::move(const Axis& axis, double speed) {
    if (axis.actuator != nullptr) levers_[axis.actuator->lever] = leverFor(*axis.actuator, speed * axis.travel);
}

double DozerHands::turnTo(const Vec2& direction) {
    const double error = angleBetween(facing(), direction);
    levers_[steer_] = std::copysign(std::min(std::sqrt(std::abs(error) / kFullSteer), 1.0), error);
    return std::abs(error);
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

}  // namespace berm
