// Where the soil goes.
#include <gtest/gtest.h>

#include "tests/physics/world/soil_bin.hpp"

namespace berm::test {
namespace {

TEST(Exchange, ABladeLeavesATrueFloorBetweenGridLevels) {
    const Cut cut{.depth = 0.057, .rake = radians(60)};
    World world(binWith(soilOf(34), cuttingRig(2.4, cut, {{9, 4}}, 0.4)), 1);
    runUntil(world, 9);
    for (int k = 5; k < 35; ++k) {
        for (const double side : {-0.5, 0.0, 0.5}) {
            const Vec3 point = toolPose({3, 5, 0}, 0.4, 0).toParent({0.1 * k, side, 0});
            EXPECT_NEAR(world.groundHeight(Vec2(point)), -cut.depth, 1e-3);
        }
    }
}

TEST(Exchange, ARisingBladeFillsTheGapBehindItsEdge) {
    Rig rig = cuttingRig(3, {.depth = 0.12, .rake = radians(60)}, {{5, 2}});
    rig.path.push_back({11, {8, 5, 0.06}, 0, radians(60)});
    World world(binWith(soilOf(34), rig), 1);
    runUntil(world, 11);
    for (int k = 2; k < 28; ++k) EXPECT_NEAR(world.groundHeight({5 + 0.1 * k, 5}), -0.12 + 0.006 * k, 0.005) << k;
}

TEST(Exchange, ABucketDeliversWhatItHeldAndEveryMicrogramIsAccountedFor) {
    const Soil soil = soilOf(35, 2000, 0.25);
    World world(binWith(soil, scoopingRig()), 1);
    double held = 0;
    for (int second = 1; second <= 26; ++second) {
        runUntil(world, second);
        EXPECT_EQ(world.massError(), 0);
        if (second == 12) held = toolOf(world).load;
    }
    EXPECT_GT(held, 0.6 * 0.72 * soil.looseDensity());
    EXPECT_LT(held, 1.4 * 0.72 * soil.looseDensity());
    EXPECT_EQ(world.readings().particles, 0U);
    EXPECT_NEAR(volumeOf(world, 8.5) * soil.looseDensity() / held, 1, 0.05);
    // All that was loosened now takes a quarter more room.
    EXPECT_NEAR(volumeOf(world) / (0.25 * world.readings().moved / soil.density), 1, 1e-6);
}

TEST(Exchange, ABuriedBucketHoldsNoMoreThanFitsInIt) {
    const Soil soil = soilOf(35, 3000);
    const Rig rig{bucket(),
                  {{0, {3, 5, 0}, 0, radians(45)}, {1, {4, 5, -1}, 0, radians(45)}, {4, {6, 5, -1}, 0, radians(45)}}};
    auto model = binWith(soil, rig);
    model->particleBudget = 600;
    World world(model, 1);
    runUntil(world, 4);
    EXPECT_NEAR(toolOf(world).load / (0.72 * soil.density), 1.05, 0.2);
}

TEST(Exchange, ParticlesDifferInSizeAndFollowTheBudget) {
    const auto particlesWith = [](int budget) {
        auto model = binWith(soilOf(35), scoopingRig());
        model->particleBudget = budget;
        World world(model, 1);
        runUntil(world, 4);
        return world.takeSnapshot().particles;
    };
    const std::vector<ParticleImage> coarse = particlesWith(500);
    EXPECT_NEAR(static_cast<double>(particlesWith(2000).size()) / static_cast<double>(coarse.size()), 4, 0.8);
    const auto [least, most] =
        std::minmax_element(coarse.begin(), coarse.end(), [](auto& a, auto& b) { return a.radius < b.radius; });
    EXPECT_GT(most->radius, 1.4 * least->radius);
    EXPECT_LT(most->radius, 2 * least->radius);
}

TEST(Exchange, NewParticlesDoNotFly) {
    World world(binWith(soilOf(35, 3000), cuttingRig(2, {.depth = 0.5}, {{3, 0.5}})), 1);
    while (world.readings().time() < 3) {
        world.step({});
        for (const ParticleImage& particle : world.takeSnapshot().particles) ASSERT_LT(particle.velocity[2], 1.2);
    }
    EXPECT_GT(world.readings().particles, 300U);
}

TEST(Exchange, AHeldLoadNeitherCreepsNorLeaks) {
    Rig rig = scoopingRig();
    rig.path.resize(6);
    World world(binWith(soilOf(35), rig), 1);
    runUntil(world, 12);
    const std::vector<ParticleImage> before = world.takeSnapshot().particles;
    runUntil(world, 40);
    const std::vector<ParticleImage> later = world.takeSnapshot().particles;
    ASSERT_GT(before.size(), 500U);
    ASSERT_EQ(later.size(), before.size());
    for (std::size_t k = 0; k < before.size(); ++k) EXPECT_EQ(later[k].position, before[k].position);
}

}  // namespace
}  // namespace berm::test
