// The experiments with flexible bodies, at their quick size.
#include <gtest/gtest.h>

#include "app/lab/experiments.hpp"

namespace berm::lab {
namespace {

Result runQuick(const Experiment& experiment) {
    Progress silent;
    return experiment.run({}, silent);
}

TEST(Beam, ItBendsAsTheorySaysAloneAndUnderSoil) {
    const Result result = runQuick(beamExperiment());
    const auto value = [&](const char* key) { return result.figure(key).value; };
    const double bending = 3e9 * 0.2 * 0.008 * 0.008 * 0.008 / 12;
    EXPECT_NEAR(value("small_deflection") / (0.1 * 0.8 * 0.8 * 0.8 / (3 * bending)), 1, 1e-3);
    EXPECT_NEAR(value("great_deflection") / 0.8, 0.49346, 1e-3);
    EXPECT_NEAR(value("frequency") / (0.55959 / 0.64 * std::sqrt(bending / (1400 * 0.2 * 0.008))), 1, 0.01);

    // The theory is linear, and leaves out the soil's push down the beam.
    EXPECT_GT(value("final_deflection"), 0.02);
    EXPECT_NEAR(value("final_deflection") / result.figure("final_deflection").reference.value_or(0), 1, 0.05);

    // Rankine's active and passive pressures at 30 degrees bound any that is at rest.
    EXPECT_GT(value("pressure_ratio"), 1.0 / 3);
    EXPECT_LT(value("pressure_ratio"), 3);
    EXPECT_EQ(value("mass_beyond"), 0);
}

TEST(TyreLab, HardGroundGivesNewtonsSpeedAndSoilTakesWhatItsRutsCost) {
    const Result result = runQuick(tyreExperiment());
    const Table& cases = result.table("cases");
    const double mass = result.figure("mass").value;

    // With no slip or loss, M dv/dt = throttle x F (1 - v / top), and the throttle's integral is 0.8 x 0.4 s. Turning
    // adds about 3.5 % to the mass.
    const double top = 40 * 0.33, force = 4 * 400 / 0.33;
    const double ideal = top * (1 - std::exp(-0.32 * force / (1.035 * mass * top)));
    for (std::size_t row = 0; row < 4; ++row)
        EXPECT_NEAR(cases.number(row, "load") / (mass * 9.81 / 4), 1, 0.03) << row;
    for (const std::size_t hard : {0, 1}) {
        const std::size_t soil = hard + 2;
        EXPECT_NEAR(cases.number(hard, "peak_speed") / ideal, 1, 0.03) << hard;
        EXPECT_LT(cases.number(hard, "rolling_resistance"), 0.02) << hard;
        EXPECT_LT(cases.number(soil, "peak_speed"), 0.9 * ideal) << soil;
        EXPECT_GT(cases.number(soil, "contact_area"), 2 * cases.number(hard, "contact_area")) << soil;

        // A wheel that sinks by z meets about sqrt(z / D) of its load.
        EXPECT_NEAR(cases.number(soil, "rolling_resistance") / std::sqrt(cases.number(soil, "sinkage") / 0.66), 1, 0.5);
    }
    EXPECT_LT(cases.number(1, "hub_height"), cases.number(0, "hub_height") - 0.003);

    // A light skin that chattered would lose its grip.
    EXPECT_LT(cases.number(3, "slip"), 1.3 * cases.number(2, "slip"));
}

}  // namespace
}  // namespace berm::lab
