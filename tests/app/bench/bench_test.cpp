// The benchmarks measure what they say that they do. Nothing here asserts on a time.
#include <gtest/gtest.h>

#include <cmath>

#include "app/bench/bed.hpp"
#include "app/bench/demo.hpp"

namespace berm {
namespace {

TEST(Bed, StartsWithEverySphereInsideAndNoneTouching) {
    for (const int count : {100, 1000, 5000}) {
        const StirredBed bed(count);
        ASSERT_EQ(bed.spheres.size(), count);
        const BedQuality quality = judgeBed(bed, bed.spheres, bed.plateCentre(0));
        EXPECT_EQ(quality.lost, 0);
        EXPECT_EQ(quality.worstOverlap, 0);
        EXPECT_LT(bed.spheres.back().centre.z, StirredBed::kHeight - StirredBed::kDiameter);
    }
}

TEST(Bed, ThePlateRestsAndThenShuttles) {
    const StirredBed bed(1000);  // L = 1 m, so a crossing takes 1 s
    for (const int step : {0, 120, 240}) EXPECT_NEAR(bed.plateCentre(step).x, -0.25, 1e-12);
    for (const int step : {180, 300}) EXPECT_NEAR(bed.plateCentre(step).x, 0.25, 1e-12);
    EXPECT_NEAR(bed.plateCentre(150).x, 0, 1e-12);
    EXPECT_NEAR(bed.plateCentre(0).z - bed.plateHalfSize.z, 0.4, 1e-12);
}

TEST(Bed, IsJudgedByOverlapsDepthAndLosses) {
    const StirredBed bed(1000);
    const std::vector<BedSphere> spheres{
        {{0.2, 0.2, 0.5}, 0.05},   {{0.29, 0.2, 0.5}, 0.05},  // 10 mm into each other
        {{0.3, -0.3, 0.02}, 0.05},                            // 30 mm into the floor
        {{-0.17, 0, 0.98}, 0.05},                             // 20 mm into the plate
        {{0.6, 0, 0.5}, 0.05},     {{-0.25, 0, 1}, 0.05},    {{0, 0, std::nan("")}, 0.05}};
    const BedQuality quality = judgeBed(bed, spheres, bed.plateCentre(0));
    EXPECT_NEAR(quality.meanOverlap, 0.02, 1e-12);
    EXPECT_NEAR(quality.worstOverlap, 0.03, 1e-12);
    EXPECT_NEAR(quality.depth, 1, 1e-12);
    EXPECT_EQ(quality.lost, 1000 - 4);
}

TEST(Bed, InBermIsFirmAndLosesNothing) {
    const StirredBed bed(5000);
    const BedResult result = runBed(bed, *makeBermBed(bed, 2));
    EXPECT_EQ(result.quality.lost, 0);
    EXPECT_LT(result.quality.meanOverlap, 0.01 * StirredBed::kDiameter);  // Bullet's is 4 %
    // Ten layers hold 0.529 m of solid. Random packings of spheres fill from about 0.5, loose and stirred, to 0.64.
    EXPECT_GT(result.quality.depth, 0.529 / 0.64);
    EXPECT_LT(result.quality.depth, 0.529 / 0.5);
    // A rough sphere needs four neighbours to be held, and has room for twelve; each contact is shared by two.
    EXPECT_GT(result.contacts, 2 * 5000);
    EXPECT_LT(result.contacts, 6 * 5000);
}

TEST(Demo, DigsWhileItIsTimed) {
    EXPECT_GT(runDemo(1, 15).particles, 10);
}

}  // namespace
}  // namespace berm
