#include "physics/machine/machine.hpp"

#include <algorithm>
#include <cmath>

#include "physics/machine/gear.hpp"
#include "physics/machine/power.hpp"
#include "physics/machine/running_gear.hpp"
#include "physics/multibody/ground_contact.hpp"

namespace berm {
namespace {

using Rows = MachineView::Rows;

constexpr double kGuardArea = 0.25;  // m^2

void addJoints(const MachineView& machine, BodySolver& solver) {
    const MachineModel& model = machine.model;
    for (int body = 1; body < static_cast<int>(model.bodies.size()); ++body) {
        const Hinge hinge = machine.hinge(body);
        addHinge(hinge, machine.bodies, machine.key(Rows::hinges, kHingeRows * body), solver);
        addHingeStop(hinge, machine.state.angles[body], model.bodies[body].leastAngle, model.bodies[body].mostAngle,
                     machine.bodies, machine.key(Rows::stops, 2 * body), solver);
    }
    int number = 0;
    for (const Loop& loop : model.loops) {
        const Hinge pin{machine.anchor(loop.link), machine.anchor(loop.to), model.bodies[loop.link.body].axis};
        addPin(pin, machine.bodies, machine.key(Rows::loops, kHingeRows * number++), solver);
    }
}

// A guard bears as a square pad that lies on the ground. Against a steep face it presses nothing in.
Footprint guardPrint(const Touch& touch, std::uint64_t key) {
    Footprint print{.centre = Vec2(touch.point), .halfSize = Vec2(std::sqrt(kGuardArea) / 2)};
    if (touch.ground.normal.z > 0.7) {
        print.sole = {.key = key,
                      .centre = touch.point,
                      .gradient = gradientOf(touch.ground.normal),
                      .halfSize = print.halfSize,
                      .height = std::sqrt(kGuardArea)};
    }
    return print;
}

void addGuards(const MachineView& machine, const Ground& ground, BodySolver& solver, std::vector<Stand>& stands) {
    const MachineModel& model = machine.model;
    const Vec2 extent = ground.extent();
    int guards = 0, rims = 0;
    const auto keepIn = [&](BodyId id, const Vec3& point) {
        addRimContact(id, point, extent, machine.bodies, machine.key(Rows::rim, kContactRows * rims++), solver);
    };

    for (int body = 0; body < static_cast<int>(model.bodies.size()); ++body) {
        const Pose frame = machine.frame(body);
        const Foot foot{machine.id(body), kGuardArea, model.mass() * kGravity};
        for (const Vec3& guard : model.bodies[body].guards) {
            const Vec3 point = frame.toParent(guard);
            const std::uint64_t key = machine.key(Rows::guards, kContactRows * guards++);
            const Touch touch = touchGround(ground, point);
            const int first = solver.rowCount();
            addGroundContact(foot, touch, machine.bodies, key, solver);
            if (solver.rowCount() > first) stands.push_back({guardPrint(touch, key), first, solver.rowCount()});
            keepIn(foot.body, point);
        }
    }
    for (const double side : {-0.5, 0.5}) {
        for (const MountedTool& tool : model.tools) {
            const Pose pose = machine.frame(tool.body) * tool.frame;
            for (const Vec2& corner : tool.shape.profile) {
                keepIn(machine.id(tool.body), pose.toParent({-corner.x, side * tool.shape.width, corner.y}));
            }
        }
        for (const Track& track : model.tracks) {
            const BodyModel& sprocket = model.bodies[track.sprocket];
            const Pose frame = machine.frame(sprocket.parent);
            for (const double x : {-track.radius, track.length + track.radius}) {
                keepIn(machine.id(sprocket.parent), frame.toParent(sprocket.pivot + Vec3(x, side * track.width, 0)));
            }
        }
    }
}

}  // namespace

void MachineState::hash(Hasher& hasher) const {
    hasher.add(angles);
    power.hash(hasher);
    gear.hash(hasher);
}

void addMachineRows(const MachineModel& model, const Levers& levers, const Switches& switches, const Ground& ground,
                    std::span<const Body> bodies, MachineState& state, BodySolver& solver) {
    const MachineView machine{model, state, bodies};
    addJoints(machine, solver);
    addPowerRows(model, levers, switches, bodies, state, solver);
    state.stands.clear();
    addGearRows(model, ground, bodies, state, solver);
    addGuards(machine, ground, solver, state.stands);
}

void appendFootprints(const MachineModel& /*model*/, const MachineState& state, std::span<const Body> /*bodies*/,
                      const BodySolver& solver, std::vector<Footprint>& footprints) {
    for (const Stand& stand : state.stands) footprints.push_back(stand.loaded(solver));
}

void finishMachineStep(const MachineModel& model, std::span<const Body> bodies, const BodySolver& solver,
                       MachineState& state) {
    const MachineView machine{model, state, bodies};
    for (int body = 1; body < static_cast<int>(model.bodies.size()); ++body) {
        state.angles[body] += std::remainder(hingeAngle(machine.hinge(body), bodies) - state.angles[body], 2 * kPi);
    }
    finishGear(solver, state);
    finishPower(model, bodies, solver, state);
}

void readMachine(const MachineModel& model, const MachineState& state, std::span<const Body> bodies,
                 MachineReading& reading) {
    const MachineView machine{model, state, bodies};
    const Pose root = machine.frame(0);
    const Mat3 axes = glm::mat3_cast(root.rotation);
    reading.position = root.position;
    reading.heading = std::atan2(axes[0].y, axes[0].x);
    reading.pitch = std::asin(std::clamp(axes[0].z, -1.0, 1.0));
    reading.roll = std::atan2(axes[1].z, axes[2].z);
    reading.swing = model.swingBody < 0 ? 0 : state.angles[model.swingBody];
    reading.speed = glm::dot(bodies[state.firstBody].velocity, axes[0]);
    reading.slip = state.gear.slip;
    reading.angles = state.angles;
    reading.onAuto = state.onAuto;
    readPower(machine, reading);
    reading.parts.clear();
    for (int body = 0; body < static_cast<int>(model.bodies.size()); ++body)
        reading.parts.push_back(machine.frame(body));
    poseRunningGear(machine, reading.parts);
}

}  // namespace berm
