#include "physics/soil/laws.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "physics/core/math.hpp"

namespace berm {
namespace {

Soil soilOf(double frictionDeg, double cohesion = 0) {
    return {.density = 1800, .frictionAngle = radians(frictionDeg), .cohesion = cohesion};
}

TEST(SoilLaws, GrainsMeetTheCalibratedSoils) {
    EXPECT_NEAR(grainFriction(soilOf(44)).sliding, 0.4, 1e-9);
    EXPECT_NEAR(grainFriction(soilOf(44)).rolling, 0.3, 1e-9);
    EXPECT_NEAR(grainFriction(soilOf(39)).sliding, 0.3, 1e-9);
    EXPECT_NEAR(grainFriction(soilOf(39)).rolling, 0.1, 1e-9);
    EXPECT_EQ(grainFriction(soilOf(0)).sliding, 0);
}

TEST(SoilLaws, StrongerSoilNeverHasSlipperierGrains) {
    for (int angle = 0; angle < 60; ++angle) {
        EXPECT_LE(grainFriction(soilOf(angle)).sliding, grainFriction(soilOf(angle + 1)).sliding + 1e-12);
        EXPECT_LE(grainFriction(soilOf(angle)).rolling, grainFriction(soilOf(angle + 1)).rolling + 1e-12);
    }
}

TEST(SoilLaws, CulmannsUprightWallIsRankines) {
    const double rankine = 4 * 7000 / (1800 * kGravity) * std::tan(radians(45 + 25 / 2.0));
    EXPECT_NEAR(criticalHeight(soilOf(25, 7000), kPi / 2, kGravity), rankine, 1e-9);
    EXPECT_EQ(criticalHeight(soilOf(25, 7000), radians(24), kGravity), kInfinity);
}

TEST(SoilLaws, BearingFactorsMeetPublishedTables) {
    // Vesic (1973): Nc is 5.14 at 0 degrees and 30.14 at 30, where Ngamma is 22.40.
    EXPECT_NEAR(bearingCapacity(soilOf(0), 1, 0, kGravity), 5.14, 0.01);
    EXPECT_NEAR(bearingCapacity(soilOf(30), 1, 0, kGravity), 30.14, 0.01);
    EXPECT_NEAR(bearingCapacity(soilOf(30), 0, 2, kGravity) / (1800 * kGravity), 22.40, 0.01);
}

}  // namespace
}  // namespace berm
