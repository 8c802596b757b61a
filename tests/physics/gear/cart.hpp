#pragma once

#include <functional>
#include <utility>

#include "physics/machine/machine.hpp"
#include "tests/physics/multibody/test_ground.hpp"

namespace berm {

// A rigid frame on four tyres, with no engine: the test turns its wheels, or leaves them free.
class Cart {
public:
    static constexpr double kRadius = 0.8, kWheelbase = 3.4, kTread = 2.2, kFrameMass = 16000, kWheelMass = 500;

    explicit Cart(TestGround surface, double heading = 0, double centreHeight = 1, const Vec2& at = {30, 30})
        : ground(std::move(surface)) {
        model.bodies.push_back(
            {.name = "frame", .mass = kFrameMass, .centre = {0, 0, centreHeight}, .size = {5, 2, 1.5}});
        for (const double x : {0.5, -0.5}) {
            for (const double y : {0.5, -0.5}) {
                model.tyres.push_back({static_cast<int>(model.bodies.size()), kRadius, 0.6, 0.33, 375e3});
                model.bodies.push_back({.name = "wheel",
                                        .mass = kWheelMass,
                                        .size = {1.4, 0.6, 1.4},
                                        .parent = 0,
                                        .pivot = {x * kWheelbase, y * kTread, kRadius},
                                        .axis = {0, 1, 0}});
            }
        }
        state = placeMachine(model, 0, at, heading, ground, bodies);
    }

    // Any machine, worked by its own levers.
    Cart(MachineModel machine, TestGround surface)
        : model(std::move(machine)), ground(std::move(surface)), coasting(true) {
        state = placeMachine(model, 0, {30, 30}, 0, ground, bodies);
    }

    void step() {
        solver.clear();
        addMachineRows(model, levers, {}, ground, bodies, state, solver);
        for (const Tyre& tyre : model.tyres) {
            if (coasting) break;
            Row row = rowAboutHinge(view().hinge(tyre.wheel), bodies);
            row.key = rowKey(RowOwner::rig, 0, tyre.wheel);
            row.kind = Row::Kind::velocity;
            row.speed = treadSpeed / kRadius;
            row.lower = -1e6, row.upper = 1e6;
            solver.add(row);
        }
        if (moreRows) moreRows();
        solver.solve(bodies, gravity);
        advance(bodies);
        finishMachineStep(model, bodies, solver, state);
        fallbacks += solver.effort().fallbacks;
    }

    void run(double seconds) {
        for (int k = 0; k < seconds * kStepsPerSecond; ++k) step();
    }

    // Sets it rolling along x.
    void launch(double speed) {
        treadSpeed = speed;
        for (Body& body : bodies) body.velocity = {speed, 0, 0};
        for (const Tyre& tyre : model.tyres) bodies[tyre.wheel].spin = {0, speed / kRadius, 0};
    }

    MachineView view() const { return {model, state, bodies}; }
    Vec3 position() const { return view().frame(0).position; }
    double weight() const { return model.mass() * kGravity; }

    MachineModel model;
    TestGround ground;
    std::vector<Body> bodies;
    MachineState state;
    BodySolver solver;
    Levers levers{};
    Vec3 gravity{0, 0, -kGravity};
    double treadSpeed = 0;
    bool coasting = false;
    std::function<void()> moreRows;
    int fallbacks = 0;
};

inline TestGround sand(double friction, TestGround ground = TestGround()) {
    ground.friction = friction, ground.cohesion = 0, ground.modulus = 1e12;
    ground.size = {500, 500};
    return ground;
}

}  // namespace berm
