// Setting a machine down on the ground.
#include <algorithm>
#include <cmath>

#include "physics/machine/linkage.hpp"
#include "physics/machine/machine.hpp"
#include "physics/machine/power.hpp"

namespace berm {
namespace {

constexpr double kCornerClearance = 0.15;  // that a corner of a tool may lack, m
constexpr int kSettlingSteps = 90;

// The points that the machine stands on, in its first body's frame.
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
    for (const Tyre& tyre : model.tyres)
        points.push_back(linkage.point({tyre.wheel, Vec3(0)}) - Vec3(0, 0, tyre.radius));
    if (points.empty()) points.emplace_back(0);
    return points;
}

// Parallel to the ground's mean slope under the machine, and just touching.
Pose standingPose(const MachineModel& model, const Vec2& at, double heading, const Ground& ground) {
    const std::vector<Vec3> points = soles(model);
    const Vec3 facing(std::cos(heading), std::sin(heading), 0), left(-facing.y, facing.x, 0);
    Vec2 low(-0.5), high(0.5);
    for (const Vec3& point : points) {
        low = glm::min(low, Vec2(point));
        high = glm::max(high, Vec2(point));
    }
    const auto corner = [&](double x, double y) {
        const Vec2 point = at + Vec2(facing * x + left * y);
        return Vec3(point, ground.at(point).height);
    };
    const Vec3 up = glm::normalize(
        glm::cross(corner(high.x, low.y) - corner(low.x, high.y), corner(high.x, high.y) - corner(low.x, low.y)));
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

// Of the middle of the edge, unless the slope brings another corner of the tool well below that.
double toolClearance(const ToolShape& shape, const Pose& tool, const Ground& ground) {
    const auto clearance = [&](const Vec3& point) { return point.z - ground.at(Vec2(point)).height; };
    double least = clearance(tool.position);
    for (const Vec2& corner : shape.profile) {
        for (const double side : {-0.5, 0.5}) {
            least =
                std::min(least, clearance(tool.toParent({-corner.x, side * shape.width, corner.y})) + kCornerClearance);
        }
    }
    return least;
}

const Actuator* cylinderOf(const MachineModel& model, int joint) {
    for (const Actuator& actuator : model.actuators) {
        if (actuator.joint == joint && actuator.kind == Actuator::Kind::cylinder) return &actuator;
    }
    return nullptr;
}

// Level with the machine, or as near to it as the cylinder's stroke allows.
void levelTool(const MachineModel& model, int number, Linkage& linkage) {
    const Actuator* tilt = cylinderOf(model, model.tools[number].levelJoint);
    if (tilt == nullptr) return;
    const Quat toRoot = glm::conjugate(linkage.root.rotation);
    const Vec3 plate = toRoot * linkage.tool(number).rotation * Vec3(1, 0, 0);
    const Vec3 axis = toRoot * linkage.frame(tilt->joint).rotation * model.bodies[tilt->joint].axis;
    const double pitch = std::atan2(plate.z, glm::dot(plate, glm::cross(Vec3(0, 0, 1), axis)));
    linkage.turnTo(tilt->joint, linkage.angles[tilt->joint] - std::remainder(pitch, kPi));
    const Cylinder& c = tilt->cylinder;
    linkage.setLength(*tilt, std::clamp(linkage.length(c), c.closed, c.closed + c.stroke));
}

void liftToolsClear(const MachineModel& model, const Ground& ground, Linkage& linkage) {
    linkage.assemble();
    for (int number = 0; number < std::ssize(model.tools); ++number) {
        const MountedTool& tool = model.tools[number];
        levelTool(model, number, linkage);
        const Actuator* lift = cylinderOf(model, tool.liftJoint);
        if (lift == nullptr) continue;
        const Linkage start = linkage;
        const auto clearanceAt = [&](double angle) {
            linkage = start;
            linkage.turnTo(lift->joint, angle);
            levelTool(model, number, linkage);
            return toolClearance(tool.shape, linkage.tool(number), ground);
        };
        double low = lift->leastAngle, high = lift->mostAngle;
        if (clearanceAt(low) > clearanceAt(high)) std::swap(low, high);
        for (int k = 0; k < 30; ++k) {
            const double middle = (low + high) / 2;
            (clearanceAt(middle) < tool.startClearance ? low : high) = middle;
        }
    }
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

// The machine once the ground has taken its weight.
struct Settled {
    Pose root;
    MachineState state;
};

Settled settle(const MachineModel& model, const Linkage& linkage, const Ground& ground) {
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
    return {MachineView{model, state, bodies}.frame(0), state};
}

// Such as a swinging axle's.
bool isFreeHinge(const MachineModel& model, int body) {
    return std::none_of(model.actuators.begin(), model.actuators.end(),
                        [&](const Actuator& actuator) { return actuator.joint == body; });
}

}  // namespace

MachineState placeMachine(const MachineModel& model, int number, const Vec2& at, double heading, const Ground& ground,
                          std::vector<Body>& bodies, const Switches& switches) {
    Linkage linkage(model);
    linkage.root = standingPose(model, at, heading, ground);
    liftToolsClear(model, ground, linkage);

    // A machine that slides or topples from here is left to do so in the run, where it can be seen.
    const Settled settled = settle(model, linkage, ground);
    const bool stays = glm::distance(Vec2(settled.root.position), at) < (model.tyres.empty() ? 0.1 : 0.25);
    if (stays) {
        linkage.root = settled.root;
        for (int body = 1; body < std::ssize(model.bodies); ++body) {
            if (isFreeHinge(model, body)) linkage.angles[body] = settled.state.angles[body];
        }
        liftToolsClear(model, ground, linkage);
    }
    MachineState state = appendBodies(model, linkage, switches, bodies);
    state.number = number;
    if (stays) state.gear = settled.state.gear;
    return state;
}

}  // namespace berm
