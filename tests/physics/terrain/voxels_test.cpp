// Layers, mixed spoil and compaction.
#include <gtest/gtest.h>

#include "physics/terrain/terrain.hpp"
#include "tests/physics/terrain/sites.hpp"

namespace berm::test {
namespace {

constexpr Cell kHere{7, 9};

Soil packable(double compressionIndex, double swell) {
    Soil soil = soilOf(30, 6000, swell);
    soil.compressionIndex = compressionIndex;
    return soil;
}

// 0.25 m of light sand on heavy clay, under a surface that slopes.
Terrain sandOnClay() {
    Soil sand = soilOf(36, 0, 0.1), clay = soilOf(20, 30000, 0.4);
    clay.density = 2000;
    sand.colour = Vec3(1, 1, 0);
    clay.colour = Vec3(0, 0, 1);
    return {shapedSite({4, 4}, [](double x, double) { return 0.1 * x; }),
            Strata(clay, std::vector<SoilLayer>{{sand, 0.25}})};
}

TEST(Layers, FollowTheStartingSurfaceAndYieldTheirOwnSoil) {
    Terrain terrain = sandOnClay();
    const double top = terrain.height(kHere);
    EXPECT_EQ(terrain.materialAt(kHere, top - 0.249).cohesion, 0);
    EXPECT_EQ(terrain.materialAt(kHere, top - 0.251).cohesion, 30000);
    EXPECT_NEAR(terrain.massAbove(kHere, top - 0.4), 0.01 * (0.25 * 1600 + 0.15 * 2000), 1e-8);

    Earth earth;
    for (const double depth : {0.13, 0.26, 0.4}) terrain.cut(kHere, top - depth, earth);
    EXPECT_NEAR(kilograms(earth.of[0]), 0.01 * 0.25 * 1600, 1e-8);
    EXPECT_NEAR(kilograms(earth.of[1]), 0.01 * 0.15 * 2000, 1e-8);
    EXPECT_EQ(terrain.surfaceMaterial(kHere).cohesion, 30000);
}

TEST(Layers, SpoilRemembersWhatItIsMadeOf) {
    Terrain terrain = sandOnClay();
    Earth sand, clay;
    terrain.cut(kHere, terrain.height(kHere) - 0.25, sand);
    terrain.cut(kHere, terrain.height(kHere) - 0.25, clay);
    constexpr Cell kHeap{20, 20};
    const double ground = terrain.height(kHeap);
    terrain.fill(kHeap, sand);
    terrain.fill(kHeap, clay);
    EXPECT_NEAR(terrain.height(kHeap) - ground, 0.25 * 1.1 + 0.25 * 1.4, 1e-8);
    EXPECT_EQ(terrain.materialAt(kHeap, ground + 0.1).cohesion, 0);
    EXPECT_NEAR(terrain.materialAt(kHeap, ground + 0.5).cohesion, 30000 * kLooseCohesionShare, 1e-6);
    EXPECT_NEAR(terrain.strata().colour(terrain.topSoil(kHeap)).b, 1, 1e-9);

    Earth again;
    terrain.cut(kHeap, ground, again);
    EXPECT_NEAR(kilograms(again.of[0]), 0.01 * 0.25 * 1600, 1e-7);
    EXPECT_NEAR(kilograms(again.of[1]), 0.01 * 0.25 * 2000, 1e-7);
    EXPECT_NEAR(terrain.strata().colour(again).b, 0.35 / (0.35 + 0.275), 1e-6);
}

TEST(Compaction, SettlementIsTheIntegralOfTheLawOverTheSpreadingStress) {
    constexpr double kPressure = 300e3, kRadius = 0.5;
    // Each slice of the bank thins from dz to dz / w, at the stress of its depth.
    double expected = 0;
    for (int mm = 0; mm < 5000; ++mm) {
        const double z = (mm + 0.5) / 1000;
        const double stress = kPressure * (1 - std::pow(z / std::hypot(kRadius, z), 3));
        expected += 0.001 * (1 - 1 / std::max(1 + 0.1 * std::log(stress / 98e3), 1.0));
    }
    for (const double cell : {0.05, 0.1, 0.2}) {
        Terrain terrain(flatSite({4, 4}, cell), Strata(packable(0.1, 0.2)));
        EXPECT_NEAR(terrain.compact(kHere, kPressure, kRadius) / expected, 1, 0.02);
        EXPECT_NEAR(-terrain.height(kHere) / expected, 1, 0.02);
        EXPECT_EQ(terrain.massGained().total(), 0);
        EXPECT_GT(terrain.surfaceMaterial(kHere).modulus, 1.3 * 5e6);
    }
}

TEST(Compaction, TheBankBearsItsPreconsolidationAndLooseSoilDoesNot) {
    Terrain terrain(flatSite({4, 4}), Strata(packable(0.1, 0.25)));
    EXPECT_EQ(terrain.compact(kHere, 90e3, 1), 0);
    EXPECT_TRUE(terrain.tiles().empty());

    Earth earth;
    terrain.cut(kHere, -0.2, earth);
    terrain.fill(kHere, earth);
    const double loose = terrain.surfaceMaterial(kHere).cohesion;
    terrain.compact(kHere, 90e3, 20);
    const double compaction = 1 + 0.1 * std::log(90 / 98.0);
    EXPECT_NEAR(terrain.height(kHere), 0.2 / compaction - 0.2, 1e-5);
    EXPECT_NEAR(terrain.topCompaction(kHere), compaction, 1e-4);
    EXPECT_GT(terrain.surfaceMaterial(kHere).cohesion, 5 * loose);
}

TEST(Compaction, StonySpoilStaysBulked) {
    Terrain terrain(flatSite({4, 4}), Strata(packable(0.02, 0.67)));
    Earth earth;
    terrain.cut(kHere, -0.2, earth);
    terrain.fill(kHere, earth);
    terrain.compact(kHere, 60e3, 20);
    EXPECT_NEAR(terrain.topCompaction(kHere), 1 / 1.67 + 0.02 * std::log(60), 1e-4);
}

TEST(Compaction, LastsUntilTheSoilIsDug) {
    Terrain terrain(flatSite({4, 4}), Strata(packable(0.3, 0.25)));
    EXPECT_NEAR(terrain.compact(kHere, 1e6, 20, 0.01), 0.01, 1e-6);
    terrain.compact(kHere, 1e6, 20);
    const double packed = terrain.height(kHere);
    EXPECT_NEAR(packed, -5 * (1 - 1 / kMostCompaction), 0.2);
    EXPECT_EQ(terrain.compact(kHere, 5e5, 20), 0);

    Earth earth;
    terrain.cut(kHere, packed - 0.5, earth);
    EXPECT_NEAR(kilograms(earth.total()), 0.01 * 0.5 * 1600 * kMostCompaction, 1e-5);
    terrain.fill(kHere, earth);
    EXPECT_NEAR(terrain.height(kHere), packed - 0.5 + 0.5 * kMostCompaction * 1.25, 1e-6);
}

}  // namespace
}  // namespace berm::test
