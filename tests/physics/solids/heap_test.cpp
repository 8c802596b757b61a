// Islands with more bodies than the direct solver takes, and ones that it cannot solve.
#include <gtest/gtest.h>

#include <cmath>

#include "physics/multibody/joints.hpp"
#include "physics/multibody/sweeps.hpp"
#include "tests/physics/solids/stones.hpp"

namespace berm::test {
namespace {

// An open box, 2 m square inside, whose floor's top is at z = 0.
Solid skip() {
    std::vector<Convex> plates{roundedBox({2.08, 2.08, 0.04}, 0.02, {{0, 0, -0.02}})};
    for (const double side : {-1.02, 1.02}) {
        plates.push_back(roundedBox({0.04, 2.08, 2}, 0.02, {{side, 0, 1}}));
        plates.push_back(roundedBox({2.08, 0.04, 2}, 0.02, {{0, side, 1}}));
    }
    return Solid(std::move(plates));
}

// Returns their mass.
double dropStones(Yard& yard, int count, Dice& dice) {
    double mass = 0;
    for (int k = 0; k < count; ++k) {
        const Vec3 at = 0.64 * Vec3(glm::ivec3(k % 3 - 1, k / 3 % 3 - 1, k / 9)) + Vec3(0, 0, 0.4);
        const Solid solid = stone(dice, dice.between(0.3, 0.62));
        mass += yard.bodies[yard.add(solid, 2600, {at, dice.rotation()}, 0.6)].mass;
    }
    return mass;
}

double fastest(const Yard& yard) {
    double most = 0;
    for (const Body& body : yard.bodies) most = std::max(most, glm::length(body.velocity));
    return most;
}

// Holds a body as a machine would: on a rigid slide along z, by a ram of bounded force. Returns the ram's row.
int holdOnRam(Yard& yard, BodyId body, double speed, double force) {
    int ram = 0;
    for (int k = 0; k < 6; ++k) {
        const Vec3 axis = Mat3(1)[k % 3];
        Row row = k < 3 ? rowAbout(body, kNoBody, axis)
                        : rowAlong(yard.bodies, body, kNoBody, yard.bodies[body].pose.position, axis);
        row.key = rowKey(RowOwner::machine, body, k);
        row.kind = Row::Kind::velocity;
        if (k == 5) row.speed = speed, row.lower = -force, row.upper = force;
        ram = yard.solver.add(row);
    }
    return ram;
}

TEST(Heap, FortyStonesComeToRestInASkipWhoseRamFeelsTheirWeight) {
    Dice dice(1);
    Yard yard;
    const BodyId held = yard.add(skip(), 7800, {massProperties(skip(), 1).centre});
    const double mass = yard.bodies[held].mass + dropStones(yard, 40, dice);
    double energy = yard.energy(), gained = 0;
    int ram = 0;
    for (int k = 0; k < 360; ++k) {
        ram = holdOnRam(yard, held, 0, 1e6);
        yard.step();
        ASSERT_LT(yard.deepestOverlap(), 0.025) << k;
        gained += std::max(0.0, yard.energy() - energy);
        energy = yard.energy();
    }
    EXPECT_GT(yard.solver.effort().sweeps, 0);
    EXPECT_LT(gained, 0.002 * mass * kGravity);  // by easing overlaps: less than would lift it all 2 mm
    EXPECT_LT(fastest(yard), 0.002);
    EXPECT_LT(yard.deepestOverlap(), 0.001);
    EXPECT_NEAR(yard.solver.force(ram) / (mass * kGravity), 1, 0.002);
    EXPECT_NEAR(yard.bodies[held].pose.position.z, massProperties(skip(), 1).centre.z, 0.001);

    for (int k = 0; k < 60; ++k) {
        holdOnRam(yard, held, std::min(0.1 * k, 1.0), 1e6);
        yard.step();
    }
    for (const Body& body : yard.bodies) EXPECT_NEAR(body.velocity.z, 1, 0.01);
}

TEST(Heap, ARamStallsOnAHeapOfStonesAThousandTimesLighterThanItsForce) {
    Dice dice(2);
    Yard yard;
    yard.add(skip(), 0, {});
    dropStones(yard, 18, dice);
    yard.step(150);
    const BodyId lid = yard.addBox({1.9, 1.9, 0.1}, 4000, {{0, 0, 1.2}});
    int ram = 0;
    for (int k = 0; k < 300; ++k) {
        ram = holdOnRam(yard, lid, -0.5, 1.5e5);
        yard.step();
        ASSERT_LT(yard.deepestOverlap(), 0.02) << k;
    }
    EXPECT_NEAR(yard.solver.force(ram), -1.5e5, 1);
    EXPECT_LT(std::abs(yard.bodies[lid].velocity.z), 0.002);
    EXPECT_LT(yard.deepestOverlap(), 0.003);
}

TEST(Heap, ACopyCarriesOnWithTheSameBits) {
    Dice dice(3);
    Yard yard;
    yard.add(skip(), 0, {});
    dropStones(yard, 18, dice);
    yard.step(40);
    Yard copy = yard;
    const auto digest = [](const Yard& of) {
        Hasher hasher;
        hasher.add(of.bodies);
        of.collider.hash(hasher);
        of.solver.hash(hasher);
        return hasher.digest();
    };
    yard.step(30);
    EXPECT_NE(digest(yard), digest(copy));
    copy.step(30);
    EXPECT_EQ(digest(yard), digest(copy));
}

// A dense problem: contacts with a friction row each, on six motions.
struct Tangle {
    static constexpr int kMotions = 6;
    std::vector<SoftRow> rows;
    std::vector<SplitRow> splits;
    std::vector<double> speeds, amounts = std::vector<double>(kMotions);

