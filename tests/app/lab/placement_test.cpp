#include "app/lab/placement.hpp"

#include <gmock/gmock.h>

namespace berm::lab {
namespace {

TEST(Placement, NoTrialGoesBackToADeviceThatHasFailed) {
    std::vector<std::string> notes;
    Placement placement(Backend::cudaOnHost, [&](const std::string& note) { notes.push_back(note); });
    EXPECT_EQ(placement.backend(), Backend::cpu);

    placement.choose(grainWorkload(nullptr, 100));
    placement.watch({.inUse = Backend::cudaOnHost});
    EXPECT_EQ(placement.backend(), Backend::cudaOnHost);

    placement.watch({.fault = "it fell off the bus"});
    placement.watch({.fault = "it is still gone"});
    EXPECT_EQ(placement.backend(), Backend::cpu);
    EXPECT_EQ(placement.choice().backend, Backend::cudaOnHost);
    EXPECT_THAT(notes, testing::ElementsAre(testing::HasSubstr("it fell off the bus")));
}

struct WrongAtSpheres final : Hardware {
    const device::GpuSurvey& gpus() const override { return survey; }
    double freeGpuMemory() const override { return 1e10; }
    double hostMemory() const override { return 1e10; }
    CheckResult selfCheck(Backend /*backend*/, Solved solved) const override {
        return {.fault = solved == Solved::spheres ? "it sorts wrongly" : ""};
    }

    device::GpuSurvey survey{.gpus = {{.name = "Card"}}, .chosen = 0};
};

TEST(Placement, EachSolverOfAnExperimentPassesItsOwnSelfCheck) {
    const WrongAtSpheres hardware;
    Placement placement(std::nullopt, {}, hardware);
    placement.choose(continuumWorkload(1e5));
    EXPECT_EQ(placement.backend(), Backend::cuda);

    placement.choose(grainWorkload(nullptr, 1e5));
    EXPECT_EQ(placement.backend(), Backend::cpu);
    EXPECT_EQ(placement.fault(), "Card failed the self-check for spheres: it sorts wrongly");
}

}  // namespace
}  // namespace berm::lab
