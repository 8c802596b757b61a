#include "physics/multibody/joints.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace berm {
namespace {

// A bar of 2 m hung from one end.
struct Pendulum {
    static constexpr double kMass = 100;
    const Hinge hinge{{0, {0, 0, 1}}, {kNoBody, Vec3(0)}, {0, 1, 0}};
    const Mat3 inertia = boxInertia(kMass, {0.1, 0.1, 2});
    std::vector<Body> bodies;
    BodySolver solver;

    explicit Pendulum(double angle) {
        const Quat turn = glm::angleAxis(angle, hinge.axis);
        bodies = {{.pose = {turn * Vec3(0, 0, -1), turn}, .mass = kMass, .inertia = inertia}};
    }

    void step(const Vec3& gravity = {0, 0, -kGravity}) {
        solver.clear();
        addHinge(hinge, bodies, 0, solver);
        solver.solve(bodies, gravity);
        advance(bodies);
    }
};

TEST(Hinge, APendulumHasThePeriodOfItsInertia) {
    Pendulum bar(0.05);
    std::vector<double> crossings;
    for (int k = 0; k < 1200; ++k) {
        const double before = hingeAngle(bar.hinge, bar.bodies);
        bar.step();
        const double after = hingeAngle(bar.hinge, bar.bodies);
        if (before > 0 && after <= 0) crossings.push_back((k + before / (before - after)) * kStep);
    }
    ASSERT_GT(crossings.size(), 5U);
    const double period = 2 * kPi * std::sqrt((bar.inertia[1].y + Pendulum::kMass) / (Pendulum::kMass * kGravity));
    // The amplitude adds 0.016 %, and the step takes (omega h)^2 / 24 = 0.009 %.
    EXPECT_NEAR((crossings[5] - crossings[0]) / 5 / period, 1, 3e-4);
}

TEST(Hinge, AWideSwingGainsNoEnergyAndLosesLittle) {
    Pendulum bar(radians(30));
    double last = radians(30);
    for (int swing = 0; swing < 5; ++swing) {
        double highest = 0;
        for (int k = 0; k < 141; ++k) {  // a period
            bar.step();
            if (k > 70) highest = std::max(highest, hingeAngle(bar.hinge, bar.bodies));
            ASSERT_LT(glm::length(bar.hinge.a.inWorld(bar.bodies)), 0.002);  // about 2 r (omega h)^2
        }
        EXPECT_LT(highest, last);
        EXPECT_GT(highest, 0.98 * last);
        last = highest;
    }
}

TEST(Hinge, CarriesALoadAcrossItsAxisAndReportsIt) {
    Pendulum bar(0);
    for (int k = 0; k < 60; ++k) bar.step({0, -kGravity, 0});
    EXPECT_LT(glm::distance(bar.bodies[0].pose.position, Vec3(0, 0, -1)), 1e-9);
    EXPECT_NEAR(bar.solver.force(2), Pendulum::kMass * kGravity, 1e-6);
    EXPECT_NEAR(std::hypot(bar.solver.force(3), bar.solver.force(4)), Pendulum::kMass * kGravity * 1.0, 1e-6);
}

}  // namespace
}  // namespace berm