    Tangle(Dice& dice, int contacts, double friction) {
        for (int i = 0; i < 2 * contacts; ++i) {
            rows.push_back({.target = dice.between(-1, 1), .softness = 0.1});
            if (i % 2 == 0) rows.back().upper = kInfinity;
            if (i % 2 == 1) rows.back().normal = i - 1, rows.back().friction = friction;
            splits.push_back({i * kMotions});
            for (int k = 0; k < kMotions; ++k) speeds.push_back(dice.between(-1, 1));
        }
    }
};

TEST(Sweeps, FindTheAnswerThatPivotingDoes) {
    Dice dice(4);
    for (int trial = 0; trial < 100; ++trial) {
        Tangle swept(dice, 5, 0.05), pivoted = swept;  // with little friction there is only one answer
        Effort effort;
        ASSERT_TRUE(Complementarity().solve(pivoted.rows, pivoted.speeds, pivoted.amounts, effort));
        Sweeps().solve({swept.rows, swept.splits, swept.speeds, Tangle::kMotions}, swept.amounts, effort);
        for (int k = 0; k < Tangle::kMotions; ++k) ASSERT_NEAR(swept.amounts[k], pivoted.amounts[k], 1e-3) << trial;
    }
}

TEST(Sweeps, KeepBoundsAndMomentumWherePivotingGivesUp) {
    Dice dice(5);
    int fallbacks = 0;
    for (int trial = 0; trial < 10; ++trial) {
        // Four bodies jammed by 150 contacts that cannot all be met.
        std::vector<Body> bodies(4, Body{.mass = 10});
        BodySolver solver;
        for (int k = 0; k < 150; ++k) {
            const Vec3 point = dice.vector(1), normal = dice.direction();
            Row push = rowAlong(bodies, k % 4, k % 3 == 0 ? kNoBody : (k + 1) % 4, point, normal);
            Row rub = rowAlong(bodies, push.a, push.b, point, squareTo(normal));
            push.kind = rub.kind = Row::Kind::velocity;
            push.key = rowKey(RowOwner::contact, 0, 2 * k), rub.key = push.key + 1;
            push.speed = dice.between(-0.2, 0.1), push.lower = 0, push.compliance = 1e-6;
            rub.normalRow = solver.add(push), rub.friction = 2, rub.upper = 0;
            solver.add(rub);
        }
        solver.solve(bodies, Vec3(0));
        fallbacks += solver.effort().fallbacks;
        std::vector<Vec3> momenta(4, Vec3(0));
        for (int k = 0; k < solver.rowCount(); ++k) {
            const Row& row = solver.row(k);
            if (k % 2 == 1) {
                ASSERT_LE(std::abs(solver.force(k)), 2 * solver.force(k - 1) * (1 + 1e-12));
            }
            momenta[row.a] += row.linearA * solver.force(k) * kStep;
            if (row.b != kNoBody) momenta[row.b] += row.linearB * solver.force(k) * kStep;
        }
        for (int id = 0; id < 4; ++id) {
            EXPECT_LT(glm::distance(momenta[id], 10.0 * bodies[id].velocity), 1e-4);
            EXPECT_LT(glm::length(bodies[id].velocity), 1);
        }
    }
    EXPECT_GT(fallbacks, 0);
}

}  // namespace
}  // namespace berm::test
