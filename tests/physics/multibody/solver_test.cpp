#include "physics/multibody/solver.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace berm {
namespace {

class Dice {
public:
    explicit Dice(std::uint64_t seed) : count_(seed << 32U) {}
    double between(double low, double high) { return low + (high - low) * scatter(count_++); }
    Vec3 vector(double reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }

private:
    std::uint64_t count_;
};

// Four bodies of 3 kg to 20 t, tied by a few rigid rows, and touching each other and the world all over.
void makeTangle(Dice& dice, std::vector<Body>& bodies, BodySolver& solver) {
    bodies.resize(4);
    for (Body& body : bodies) {
        const double mass = std::exp(dice.between(1, 10));
        body = {{dice.vector(1), glm::angleAxis(dice.between(0, 3), glm::normalize(dice.vector(1)))},
                dice.vector(1),
                dice.vector(1),
                mass,
                boxInertia(mass, Vec3(1.5) + dice.vector(1))};
    }
    solver.clear();
    const auto add = [&](Row row) {
        row.kind = Row::Kind::velocity;
        row.key = solver.rowCount();
        return solver.add(row);
    };
    for (int k = 0; k < 6; ++k) add(rowAlong(bodies, k % 3, k % 3 + 1, dice.vector(1), glm::normalize(dice.vector(1))));
    for (int k = 0; k < 14; ++k) {
        const BodyId a = k % 4, b = k < 8 ? kNoBody : (k + 1) % 4;
        const Vec3 point = dice.vector(1), normal = glm::normalize(dice.vector(1));
        const Vec3 tangent = glm::normalize(glm::cross(normal, dice.vector(1)));
        Row push = rowAlong(bodies, a, b, point, normal);
        push.lower = 0, push.upper = k % 3 == 0 ? 1e4 : kInfinity, push.compliance = 1e-8;
        const int normalRow = add(push);
        for (const Vec3& direction : {tangent, glm::cross(normal, tangent)}) {
            Row rub = rowAlong(bodies, a, b, point, direction);
            rub.normalRow = normalRow, rub.friction = dice.between(0.2, 1), rub.upper = k % 2 == 0 ? 0 : 500;
            add(rub);
        }
    }
}

// The second route is the problem's own statement: momentum balances, and a row misses its target only at a bound.
TEST(Solver, RandomTanglesMeetTheComplementarityConditions) {
    BodySolver solver;  // its warm start is from the last tangle, and so is as bad as can be
    for (int seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        std::vector<Body> bodies;
        makeTangle(dice, bodies, solver);
        std::vector<Vec3> gained;
        gained.reserve(bodies.size());
        for (const Body& body : bodies) gained.push_back(-body.mass * body.velocity);
        solver.solve(bodies, Vec3(0));
        ASSERT_EQ(solver.effort().fallbacks, 0);

        for (int k = 0; k < solver.rowCount(); ++k) {
            const Row& row = solver.row(k);
            const double force = solver.force(k), miss = rowSpeed(row, bodies) + row.compliance * force;
            const double upper = row.upper + (row.normalRow < 0 ? 0 : row.friction * solver.force(row.normalRow));
            const double lower = row.normalRow < 0 ? row.lower : -upper;
            // The least softness lets a row of a 3 kg body that stops 20 t miss by 1e-4 m/s.
            ASSERT_TRUE(force >= lower - 1e-3 && force <= upper + 1e-3);
            ASSERT_TRUE(miss < 1e-3 || force < lower + 1e-3);
            ASSERT_TRUE(miss > -1e-3 || force > upper - 1e-3);
            gained[row.a] -= row.linearA * force * kStep;
            if (row.b != kNoBody) gained[row.b] -= row.linearB * force * kStep;
        }
        for (std::size_t id = 0; id < bodies.size(); ++id) {
            ASSERT_LT(glm::length(gained[id] + bodies[id].mass * bodies[id].velocity), 0.1);  // N s, of up to 20,000
        }
    }
}

TEST(Solver, ACopyCarriesOnWithTheSameBits) {
    Dice dice(7);
    std::vector<Body> bodies;
    BodySolver solver;
    makeTangle(dice, bodies, solver);
    solver.solve(bodies, {0, 0, -kGravity});
    BodySolver copy = solver;
    std::vector<Body> twins = bodies;
    solver.solve(bodies, {0, 0, -kGravity});
    copy.solve(twins, {0, 0, -kGravity});
    Hasher first, second;
    solver.hash(first);
    copy.hash(second);
    EXPECT_EQ(first.digest(), second.digest());
    EXPECT_EQ(bodies[2].spin, twins[2].spin);
}

TEST(Solver, ARepeatedRigidRowCarriesNothing) {
    std::vector<Body> bodies{{.mass = 10}};
    BodySolver solver;
    for (int k = 0; k < 2; ++k) solver.add(rowAlong(bodies, 0, kNoBody, Vec3(0), {0, 0, 1}));
    solver.solve(bodies, {0, 0, -kGravity});
    EXPECT_NEAR(solver.force(0), 10 * kGravity, 1e-9);
    EXPECT_EQ(solver.force(1), 0);
}

TEST(Solver, ATumblingBodyKeepsItsEnergyAndAngularMomentum) {
    std::vector<Body> bodies{{.spin = {0.1, 3, 0.1}, .mass = 10, .inertia = boxInertia(10, {1, 2, 3})}};
    const auto momentum = [&] {
        const Body& body = bodies[0];
        return body.pose.rotation * (body.inertia * (glm::conjugate(body.pose.rotation) * body.spin));
    };
    const Vec3 before = momentum();
    const double energy = glm::dot(before, bodies[0].spin);
    BodySolver solver;
    for (int k = 0; k < 600; ++k) {
        solver.solve(bodies, Vec3(0));
        advance(bodies);
    }
    EXPECT_NEAR(glm::dot(momentum(), bodies[0].spin) / energy, 1, 1e-9);
    EXPECT_LT(glm::distance(momentum(), before) / glm::length(before), 0.05);  // first order: spin * h
}

}  // namespace
}  // namespace berm
