// Setting a machine down on the ground.
#include <algorithm>
#include <cmath>

#include "physics/machine/linkage.hpp"
#include "physics/machine/machine.hpp"
#include "physics/machine/power.hpp"

namespace berm {
namespace {

constexpr double kToolClearance = 0.3;  // m
constexpr int kSettlingSteps = 90;

// The points that the first body stands on, in its frame.
std::vector<Vec3> soles(const MachineModel& model) {
    std::vector<Vec3> points = model.bodies[0].guards;
    Linkage linkage(model);
    linkage.assemble();
    for (const Track& track : model.tracks) {
        const BodyModel& sprocket = model.bodies[track.sprocket];
        for (int k = 0; k <= 24; ++k) {
            points.push_back(
                linkage.point({sprocket.parent, sprocket.pivot + Vec3(track.length * k / 24, 0, -track.radius)}));
        }
    }
    if (points.empty()) points.emplace_back(0);
    return points;
}

// Parallel to the ground's mean slope under the machine, and just touching.
Pose standingPose(const MachineModel& model, const Vec2& at, double heading, const Ground& ground) {
    const std::vector<Vec3> points = soles(model);
    const Vec3 facing(std::cos(heading), std::sin(heading), 0), left(-facing.y, facing.x, 0);
    Vec2 reach(0.5);
    for (const Vec3& point : points) reach = glm::max(reach, glm::abs(Vec2(point)));
    const auto corner = [&](double x, double y) {
        const Vec2 point = at + Vec2(facing * (x * reach.x) + left * (y * reach.y));
        return Vec3(point, ground.at(point).height);
    };
    const Vec3 up = glm::normalize(glm::cross(corner(1, -1) - corner(-1, 1), corner(1, 1) - corner(-1, -1)));
    const Vec3 ahead = glm::normalize(glm::cross(left, up));

    Pose pose{Vec3(at, 0), glm::quat_cast(Mat3(ahead, glm::cross(up, ahead), up))};
    double lift = -kInfinity;
    for (const Vec3& sole : points) {
        const Vec3 point = pose.toParent(sole);
        lift = std::max(lift, ground.at(Vec2(point)).height - point.z);
    }
    pose.position.z = lift;
    return pose;
}

// Of the middle of the edge, unless the slope brings another corner of the tool within half of that of the ground.
double toolClearance(const ToolShape& shape, const Pose& tool, const Ground& ground) {
    const auto clearance = [&](const Vec3& point) { return point.z - ground.at(Vec2(point)).height; };
    double least = clearance(tool.position);
    for (const Vec2& corner : shape.profile) {
        for (const double side : {-0.5, 0.5}) {
            least = std::min(least,
                             clearance(tool.toParent({-corner.x, side * shape.width, corner.y})) + kToolClearance / 2);
        }
    }
    return least;
}

void liftToolClear(const MachineModel& model, const Ground& ground, Linkage& linkage) {
    for (const Actuator& actuator : model.actuators) {
        if (model.tools.empty() || actuator.joint != model.tools[0].liftJoint ||
            actuator.kind != Actuator::Kind::cylinder)
            continue;
        const auto clearanceAt = [&](double angle) {
            linkage.angles[actuator.joint] = angle;
            linkage.assemble();
            return toolClearance(model.tools[0].shape, linkage.tool(), ground);
        };
        double low = actuator.leastAngle, high = actuator.mostAngle;
        if (clearanceAt(low) > clearanceAt(high)) std::swap(low, high);
        for (int k = 0; k < 40; ++k) {
            const double middle = (low + high) / 2;
            (clearanceAt(middle) < kToolClearance ? low : high) = middle;
        }
    }
    linkage.assemble();
}

MachineState appendBodies(const MachineModel& model, const Linkage& linkage, const Switches& switches,
                          std::vector<Body>& bodies) {
    MachineState state{.firstBody = static_cast<BodyId>(bodies.size()), .angles = linkage.angles};
    for (int k = 0; k < static_cast<int>(model.bodies.size()); ++k) {
        const BodyModel& body = model.bodies[k];
        bodies.push_back({.pose = linkage.frame(k) * Pose{body.centre},
                          .mass = body.mass,
                          .inertia = boxInertia(body.mass, body.size)});
    }
    startPower(model, switches, bodies, state);
    return state;
}

// The first body's frame once the ground has taken the machine's weight.
Pose settledPose(const MachineModel& model, const Linkage& linkage, const Ground& ground) {
    std::vector<Body> bodies;
    MachineState state = appendBodies(model, linkage, {}, bodies);
    BodySolver solver;
    for (int k = 0; k < kSettlingSteps; ++k) {
        solver.clear();
        addMachineRows(model, Levers{}, Switches{}, ground, bodies, state, solver);
        solver.solve(bodies, {0, 0, -kGravity});
        advance(bodies);
        finishMachineStep(model, bodies, solver, state);
    }
    return MachineView{model, state, bodies}.frame(0);
}

}  // namespace

MachineState placeMachine(const MachineModel& model, int number, const Vec2& at, double heading, const Ground& ground,
                          std::vector<Body>& bodies, const Switches& switches) {
    Linkage linkage(model);
    linkage.root = standingPose(model, at, heading, ground);
    liftToolClear(model, ground, linkage);

    // A machine that slides or topples from here is left to do so in the run, where it can be seen.
    const Pose settled = settledPose(model, linkage, ground);
    if (glm::distance(Vec2(settled.position), at) < 0.1) {
        linkage.root = settled;
        liftToolClear(model, ground, linkage);
    }
    MachineState state = appendBodies(model, linkage, switches, bodies);
    state.number = number;
    return state;
}

}  // namespace berm
