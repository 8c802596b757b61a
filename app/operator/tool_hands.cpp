#include "app/operator/tool_hands.hpp"

#include <algorithm>
#include <cmath>

#include "physics/machine/actuators.hpp"

namespace berm {
namespace {

constexpr double kStopMargin = 0.04;  // of a stroke
constexpr double kStopRate = 2.5;     // a piston nears its stop no faster than this times the travel left, 1/s
constexpr double kOffGround = 0.1, kOffItself = 0.4, kOffLine = 0.5;  // m
constexpr int kPlaces = 16;                                           // at which a movement is tried

template <class Function>
double leastOverTool(const ToolShape& shape, const Pose& pose, const Function& at) {
    double least = kInfinity;
    for (const double side : {-0.5, 0.0, 0.5}) {
        least = std::min(least, at(pose.toParent({-shape.heel.x, side * shape.width, shape.heel.y})));
        for (const Vec2& corner : shape.profile)
            least = std::min(least, at(pose.toParent({-corner.x, side * shape.width, corner.y})));
    }
    return least;
}

double heightOf(const World& world, const ToolShape& shape, const Pose& pose) {
    return leastOverTool(shape, pose, [&](const Vec3& point) { return point.z - world.groundHeight(Vec2(point)); });
}

}  // namespace

double heightOfTool(const World& world, std::size_t tool) {
    return heightOf(world, world.model().tool(tool), world.readings().tools[tool].pose);
}

ToolHands::ToolHands(const Model& model, std::size_t machine)
    : model_(*model.machines[machine].model),
      machine_(machine),
      firstTool_(model.toolOf(machine).value_or(0)),
      linkage_(model_),
      bulk_(model_) {
    for (std::size_t tool = 0; tool < model_.tools.size(); ++tool) {
        const Actuator* best = nullptr;
        double fastest = 1e-3;
        for (const Actuator& actuator : model_.actuators) {
            if (actuator.kind != Actuator::Kind::cylinder || actuator.twin) continue;
            const bool named = actuator.joint == model_.tools[tool].liftJoint;
            const double speed = named ? kInfinity : std::abs(riseOf(actuator, tool)) * actuator.speed.forward;
            if (speed > fastest) best = &actuator;
            fastest = std::max(fastest, speed);
        }
        lifts_.push_back(best);
    }
}

void ToolHands::look(const World& world) {
    world_ = &world;
    const MachineReading& now = world.readings().machines[machine_];
    linkage_.root = now.parts[0];
    linkage_.angles = now.angles;
    linkage_.assemble();
}

double ToolHands::height(std::size_t tool) const {
    return heightOfTool(*world_, firstTool_ + tool);
}

// For each metre of the piston's travel.
double ToolHands::riseOf(const Actuator& actuator, std::size_t tool) {
    constexpr double kNudge = 1e-4;  // rad
    const double leverage = linkage_.leverage(actuator), before = linkage_.tool(static_cast<int>(tool)).position.z;
    Linkage nudged = linkage_;
    nudged.angles[actuator.joint] += kNudge;
    nudged.assemble();
    return (nudged.tool(static_cast<int>(tool)).position.z - before) / (kNudge * leverage);
}

// Before the margin at the end of its stroke, or at its hinge's stop.
double ToolHands::strokeLeft(const Actuator& actuator, double way) {
    if (actuator.kind != Actuator::Kind::cylinder) return kInfinity;
    const Cylinder& cylinder = actuator.cylinder;
    const double out = linkage_.length(cylinder) - cylinder.closed, leverage = linkage_.leverage(actuator);
    const double angle = linkage_.angles[actuator.joint];
    const double turn = way * leverage > 0 ? actuator.mostAngle - angle : angle - actuator.leastAngle;
    return std::max(
        std::min(way > 0 ? cylinder.stroke - out : out, turn * std::abs(leverage)) - kStopMargin * cylinder.stroke,
        0.0);
}

bool ToolHands::raise(std::size_t tool, double speed, Levers& levers) {
    if (lifts_[tool] == nullptr) return false;
    const Actuator& lift = *lifts_[tool];
    const double wanted = speed / riseOf(lift, tool), left = strokeLeft(lift, wanted);
    levers[lift.lever] = leverFor(lift, std::clamp(wanted, -kStopRate * left, kStopRate * left));
    return left > 0.01 * lift.cylinder.stroke;
}

bool ToolHands::level(Levers& levers) {
    const auto tilt = std::find_if(model_.actuators.begin(), model_.actuators.end(), [&](const Actuator& actuator) {
        return !model_.tools.empty() && actuator.joint == model_.tools[0].levelJoint;
    });
    if (tilt == model_.actuators.end()) return true;
    const Pose& root = linkage_.root;
    const Vec3 plate = linkage_.tool().rotation * Vec3(1, 0, 0), up = root.rotation * Vec3(0, 0, 1);
    const Vec3 axis = linkage_.frame(tilt->joint).rotation * model_.bodies[tilt->joint].axis;
    const double turn = -std::asin(std::clamp(glm::dot(plate, up), -1.0, 1.0)) *
                        std::copysign(1.0, glm::dot(glm::cross(axis, plate), up));
    const double wanted = std::clamp(2.5 * turn, -0.5, 0.5) * linkage_.leverage(*tilt),
                 left = strokeLeft(*tilt, wanted);
    levers[tilt->lever] = leverFor(*tilt, std::clamp(wanted, -kStopRate * left, kStopRate * left));
    return std::abs(turn) < radians(3) || left < 0.01 * tilt->cylinder.stroke;
}

// Only an arm that swings can reach its own machine.
double ToolHands::nearestToItself(const MachineReading& posed, const Pose& tool) const {
    if (model_.swingBody < 0 || model_.tools.empty()) return kInfinity;
    return leastOverTool(model_.tools[0].shape, tool, [&](const Vec3& point) {
        double least = kInfinity;
        for (const Bulk::Box& box : bulk_.boxes()) {
            const bool blade = box.tool && box.body != model_.tools[0].body;
            if (blade || box.body == 0 || box.body == model_.swingBody)
                least = std::min(least, box.distance(posed, point));
        }
        return least;
    });
}

ToolHands::Room ToolHands::room(const Actuator& actuator, double way, double most, double lineClearance) {
    const double stride = std::min(most, strokeLeft(actuator, way)) / kPlaces;
    MachineReading posed = world_->readings().machines[machine_];
    Linkage moved = linkage_;

    // What is already too near may stay so, but may come no nearer.
    std::vector<double> gaps, first;
    for (int place = 0; place <= kPlaces; ++place) {
        gaps.clear();
        for (std::size_t k = 0; k < model_.bodies.size(); ++k) posed.parts[k] = moved.frame(static_cast<int>(k));
        for (std::size_t k = 0; k < tools(); ++k)
            gaps.push_back(heightOf(*world_, model_.tools[k].shape, moved.tool(static_cast<int>(k))) - kOffGround);
        if (tools() > 0) gaps.push_back(nearestToItself(posed, moved.tool()) - kOffItself);
        for (const OverheadLine& line : world_->model().worksite.lines)
            gaps.push_back(bulk_.distance(posed, line) - lineClearance - kOffLine);
        if (place == 0) first = gaps;
        for (std::size_t k = 0; k < gaps.size(); ++k) {
            if (gaps[k] < std::min(first[k] - 0.02, 0.0))
                return {(place - 1) * stride, k < tools() ? static_cast<int>(k) : -1};
        }
        moved.angles[actuator.joint] += way * stride / moved.leverage(actuator);
        moved.assemble();
    }
    return {kPlaces * stride};
}

}  // namespace berm
