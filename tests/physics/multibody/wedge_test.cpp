// A rigid wedge of soil between a tool and a failure plane: the hardest thing that the solver is asked for.
#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "physics/multibody/solver.hpp"

namespace berm {
namespace {

struct Case {
    double mass;                    // kg
    double rake, delta, phi, slip;  // degrees: the tool's angle and friction, the soil's friction and failure plane
    double cohesion;                // over the whole failure plane, N
    Row::Kind kind;
};

class WedgeRig {
public:
    static constexpr int kTool = 0, kWedge = 1;
    static constexpr double kDepth = 0.3, kWidth = 1.2;

    WedgeRig(const Case& wedge, double toolMass) : case_(wedge) {
        const double beta = radians(wedge.rake), theta = radians(wedge.slip);
        upTool_ = Vec3(-std::cos(beta), 0, std::sin(beta)) * (kDepth / std::sin(beta));
        upPlane_ = Vec3(std::cos(theta), 0, std::sin(theta)) * (kDepth / std::sin(theta));
        bodies = {{.mass = toolMass, .inertia = boxInertia(toolMass, Vec3(3))},
                  {.mass = wedge.mass, .inertia = boxInertia(wedge.mass, {1, kWidth, kDepth})}};
    }

    // The wedge is made anew in the same place each step, as the soil's is. Returns the tool's push, N.
    double step(double speed, double forceLimit = kInfinity) {
        bodies[kWedge].pose = {(upTool_ + upPlane_) / 3.0};
        solver.clear();
        if (bodies[kTool].mass == 0) bodies[kTool].velocity = {speed, 0, 0};
        if (bodies[kTool].mass > 0) addCarriage(speed, forceLimit);
        const int first = solver.rowCount();
        addFace(kTool, upTool_, -1, std::tan(radians(case_.delta)), 0);
        const int last = solver.rowCount();
        addFace(kNoBody, upPlane_, 1, std::tan(radians(case_.phi)), case_.cohesion);
        solver.solve(bodies, {0, 0, -kGravity});
        EXPECT_EQ(solver.effort().fallbacks, 0);
        double push = 0;
        for (int k = first; k < last; ++k) push += solver.force(k) * solver.row(k).linearA.x;
        return push;
    }

    // The fundamental equation of earthmoving (Reece 1964).
    double expected() const {
        const double tool = radians(case_.rake + case_.delta), plane = radians(case_.slip + case_.phi);
        const double theta = radians(case_.slip);
        const double load =
            case_.mass * kGravity + case_.cohesion * (std::sin(theta) + std::cos(theta) / std::tan(plane));
        return load * std::sin(tool) / (std::cos(tool) + std::sin(tool) / std::tan(plane));
    }

    std::vector<Body> bodies;
    BodySolver solver;

private:
    int add(Row row, Row::Kind kind) {
        row.kind = kind;
        row.key = solver.rowCount();
        return solver.add(row);
    }

    void addCarriage(double speed, double forceLimit) {
        const Mat3 axes(1);
        for (int k = 0; k < 3; ++k) {
            Row along = rowAlong(bodies, kTool, kNoBody, Vec3(0), axes[k]);
            if (k == 0) along.speed = speed, along.lower = -forceLimit, along.upper = forceLimit;
            add(along, Row::Kind::velocity);
            add(rowAbout(kTool, kNoBody, axes[k]), Row::Kind::velocity);
        }
    }

    void addFace(BodyId other, const Vec3& up, double side, double friction, double cohesion) {
        const Vec3 across(0, 1, 0), along = glm::normalize(up);
        for (const Vec3& point : {-across * 0.6, across * 0.6, up - across * 0.6, up + across * 0.6}) {
            Row normal = rowAlong(bodies, kWedge, other, point, side * glm::cross(along, across));
            normal.lower = 0;
            normal.compliance = case_.kind == Row::Kind::contact ? 3e-11 : 1e-9;  // much the same Sigma
            const int normalRow = add(normal, case_.kind);
            for (const Vec3& tangent : {along, across}) {
                Row row = rowAlong(bodies, kWedge, other, point, tangent);
                row.normalRow = normalRow, row.friction = friction, row.upper = cohesion / 4;
                add(row, Row::Kind::velocity);
            }
        }
    }

    Case case_;
    Vec3 upTool_{0}, upPlane_{0};
};

class Wedge : public testing::TestWithParam<Case> {};

TEST_P(Wedge, SlidingGivesTheEarthmovingEquationAtEveryStep) {
    for (const double toolMass : {0.0, 21000.0}) {
        WedgeRig rig(GetParam(), toolMass);
        for (int k = 0; k < 30; ++k) rig.step(0.25);
        for (int k = 0; k < 30; ++k) {
            // The equation is exact for a rigid wedge at a steady speed, so only rounding is allowed for.
            ASSERT_NEAR(rig.step(0.25) / rig.expected(), 1, 1e-4);
            ASSERT_LE(rig.solver.effort().pivots, 2);
        }
    }
}

TEST_P(Wedge, StallsAWeakMotorDead) {
    WedgeRig rig(GetParam(), 21000);
    for (int k = 0; k < 30; ++k) rig.step(0.25);
    const double limit = 0.7 * rig.expected();
    rig.bodies[WedgeRig::kTool].velocity = Vec3(0);
    for (int k = 0; k < 60; ++k) rig.step(0.25, limit);
    // The contacts' own compliance lets the tool in at about limit * 1e-9 m/s.
    EXPECT_NEAR(rig.step(0.25, limit) / limit, 1, 1e-3);
    EXPECT_LT(glm::length(rig.bodies[WedgeRig::kTool].velocity), 1e-6 + 2e-9 * limit);
}

TEST_P(Wedge, LetsGoOfAToolThatBacksAway) {
    WedgeRig rig(GetParam(), 0);
    for (int k = 0; k < 30; ++k) rig.step(0.25);
    for (int k = 0; k < 10; ++k) EXPECT_EQ(rig.step(-0.5), 0);
}

INSTANTIATE_TEST_SUITE_P(Solver, Wedge,
                         testing::Values(Case{300, 45, 20, 35, 35, 0, Row::Kind::velocity},
                                         Case{1, 55, 20, 33, 33, 3000, Row::Kind::velocity},
                                         Case{3000, 90, 22, 40, 13, 0, Row::Kind::velocity},
                                         Case{10, 90, 22, 35, 16, 20000, Row::Kind::contact},
                                         Case{1000, 80, 25, 40, 18, 5000, Row::Kind::contact}));

}  // namespace
}  // namespace berm
