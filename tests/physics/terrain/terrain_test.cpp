#include "physics/terrain/terrain.hpp"

#include <gtest/gtest.h>

#include "tests/physics/terrain/sites.hpp"

namespace berm::test {
namespace {

// A microgram is under a nanometre of a column.
constexpr double kRounding = 1e-8;

TEST(Terrain, ACutStopsBetweenVoxelsAndYieldsItsVolume) {
    Terrain terrain(flatSite({4, 4}), Strata(soilOf(35)));
    Earth soil;
    terrain.cut({7, 9}, -0.2345, soil);
    EXPECT_NEAR(terrain.height({7, 9}), -0.2345, kRounding);
    EXPECT_NEAR(kilograms(soil.total()), 1600 * 0.01 * 0.2345, 1e-8);
    EXPECT_EQ(terrain.loosened(), soil.total());
    EXPECT_EQ(terrain.massGained().total(), -soil.total());
    EXPECT_EQ(terrain.height({8, 9}), 0);
}

TEST(Terrain, SoilPutBackSwellsOnceAndIsLoose) {
    Terrain terrain(flatSite({4, 4}), Strata(soilOf(35, 8000, 0.25)));
    for (int time = 0; time < 3; ++time) {
        Earth soil;
        terrain.cut({7, 9}, -0.43, soil);
        EXPECT_NEAR(kilograms(terrain.loosened()), 1600 * 0.01 * 0.43, 1e-6);
        terrain.fill({7, 9}, soil);
        EXPECT_TRUE(soil.empty());
        EXPECT_NEAR(terrain.height({7, 9}), 0.25 * 0.43, kRounding);
    }
    EXPECT_NEAR(terrain.levels({7, 9}).bank, -0.43, kRounding);
    EXPECT_LT(terrain.surfaceMaterial({7, 9}).cohesion, 0.1 * terrain.surfaceMaterial({8, 9}).cohesion);
    EXPECT_EQ(terrain.massGained().total(), 0);
}

TEST(Terrain, RockStopsACut) {
    Terrain terrain(flatSite({4, 4}), Strata(soilOf(35)));
    Earth soil;
    terrain.cut({1, 1}, -50, soil);
    EXPECT_NEAR(terrain.height({1, 1}), terrain.site().rock, kRounding);
}

TEST(Terrain, OnlyTouchedTilesExistOnAHugeSite) {
    Terrain terrain(flatSite({4000, 4000}), Strata(soilOf(35)));
    EXPECT_EQ(terrain.surface({3999, 17}).height, 0);
    EXPECT_TRUE(terrain.tiles().empty());
    Earth soil;
    terrain.cut({39000, 21000}, -1, soil);
    terrain.fill({5, 5}, soil);
    EXPECT_EQ(terrain.tiles().size(), 2U);
    EXPECT_NEAR(terrain.height({39000, 21000}), -1, kRounding);
    EXPECT_NEAR(terrain.height({5, 5}), 1, kRounding);
}

TEST(Terrain, APlaneIsInterpolatedExactly) {
    const Terrain terrain(shapedSite({8, 8}, [](double x, double y) { return 0.3 * x - 0.2 * y; }), Strata(soilOf(35)));
    const Surface surface = terrain.surface({3.17, 6.39});
    EXPECT_NEAR(surface.height, 0.3 * 3.17 - 0.2 * 6.39, 1e-12);
    EXPECT_NEAR(surface.gradient.x, 0.3, 1e-12);
    EXPECT_NEAR(surface.gradient.y, -0.2, 1e-12);
    EXPECT_NEAR(terrain.surface({-5, 20}).height, -0.2 * 8, 1e-12);
}

TEST(Terrain, AHeldColumnRemembersHowItStoodUntilItIsLetGo) {
    Terrain terrain(flatSite({4, 4}), Strata(soilOf(35)));
    Earth soil;
    for (int step = 1; step <= 3; ++step) {
        terrain.beginStep();
        terrain.hold({7, 9}, true);
        terrain.cut({7, 9}, -0.1 * step, soil);
        EXPECT_EQ(terrain.standing(Cell{7, 9}).surface, 0);
    }
    terrain.beginStep();
    terrain.beginStep();
    EXPECT_NEAR(terrain.standing(Cell{7, 9}).surface, -0.3, kRounding);
}

}  // namespace
}  // namespace berm::test
