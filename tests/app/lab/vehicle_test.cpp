// Whole machines on the continuum, and what a long track costs.

#include <gmock/gmock.h>

#include "app/files/input_error.hpp"
#include "app/lab/experiments.hpp"
#include "app/scenario/soil_file.hpp"

namespace berm::lab {
namespace {

using testing::HasSubstr;

constexpr std::size_t kRealTime = 0, kContinuum = 1;  // rows

Result resultOf(const Experiment& experiment, Request request) {
    if (!experiment.soil.empty()) request.soil = shippedSoils().at(experiment.soil);
    Progress silent;
    return experiment.run(request, silent);
}

// Its brakes give 0.6 g or more, and take 0.15 s to come on. It then rocks on the elastic soil by a few millimetres.
void expectToStopOnTheSoil(const Result& result) {
    const Table& stops = result.table("stops");
    const double speed = result.table("drives").number(kContinuum, "speed");
    EXPECT_LT(stops.number(kContinuum, "stopping"), 0.15 * speed + square(speed) / (2 * 0.6 * kGravity));
    EXPECT_NEAR(stops.number(kContinuum, "last_speed"), 0, 0.03);
    EXPECT_NEAR(stops.number(kContinuum, "borne"), 1, 0.03);
}

// Its tracks press with 67 kPa, under a tenth of this soil's bearing capacity, so the ground is as good as hard.
TEST(Vehicle, TheDozerRidesOnFirmSoilAtItsGearsSpeedAndStops) {
    const Result result = resultOf(vehicleExperiment(), {.words = {{"--machine", "dozer"}}});
    const Table& drives = result.table("drives");
    EXPECT_NEAR(drives.number(kContinuum, "speed") / drives.number(kRealTime, "speed"), 1, 0.1);
    EXPECT_NEAR(drives.number(kContinuum, "slip"), 0.04, 0.05);
    EXPECT_NEAR(result.table("stops").number(kContinuum, "first_sinkage_mm"), 0, 20);
    EXPECT_NEAR(drives.number(kContinuum, "sinkage_mm"), 0, 20);
    expectToStopOnTheSoil(result);
}

// A rigid tyre must sink to find its footing, and the work of the rut holds it back.
TEST(Vehicle, TheLoadersTyresRollAndLeaveRutsAsDeepAsTheySink) {
    const Result result = resultOf(vehicleExperiment(), {.words = {{"--machine", "loader"}}});
    const Table& drives = result.table("drives");
    const double spacing = 1e3 * result.figure("spacing").value, sinkage = drives.number(kContinuum, "sinkage_mm");
    EXPECT_NEAR(drives.number(kContinuum, "speed") / drives.number(kRealTime, "speed"), 0.75, 0.25);
    EXPECT_NEAR(drives.number(kContinuum, "slip"), 0.2, 0.2);
    EXPECT_GT(sinkage, 10);
    EXPECT_LT(sinkage, spacing);
    EXPECT_NEAR(drives.number(kContinuum, "rut_mm"), sinkage, spacing / 2);
    expectToStopOnTheSoil(result);
}

TEST(Scaling, ADriveIsTheSameOnAnyTrackAndMakesOnlyTheSoilThatItPasses) {
    const Result result = resultOf(scalingExperiment(), {});
    const Table &tracks = result.table("tracks"), &way = result.table("way");
    const std::size_t longest = tracks.rows.size() - 1, end = way.rows.size() - 1;
    EXPECT_NEAR(tracks.number(longest, "whole") / tracks.number(0, "whole"), 6000.0 / 20, 2);
    EXPECT_GT(tracks.number(0, "travel"), 0.5);
    for (std::size_t row = 1; row <= longest; ++row) {
        for (const char* key : {"made", "live"}) EXPECT_EQ(tracks.number(row, key), tracks.number(0, key)) << key;
        EXPECT_NEAR(tracks.number(row, "travel"), tracks.number(0, "travel"), 1e-3);
    }

    // The domain spans the track, and moves on by tiles of 0.45 m.
    const double inAMetre = tracks.number(longest, "whole") / tracks.number(longest, "length");
    EXPECT_NEAR(result.figure("made_per_m").value / inAMetre, 1, 0.15);
    EXPECT_GT(way.number(end, "travel"), 7);
    EXPECT_LT(way.number(end, "live"), 1.2 * tracks.number(0, "live"));
    EXPECT_GT(way.number(end, "made") - way.number(end, "live"), 3 * inAMetre);
}

TEST(Scaling, RefusesADriveLongerThanItsTrack) {
    const Request request{.numbers = {{"--lengths", {20, 30}}, {"--distance", {25}}}};
    EXPECT_THAT([&] { resultOf(scalingExperiment(), request); }, testing::ThrowsMessage<InputError>(HasSubstr("16 m")));
}

}  // namespace
}  // namespace berm::lab
