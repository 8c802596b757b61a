#include <gmock/gmock.h>

#include "app/files/input_error.hpp"
#include "app/lab/experiments.hpp"

namespace berm::lab {
namespace {

using testing::AllOf, testing::Gt, testing::Lt;

Result runShape(const Experiment& experiment, const std::string& shape) {
    Progress silent;
    return experiment.run({.words = {{"--shape", shape}}}, silent);
}

// Rigid grains with friction need 2 contacts each to stand, and cannot have more than 3 if they are spheres.
TEST(Deposition, BedsComeToRestOnTheirContactsAndWeighWhatTheyShould) {
    for (const std::string shape : {"sphere", "cube"}) {
        const Result result = runShape(depositionExperiment(), shape);
        const Table& beds = result.table("beds");
        EXPECT_LT(beds.number(0, "rest_time"), 0.7) << shape;
        EXPECT_NEAR(beds.number(0, "borne_over_weight"), 1, 0.005) << shape;
        EXPECT_THAT(beds.number(0, "contacts_per_body"), AllOf(Gt(2), Lt(shape == "sphere" ? 3 : 3.5)));
        EXPECT_THAT(beds.number(0, "solid_fraction"), AllOf(Gt(0.45), Lt(0.64))) << shape;
        EXPECT_THAT(result.table("speed").number(0, "actual_over_potential"), AllOf(Gt(0.3), Lt(1)));
        EXPECT_EQ(result.table("speed").number(0, "paper_actual_millions"), shape == "sphere" ? 2.19 : 0.94);
    }
}

TEST(Deposition, RefusesAnUnstableStep) {
    Progress silent;
    EXPECT_THROW(depositionExperiment().run({.numbers = {{"--step", {1e-3}}}}, silent), InputError);
}

// So few grains swing, and what they gain in one turn is a few per cent of the impulses. Grains that slid on the drum
// as one block would hang at its friction angle, 23 degrees, and the ends' friction and the spin carry them higher.
TEST(Drum, TheTorqueBalancesTheWeightsMoment) {
    for (const std::string shape : {"sphere", "tetra"}) {
        const Result result = runShape(drumExperiment(), shape);
        const Table& flows = result.table("flows");
        EXPECT_NEAR(flows.number(0, "torque") / flows.number(0, "weight_moment"), 1, 0.08) << shape;
        EXPECT_NEAR(flows.number(0, "borne_over_weight"), 1, 0.05) << shape;
        EXPECT_THAT(flows.number(0, "angle_deg"), AllOf(Gt(23), Lt(60))) << shape;
    }
}

}  // namespace
}  // namespace berm::lab
