#include <gtest/gtest.h>

#include <cmath>

#include "app/lab/experiments.hpp"
#include "physics/core/math.hpp"

namespace berm::lab {
namespace {

Result flowOf(const Request& request) {
    Progress progress;
    return bafflesExperiment().run(request, progress);
}

TEST(Baffles, TheFloorAndThePostsTakeTheMomentumThatTheSoilLoses) {
    const Result result = flowOf({});
    const Table& barriers = result.table("barriers");
    const double mass = 1700 * 0.6 * 2.4 * 0.42;
    EXPECT_EQ(result.figure("particles").value, 2800);
    EXPECT_LT(result.figure("momentum_imbalance").value, 1e-3);

    // The floor bears the weight, less what the posts' friction takes, and drags by at most its own friction.
    EXPECT_NEAR(barriers.number(0, "up") / (-9.81 * mass), 1, 0.05);
    EXPECT_GT(barriers.number(0, "along"), 0);
    EXPECT_LT(barriers.number(0, "along"), -0.5 * barriers.number(0, "up"));

    // The scene is its own mirror image.
    EXPECT_NEAR(barriers.number(1, "along") / barriers.number(2, "along"), 1, 0.03);

    // The blow on the two near faces is more than a steady flow's ram pressure, rho v^2, and less than that of an
    // elastic block, rho c v.
    const double flux = 1700 * 1.5 * 0.42 * 0.6, sound = std::sqrt(2e6 * 0.7 / (1.3 * 0.4) / 1700);
    EXPECT_GT(result.figure("peak_force").value, flux * 1.5);
    EXPECT_LT(result.figure("peak_force").value, flux * sound);

    // A rigid block would stop after v^2 / (2 mu g). Soil spreads as well.
    EXPECT_GT(result.figure("run_out").value, square(1.5) / 9.81);

    EXPECT_LT(std::abs(result.figure("mean_force_change_percent").value), 3);
    EXPECT_LT(std::abs(result.figure("peak_force_change_percent").value), 3);
}

TEST(Baffles, TheGpusStandInGivesTheCpusForce) {
    const Request small{.numbers = {{"--spacing", {105}}, {"--duration", {0.3}}}};
    Request onDevice = small;
    onDevice.placement = std::make_shared<Placement>(Backend::cudaOnHost);
    EXPECT_NEAR(flowOf(onDevice).figure("mean_force").value / flowOf(small).figure("mean_force").value, 1, 0.05);
    EXPECT_EQ(onDevice.placement->backend(), Backend::cudaOnHost);
}

}  // namespace
}  // namespace berm::lab
