#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "physics/terrain/heap.hpp"
#include "physics/world/world.hpp"
#include "tests/physics/bodies/ground_trial.hpp"

namespace berm::test {
namespace {

constexpr Vec2 kMiddle(4.03, 3.98);

// Strong enough never to be pushed aside.
Soil loam() {
    Soil soil = soilOf(35, 30e3, 0.25);
    soil.compressionIndex = 0.1;
    return soil;
}

// A slab 1 m square.
Model slabOn(const Soil& soil, double pressure, double cell = 0.1, double heading = 0) {
    return {.soil = soil,
            .site = flatSite({8, 8}, cell),
            .blocks = {{.size = {1, 1, 0.6}, .mass = pressure / kGravity, .at = kMiddle, .heading = heading}}};
}

Model boxOnSlope(const Soil& soil, double slopeDeg, const Vec3& size, double mass) {
    return {.soil = soil,
            .site = shapedSite({12, 8}, [&](double x, double) { return x * std::tan(radians(slopeDeg)); }),
            .blocks = {{.size = size, .mass = mass, .at = {9, 4}}}};
}

double settlement(const Model& model, double seconds = 6) {
    GroundTrial trial(model);
    trial.run(seconds);
    return -trial.height(kMiddle);
}

double creepInAMinute(GroundTrial& trial) {
    const Vec3 start = trial.body().position;
    trial.run(60);
    return glm::distance(trial.body().position, start);
}

// The integral of 1 - 1/w down through the soil, with Boussinesq's stress at the depth that each slice ends at.
double settlementByLaw(const Soil& soil, double pressure) {
    constexpr double kSlice = 1e-3;
    double depth = 0, sunk = 0;
    while (depth < 5) {
        const double stress = pressure * (1 - std::pow(1 + 1 / kPi / square(depth + kSlice / 2), -1.5));
        const double w = std::clamp(1 + soil.compressionIndex * std::log(stress / soil.preconsolidation), 1.0, 1.2);
        depth += kSlice / w;
        sunk += kSlice - kSlice / w;
    }
    return sunk;
}

// The tolerance is for voxels of 0.1 m, against a stress that fades over about 0.6 m.
TEST(Sinking, FollowsTheCompactionLawAsThePressureDoubles) {
    for (const double pressure : {150e3, 300e3, 600e3}) {
        const double expected = settlementByLaw(loam(), pressure);
        EXPECT_NEAR(settlement(slabOn(loam(), pressure)), expected, 0.08 * expected) << pressure;
    }
}

TEST(Sinking, DoesNotDependOnCellSizeOrHeading) {
    const double expected = settlement(slabOn(loam(), 300e3));
    for (const double cell : {0.05, 0.1, 0.25}) {
        EXPECT_NEAR(settlement(slabOn(loam(), 300e3, cell, radians(37))), expected, 0.08 * expected) << cell;
    }
}

TEST(Sinking, BelowThePreconsolidationStressThereIsOnlyElasticGive) {
    GroundTrial trial(slabOn(loam(), 80e3));
    trial.run(3);
    EXPECT_TRUE(trial.terrain.tiles().empty());
    const double give = 80e3 / loam().youngsModulus;  // F / (E sqrt A)
    EXPECT_NEAR(0.3 - trial.body().position.z, give, 0.01 * give);
    ASSERT_EQ(trial.footprints.size(), 1U);
    EXPECT_NEAR(trial.footprints[0].load, 80e3, 1);
}

TEST(Sinking, TheBodyIsLetDownWithoutChatter) {
    for (const double modulus : {5e6, 1e8}) {
        Soil soil = loam();
        soil.youngsModulus = modulus;
        GroundTrial trial(slabOn(soil, 300e3));
        trial.run(0.8);
        for (int k = 0; k < 300; ++k) {
            trial.step();
            ASSERT_NEAR(trial.footprints.at(0).load, 300e3, 30e3) << modulus << " " << k;
        }
        EXPECT_GT(-trial.height(kMiddle), 0.04);
    }
}

TEST(Sinking, LooseSoilGivesWhereTheBankDoesNot) {
    GroundTrial trial(slabOn(loam(), 60e3));
    trial.loosen(0.4);
    trial.state.blocks = {};
    trial.state.bodies.clear();
    trial.state.blocks.place(trial.model.blocks, trial.terrain, trial.state.bodies);
    trial.run(6);
    // 0.4 m of bank at the w of the surface's stress, and at that of the stress under it, brackets the thickness.
    const auto levelAt = [](double stress) { return 0.4 / (1 + 0.1 * std::log(stress / 98e3)) - 0.4; };
    EXPECT_GT(trial.height(kMiddle), levelAt(60e3));
    EXPECT_LT(trial.height(kMiddle), levelAt(0.75 * 60e3));
    EXPECT_NEAR(trial.height({1, 1}), 0.1, 1e-6);
    EXPECT_LT(creepInAMinute(trial), 1e-4);
    EXPECT_EQ(trial.terrain.massGained().total(), 0);
}

// Terzaghi's q = rho g (D Nq + B Ngamma / 2), with the published Nq = 18.40 and Ngamma = 22.40 at 30 degrees.
TEST(Sinking, AnOverloadStopsWhereTheOverburdenBearsIt) {
    const Soil sand = soilOf(30);
    const double pressure = sand.density * kGravity * (0.25 * 18.40 + 22.40 / 2);
    for (const double cell : {0.1, 0.2}) {
        GroundTrial trial(slabOn(sand, pressure, cell, cell > 0.1 ? 0.5 : 0));
        trial.run(25);
        EXPECT_NEAR(-trial.height(kMiddle), 0.25, 0.025) << cell;
        EXPECT_GT(trial.height(kMiddle + Vec2(0, 1.2)), 0.02) << "a berm";
        EXPECT_LT(creepInAMinute(trial), 1e-4) << cell;
        EXPECT_TRUE(trial.terrain.settled());
        EXPECT_EQ(trial.terrain.massGained().total(), 0);
    }
    EXPECT_EQ(settlement(slabOn(sand, 0.9 * sand.density * kGravity * 22.40 / 2)), 0);
}

// The small block is narrower than the coarsest cell, and goes in deeper than its own height.
TEST(Sinking, AnOverloadOnASlopeDoesNotDependOnCellSize) {
    Soil topsoil = soilOf(30, 3500, 0.44);
    topsoil.density = 1370, topsoil.youngsModulus = 4e6;
    topsoil.compressionIndex = 0.15, topsoil.preconsolidation = 40e3;
    for (const Block& block : {Block{Vec3(1), 40e3, kMiddle}, Block{Vec3(0.2), 2e3, kMiddle, 0.4}}) {
        std::vector<Vec3> moves;
        for (const double cell : {0.05, 0.1, 0.25}) {
            const auto slope = [](double x, double) { return x * std::tan(radians(17)); };
            GroundTrial trial({.soil = topsoil, .site = shapedSite({8, 8}, slope, cell), .blocks = {block}});
            const Vec3 start = trial.body().position;
            trial.run(10);
            const Vec3 rest = trial.body().position;
            moves.push_back(rest - start);
            EXPECT_LT(moves.back().z, -0.5 * block.size.z) << cell;
            EXPECT_LT(glm::distance(moves.back(), moves[0]), 0.1 * glm::length(moves[0])) << cell;
            trial.run(3);
            EXPECT_LT(glm::distance(trial.body().position, rest), 1e-4) << cell;
            EXPECT_EQ(trial.terrain.massGained().total(), 0);
        }
    }
}

TEST(Blocks, StayPutOnASlopeOnceSunk) {
    for (const double mass : {500.0, 20e3}) {
        GroundTrial trial(boxOnSlope(loam(), 15, {1, 1, 0.4}, mass));
        trial.run(10);
        EXPECT_NEAR(trial.body().position.x, 9, 0.3) << mass;
        EXPECT_LT(creepInAMinute(trial), 1e-4) << mass;
    }
}

TEST(Blocks, SlideByCoulombsLaw) {
    GroundTrial trial(boxOnSlope(soilOf(15, 1e6), 25, {0.6, 0.6, 0.2}, 100));
    trial.run(1);
    const double before = glm::length(trial.state.bodies[0].velocity);
    trial.run(1);
    const double expected = kGravity * (std::sin(radians(25)) - std::tan(radians(15)) * std::cos(radians(25)));
    EXPECT_NEAR(glm::length(trial.state.bodies[0].velocity) - before, expected, 0.02 * expected);
}

TEST(Blocks, ToppleWhenTall) {
    GroundTrial trial(boxOnSlope(loam(), 20, {0.4, 0.8, 2}, 1200));
    trial.run(6);
    EXPECT_NEAR(std::abs((trial.body().rotation * Vec3(0, 0, 1)).z), std::sin(radians(20)), 0.03);
    EXPECT_LT(glm::length(trial.state.bodies[0].velocity), 1e-4);
}

TEST(Blocks, StayWhereTheyAreBuriedAndFallWhenUndermined) {
    GroundTrial trial(slabOn(soilOf(33), 15e3));
    trial.run(2);
    const Vec3 start = trial.body().position;
    for (int k = 0; k < 600; ++k) {
        Mass soil = massOf(k < 300 ? 60 : 0);
        heapUp(trial.terrain, kMiddle + Vec2(0.8, 0.3), 0.6, 0, soil);
        trial.step();
        ASSERT_LT(glm::distance(trial.body().position, start), 1e-4) << k;
    }
    EXPECT_GT(trial.height(kMiddle), 0.7);

    Earth dug;
    for (int j = 0; j < trial.model.site->rows; ++j) {
        for (int i = 0; i < trial.model.site->columns; ++i) trial.terrain.cut({i, j}, -0.5, dug);
    }
    trial.run(3);
    EXPECT_NEAR(trial.body().position.z, start.z - 0.5, 0.01);
}

TEST(Blocks, OfAnyShapeComeToRestOnRoughGround) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        std::uint64_t draws = 100 * seed;
        const auto between = [&](double low, double high) { return std::lerp(low, high, scatter(draws++)); };
        Soil soil = soilOf(between(28, 42), seed % 2 == 0 ? 0 : between(1e3, 20e3), between(0, 0.4));
        soil.compressionIndex = between(0, 0.15);
        soil.youngsModulus = between(4e6, 5e7);
        const double waves = between(1, 4);
        const Vec3 size{between(0.1, 2), between(0.1, 2), between(0.1, 2)};
        const Block block{size, between(500, 7800) * size.x * size.y * size.z, kMiddle, between(0, 6), between(0, 1)};
        GroundTrial trial(
            {.soil = soil,
             .site = shapedSite(
                 {8, 8}, [&](double x, double y) { return 0.3 / waves * std::sin(waves * x) * std::cos(waves * y); }),
             .blocks = {block}});
        const double start = trial.body().position.z;
        for (int k = 0; k < 20 * kStepsPerSecond; ++k) {
            trial.step();
            ASSERT_LE(trial.body().position.z, start + 0.02) << seed;
        }
        const Vec3 rest = trial.body().position;
        EXPECT_GT(rest.z, -0.5) << seed;
        trial.run(5);
        EXPECT_LT(glm::distance(trial.body().position, rest), 1e-5) << seed;
        EXPECT_EQ(trial.terrain.massGained().total(), 0) << seed;
    }
}

