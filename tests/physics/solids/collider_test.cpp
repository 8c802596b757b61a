#include <gtest/gtest.h>

#include <cmath>

#include "physics/multibody/islands.hpp"
#include "tests/physics/solids/stones.hpp"

namespace berm::test {
namespace {

const Vec3 kUp{0, 0, 1};

TEST(Collider, AStackStandsStillAndEachBoxBearsThoseAbove) {
    for (const int boxes : {3, 10}) {
        Yard yard;
        yard.addFloor();
        for (int k = 0; k < boxes; ++k)
            yard.addBox({1, 1, 0.5}, 2000, {{0.03 * (k % 3), 0, 0.25 + 0.501 * k}, glm::angleAxis(0.3 * k, kUp)});
        yard.step(180);
        const Vec3 top = yard.bodies.back().pose.position;
        yard.step(600);
        EXPECT_LT(glm::distance(yard.bodies.back().pose.position, top), 1e-4) << boxes;
        EXPECT_NEAR(top.z, 0.5 * boxes - 0.25, 0.002);
        ASSERT_EQ(std::ssize(yard.collider.strikes()), boxes);
        for (const Strike& strike : yard.collider.strikes()) {
            EXPECT_NEAR(-strike.force.z / (yard.bodies[1].mass * kGravity), boxes - strike.a, 0.01);
            EXPECT_NEAR(strike.point.z, 0.5 * strike.a, 0.002);
        }
    }
}

TEST(Collider, ABoxHoldsUpToItsFrictionAngleAndThenSlidesByCoulombsLaw) {
    for (const double slope : {radians(25.5), radians(27.5), radians(35)}) {
        Yard yard;
        const Quat tilt = glm::angleAxis(0.7, kUp) * glm::angleAxis(slope, Vec3(0, 1, 0));
        yard.addBox({100, 100, 1}, 0, {tilt * Vec3(0, 0, -0.5), tilt}, 1.0);
        yard.addBox({1, 1, 0.3}, 2000, {tilt * Vec3(0, 0, 0.15), tilt * glm::angleAxis(0.4, kUp)}, 0.25);
        yard.step(120);
        const double speed = 2 * kGravity * std::max(0.0, std::sin(slope) - 0.5 * std::cos(slope));
        EXPECT_NEAR(glm::length(yard.bodies[1].velocity), speed, 1e-6 + 0.01 * speed) << degrees(slope);
    }
}

TEST(Collider, TumblingStonesKeepTheirMomentumAndGainNoEnergy) {
    Dice dice(1);
    for (int trial = 0; trial < 40; ++trial) {
        Yard yard{.gravity = Vec3(0)};
        for (const double side : {-1.0, 1.0}) {
            const Solid solid = stone(dice, dice.between(0.4, 1));
            yard.add(solid, 2600, {Vec3(side, 0, 0) + dice.vector(0.1), dice.rotation()});
            yard.bodies.back().velocity = {-side * dice.between(1, 8), 0, 0};
            yard.bodies.back().spin = dice.vector(4);
        }
        const auto momentum = [&] {
            return yard.bodies[0].mass * yard.bodies[0].velocity + yard.bodies[1].mass * yard.bodies[1].velocity;
        };
        const Vec3 before = momentum();
        const double start = yard.energy();
        for (int k = 0; k < 60; ++k) {
            yard.step();
            ASSERT_LE(yard.energy(), start * (1 + 1e-9));
            // A blow sets them turning half a radian in a step, which straight rows cannot foresee.
            ASSERT_LT(yard.deepestOverlap(), 0.03) << trial;
        }
        EXPECT_LT(yard.energy(), 0.99 * start) << trial;
        EXPECT_LT(glm::distance(momentum(), before), 1e-8);
    }
}

TEST(Collider, AThinPlateAtTenMetresASecondCarriesASmallStoneAheadOfIt) {
    Dice dice(2);
    for (int trial = 0; trial < 60; ++trial) {
        Yard yard{.gravity = Vec3(0)};
        // It moves 17 cm in a step: more than the stone and the plate together are thick.
        const BodyId plate = yard.addBox({0.02, 3, 3}, trial % 2 * 7800, {{-dice.between(0.5, 0.7), 0, 0}});
        const BodyId first = yard.add(stone(dice, 0.1), 2600, {Vec3(0), dice.rotation()});
        const BodyId second = yard.add(stone(dice, 0.1), 2600, {{0.14, 0, 0}, dice.rotation()});
        yard.bodies[plate].velocity.x = 10;
        for (int k = 0; k < 12; ++k) {
            yard.step();
            for (const BodyId id : {first, second}) {
                ASSERT_GT(yard.bodies[id].pose.position.x, yard.bodies[plate].pose.position.x + 0.02) << trial;
                // Seen from the plate, a stone comes at 10 m/s and can leave no faster.
                ASSERT_LT(glm::distance(yard.bodies[id].velocity, yard.bodies[plate].velocity), 10.01) << trial;
            }
        }
        EXPECT_GT(yard.bodies[first].velocity.x, 9.5);
    }
}

TEST(Collider, ATruckAtFullSpeedSharesItsMomentumWithABarrier) {
    Yard yard{.gravity = Vec3(0)};
    const BodyId truck = yard.addBox({10, 2.9, 2}, 400, {{-6.03, 0, 0}});
    const BodyId barrier = yard.addBox({0.15, 3, 0.8}, 2400, {});
    const double speed = 37 / 3.6, heavy = yard.bodies[truck].mass, light = yard.bodies[barrier].mass;
    yard.bodies[truck].velocity.x = speed;
    double impulse = 0, fastest = 0;
    for (int k = 0; k < 30; ++k) {
        yard.step();
        ASSERT_GT(yard.collider.distance(truck, barrier, yard.bodies), -0.004);
        for (const Strike& strike : yard.collider.strikes()) {
            impulse -= strike.force.x * kStep;
            fastest = std::max(fastest, strike.speed);
        }
    }
    const double shared = speed * heavy / (heavy + light);
    EXPECT_NEAR(yard.bodies[barrier].velocity.x, shared, 0.05);
    EXPECT_NEAR(impulse, light * yard.bodies[barrier].velocity.x, 1e-6);
    EXPECT_NEAR(fastest, speed, 1e-6);
}

TEST(Collider, AStoneThatClearsACornerIsNotTurnedAside) {
    for (int phase = 0; phase < 20; ++phase) {
        Yard yard{.gravity = Vec3(0)};
        yard.addBox(Vec3(1), 0, {{0, 0, -0.5}});
        yard.add(Solid({convexHull(std::array{Vec3(0)}, 0.1)}), 2600, {{-1.5 + 0.01 * phase, 0, 0.105}});
        yard.bodies[1].velocity.x = 12;
        yard.step(20);
        EXPECT_LT(glm::distance(yard.bodies[1].velocity, Vec3(12, 0, 0)), 1e-6) << phase;
    }
}

TEST(Collider, BodiesThatStartInsideEachOtherAreEasedApart) {
    Dice dice(3);
    for (int trial = 0; trial < 10; ++trial) {
        Yard yard{.gravity = Vec3(0)};
        yard.addBox(Vec3(1), 2000, {});
        yard.add(stone(dice, 0.7), 2600, {dice.vector(0.3), dice.rotation()});
        for (int k = 0; k < 360; ++k) {
            yard.step();
            ASSERT_LT(glm::length(yard.bodies[1].velocity), 0.5) << trial;
        }
        EXPECT_GT(yard.collider.distance(0, 1, yard.bodies), -0.001) << trial;
    }
}

TEST(Collider, ABeltCarriesWhatLiesOnIt) {
    Yard yard;
    yard.bodies = {Body{}, Body{.spin = {0, 2, 0}}};
    yard.collider.add({std::make_shared<const Solid>(Solid({roundedBox({20, 1, 1}, 0.05)})), 0, 0.5, -1, 1, 0.5});
    const BodyId box = yard.addBox(Vec3(0.4), 2000, {{0, 0, 0.7}});
    yard.step(60);
    EXPECT_NEAR(yard.bodies[box].velocity.x, 1, 1e-6);
}

TEST(Collider, FiltersDecideWhoMeets) {
    const auto meet = [](int family, const auto& filter) {
        Yard yard;
        const auto cube = std::make_shared<const Solid>(Solid({roundedBox(Vec3(1), 0.02)}));
        yard.bodies = {Body{}, Body{.pose = {{0, 0, 1}}, .mass = 1}};
        for (const BodyId body : {0, 1}) yard.collider.add({cube, body, 0.5, family});
        filter(yard.collider);
        yard.step();
        return !yard.collider.strikes().empty();
    };
    EXPECT_TRUE(meet(-1, [](Collider&) {}));
    EXPECT_FALSE(meet(-1, [](Collider& collider) { collider.ignore(1, 0); }));
    EXPECT_FALSE(meet(-1, [](Collider& collider) { collider.enable(0, false); }));
    EXPECT_FALSE(meet(2, [](Collider&) {}));
    EXPECT_TRUE(meet(2, [](Collider& collider) { collider.allow(1, 0); }));
}

TEST(Collider, NearBodiesAreSolvedApartUntilASuddenPushClosesTheGap) {
    Yard yard{.gravity = Vec3(0)};
    yard.addBox(Vec3(1), 1000, {});
    yard.addBox(Vec3(1), 1000, {{1.015, 0, 0}});
    yard.collider.addRows(yard.bodies, yard.solver);
    std::vector<Row> rows(yard.solver.rowCount());
    for (int k = 0; k < std::ssize(rows); ++k) rows[k] = yard.solver.row(k);
    ASSERT_FALSE(rows.empty());
    Islands islands;
    islands.find(yard.bodies, rows);
    EXPECT_EQ(islands.count(), 2);

    yard.solver.clear();
    Row push = rowAlong(yard.bodies, 0, kNoBody, Vec3(0), {1, 0, 0});
    push.kind = Row::Kind::velocity;
    push.speed = 3;
    yard.solver.add(push);
    yard.step();
    EXPECT_NEAR(yard.collider.distance(0, 1, yard.bodies), 0, 0.001);
}

}  // namespace
}  // namespace berm::test
