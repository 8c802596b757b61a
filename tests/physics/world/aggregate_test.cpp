// The force on a tool comes from its aggregates alone. They must arrive at the earthmoving equation, and also do what
// that equation cannot.
#include <gtest/gtest.h>

#include "tests/physics/world/soil_bin.hpp"

namespace berm::test {
namespace {

constexpr double kWidth = 4;  // wide enough that little spills round the ends

// The cut, once the blade has gone `travel` and all that it swept rides on the wedge.
Cut after(const Soil& soil, Cut cut, double travel) {
    cut.surcharge = soil.density * kGravity * cut.depth * travel;
    cut.width = kWidth;
    return cut;
}

TEST(Aggregate, ASlowBladeMeetsTheEarthmovingEquation) {
    struct Case {
        Soil soil;
        Cut cut;
        double heading;
    };
    for (const Case& c :
         {Case{soilOf(30), {0.3, radians(90), 0}, 0.3}, Case{soilOf(40), {0.22, radians(45), radians(22)}, 0},
          Case{soilOf(33, 4000), {0.35, radians(70), radians(12)}, kPi / 4},
          Case{soilOf(5, 40000), {0.25, radians(35), radians(10)}, 0.2}}) {
        World world(binWith(c.soil, cuttingRig(kWidth, c.cut, {{3, 0.3}}, c.heading)), 1);
        runUntil(world, 1.6);
        const double force =
            -glm::dot(Vec2(meanForceUntil(world, 2.4)), Vec2(std::cos(c.heading), std::sin(c.heading)));
        // Spill round the ends takes a few per cent of the surcharge.
        EXPECT_NEAR(force / (kWidth * earthmovingForce(c.soil, after(c.soil, c.cut, 0.15))), 1, 0.05)
            << degrees(c.cut.rake);
    }
}

TEST(Aggregate, TheForceDoesNotFollowTheCellOrTheParticleSize) {
    const Soil soil = soilOf(35, 3000);
    const auto forceWith = [&](double cell, int budget) {
        auto model = binWith(soil, cuttingRig(kWidth, {}, {{3, 0.3}}, 0.3), flatSite({9, 9}, cell));
        model->particleBudget = budget;
        World world(model, 1);
        runUntil(world, 1.6);
        return meanForceUntil(world, 2.4).x;
    };
    const double usual = forceWith(0.1, 1600);
    EXPECT_NEAR(forceWith(0.05, 1600) / usual, 1, 0.05);
    EXPECT_NEAR(forceWith(0.2, 1600) / usual, 1, 0.05);
    EXPECT_NEAR(forceWith(0.1, 8000) / usual, 1, 0.05);
}

TEST(Aggregate, AnAcceleratingBladeFeelsTheZonesMass) {
    // Two blades pass the same place at the same 0.5 m/s. One is steady, and one gains 6 m/s each second.
    constexpr double kAcceleration = 6, kSlow = 0.1;
    const Soil soil = soilOf(35);
    const Cut cut;
    std::vector<Vec2> speeding{{2, kSlow}};
    for (int k = 1; k <= 12; ++k)
        speeding.emplace_back(2 + k * kStep, kSlow + kSlow * k * kStep + kAcceleration * square(k * kStep) / 2);
    World quickening(binWith(soil, cuttingRig(kWidth, cut, speeding)), 1);
    runUntil(quickening, 2 + 4 * kStep);
    const double pushed = -meanForceUntil(quickening, 2 + 10 * kStep).x;
    const double mass = quickening.takeSnapshot().zones.aggregates.at(0).mass;

    World steady(binWith(soil, cuttingRig(kWidth, cut, {{3, 1.6}})), 1);
    runUntil(steady, 1.14);
    const double unhurried = -meanForceUntil(steady, 1.27).x;

    // The wedge slides up its plane at sin(beta) / sin(beta + theta) of the blade's rate, and the blade pushes it at
    // delta to its normal against friction phi.
    const double theta = weakestAngle(soil, after(soil, cut, 0.15)), lean = cut.rake + cut.toolFriction;
    const double share = std::sin(cut.rake) / std::sin(cut.rake + theta) * std::cos(soil.frictionAngle) *
                         std::sin(lean) / std::sin(lean + theta + soil.frictionAngle);
    EXPECT_NEAR((pushed - unhurried) / (share * mass * kAcceleration), 1, 0.2);
}

TEST(Aggregate, ForceGrowsWithTheSquareOfSpeed) {
    const Soil soil = soilOf(35);
    const Cut cut{.depth = 0.2};
    const auto forceAt = [&](double speed) {
        World world(binWith(soil, cuttingRig(kWidth, cut, {{1 + 1.2 / speed, 1.2}})), 1);
        runUntil(world, 1 + 0.4 / speed);
        return -meanForceUntil(world, 1 + 0.8 / speed).x;
    };
    const double crawling = forceAt(0.2);
    for (const double speed : {1.5, 3.0}) {
        const double gained = forceAt(speed) - crawling;
        EXPECT_NEAR(gained / (soil.density * cut.depth * kWidth * square(speed)), 1, 0.3) << speed;
    }
}

TEST(Aggregate, AForceLimitedBladeStallsAndStaysStill) {
    const Soil soil = soilOf(35, 3000);
    const Cut cut;
    Rig rig = cuttingRig(kWidth, cut, {{41, 10}});
    rig.forceLimit = kWidth * earthmovingForce(soil, after(soil, cut, 0.3));
    World world(binWith(soil, rig), 1);
    runUntil(world, 6);
    const double stalledAt = toolOf(world).pose.position.x;
    EXPECT_NEAR(kWidth * earthmovingForce(soil, after(soil, cut, stalledAt - 3)) / rig.forceLimit, 1, 0.1);
    EXPECT_NEAR(-meanForceUntil(world, 26).x / rig.forceLimit, 1, 1e-3);
    EXPECT_NEAR(toolOf(world).pose.position.x, stalledAt, 1e-3);
}

TEST(Aggregate, ABladeTooWeakToShearTheSoilLeavesItWhole) {
    const Soil soil = soilOf(35, 30000);
    const Cut cut;
    Rig rig = cuttingRig(kWidth, cut, {{5, 1}});
    rig.forceLimit = 0.6 * kWidth * earthmovingForce(soil, cut);
    World world(binWith(soil, rig), 1);
    runUntil(world, 5);
    EXPECT_LT(toolOf(world).pose.position.x - 3, 0.02);
    EXPECT_NEAR(world.groundHeight({3.2, 5}), 0, 1e-3);
}

TEST(Aggregate, BackingAwayDropsTheForceToZero) {
    const Cut cut{.rake = radians(80)};
    // The blade spans the bin, so that no soil spills round it into its way back.
    World world(binWith(soilOf(35, 5000), cuttingRig(10.2, cut, {{5, 1}, {6.4, 0.3}})), 1);
    runUntil(world, 4.8);
    const double pushing = glm::length(meanForceUntil(world, 5));
    runUntil(world, 5 + 2 * kStep);
    while (world.readings().time() < 5.9) {
        world.step({});
        // Only the few particles that still lie on the blade weigh on it.
        EXPECT_LT(glm::length(toolOf(world).force), (world.readings().time() < 5.5 ? 0.03 : 0.002) * pushing)
            << world.readings().time();
    }
}

TEST(Aggregate, AdhesionAddsToTheForce) {
    const auto forceWith = [](double adhesion) {
        Rig rig = cuttingRig(kWidth, {}, {{3, 0.3}});
        rig.tool.adhesion = adhesion;
        World world(binWith(soilOf(25, 8000), rig), 1);
        runUntil(world, 1.6);
        return -meanForceUntil(world, 2.4).x;
    };
    EXPECT_GT(forceWith(4000), 1.1 * forceWith(0));
}

TEST(Aggregate, ALoadWeighsOnItsBucketAndResistsBeingLifted) {
    Rig rig = scoopingRig();
    rig.path.resize(7);
    for (int k = 1; k <= 60; ++k)
        rig.path.push_back({12 + k * kStep, {5.8, 5, 2 + square(k * kStep)}, 0, radians(-65)});
    World world(binWith(soilOf(35), rig), 1);
    runUntil(world, 11);
    const double load = toolOf(world).load;
    ASSERT_GT(load, 600);
    EXPECT_NEAR(-meanForceUntil(world, 12).z / (load * kGravity), 1, 1e-3);
    runUntil(world, 12.1);
    EXPECT_NEAR(-meanForceUntil(world, 12.9).z / (load * (kGravity + 2)), 1, 0.01);
}

}  // namespace
}  // namespace berm::test