TEST(Blocks, AreBuriedByAWallThatFalls) {
    World world(
        std::make_shared<Model>(Model{.soil = soilOf(30, 3000, 0.3),
                                      .site = shapedSite({9, 2}, [](double x, double) { return x < 4 ? 3 : 0; }),
                                      .blocks = {{.size = {0.6, 0.6, 0.5}, .mass = 400, .at = {4.6, 1}}}}),
        1);
    for (int k = 0; k < 10 * kStepsPerSecond; ++k) {
        world.step({});
        ASSERT_LT(glm::distance(world.readings().blocks[0].position, Vec3(4.6, 1, 0.25)), 0.005) << k;
    }
    EXPECT_GT(world.groundHeight({4.6, 1}), 0.6);
    EXPECT_EQ(world.readings().particles, 0U);
    EXPECT_EQ(world.massError(), 0);
}

TEST(Blocks, SinkInAWholeWorldAfterADrop) {
    Model model = slabOn(loam(), 300e3);
    model.blocks[0].drop = 0.3;
    World world(std::make_shared<Model>(model), 1);
    EXPECT_NEAR(world.readings().blocks[0].position.z, 0.6, 1e-9);
    for (int k = 0; k < 360; ++k) world.step({});
    EXPECT_GT(-world.groundHeight(kMiddle), 0.95 * settlementByLaw(loam(), 300e3));
    EXPECT_NEAR(world.readings().blocks[0].position.z, world.groundHeight(kMiddle) + 0.3, 0.07);
    EXPECT_EQ(world.massError(), 0);
}

}  // namespace
}  // namespace berm::test
