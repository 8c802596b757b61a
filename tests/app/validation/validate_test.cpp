// The real-time model beside the grains. docs/validation.md says how the runs in reference/ are made.

#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "app/files/input_error.hpp"
#include "app/files/text_file.hpp"
#include "app/lab/earthmoving/earthmoving_tests.hpp"
#include "app/lab/earthmoving/kept_runs.hpp"
#include "app/lab/experiments.hpp"
#include "app/scenario/soil_file.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm::lab {
namespace {

using testing::HasSubstr;

Soil sand() {
    return {"sand-1", 1600, radians(33), 0, radians(3), 1e7, 0.1, 0.04};
}

Result validate(const Request& request) {
    Progress silent;
    return validateExperiment().run(request, silent);
}

class ReferenceSoil : public testing::TestWithParam<const char*> {};

TEST_P(ReferenceSoil, TheRealTimeModelIsAsNearAsPublished) {
    const Soil soil = shippedSoils().at(GetParam());
    for (const EarthmovingTest& test : {bulldozing(), excavation()}) {
        // One that was missing would be run, for many minutes.
        for (const double grain : test.paperGrains)
            ASSERT_TRUE(keptRun(BERM_REFERENCE, test, *test.model(soil, grain)).has_value()) << grain;
    }
    const Result result =
        validate({.size = Size::paper,
                  .library = {soil},
                  .words = {{"--only", soil.name}, {"--keep", BERM_REFERENCE}, {"--no-continuum", ""}}});
    const Table& misses = result.table("misses");
    const std::map<std::string, double> aims{
        {"force_percent", 15}, {"moved_percent", 15}, {"pile_percent", 25}, {"cut_depth_mm", 10}};
    // The two misses that docs/validation.md gives. They may not grow.
    const std::map<std::string, double> missed{{"bulldozing wet-sand-1 force_percent", 22},
                                               {"excavation dirt-1 cut_depth_mm", 12}};
    for (const std::size_t row : {0, 1}) {
        for (const auto& [key, aim] : aims) {
            const std::string what = std::get<std::string>(misses.rows[row][0]) + " " + soil.name + " " + key;
            EXPECT_LE(std::abs(misses.number(row, key)), missed.contains(what) ? missed.at(what) : aim) << what;
        }
    }
    EXPECT_GE(result.figure("grains").value, 10000);
}

INSTANTIATE_TEST_SUITE_P(Validate, ReferenceSoil,
                         testing::Values("gravel-1", "sand-1", "dirt-1", "wet-sand-1", "cfs-weak"));

TEST(Validate, BothEnginesCutAsDeepAndPushALikePile) {
    const ScratchFolder folder;
    const Request request{
        .library = {sand()},
        .words = {{"--test", "bulldozing"}, {"--keep", folder.path().string()}, {"--no-continuum", ""}}};
    const Result result = validate(request);
    const Table& runs = result.table("runs");
    for (const std::size_t row : {0, 1}) {
        EXPECT_NEAR(runs.number(row, "cut_depth_mm"), 50, 20);
        EXPECT_NEAR(1000 * runs.number(row, "work_kj") / (5 * runs.number(row, "force")), 1, 0.05);

        // It must at least slide its load over the ground.
        EXPECT_GT(runs.number(row, "force"), 0.5 * runs.number(row, "load") * kGravity * std::tan(radians(33)));
    }
    EXPECT_NEAR(runs.number(0, "pile_mm") / runs.number(1, "pile_mm"), 1, 0.5);  // it is under three grains high
    EXPECT_NEAR(result.table("misses").number(0, "force_percent"),
                100 * (runs.number(0, "force") / runs.number(1, "force") - 1), 1e-9);
    EXPECT_THAT(result.warnings, testing::Contains(HasSubstr("too coarse")));

    // The second time, the grains' run is read back.
    const Result again = validate(request);
    EXPECT_EQ(result.figure("kept_runs").value, 0);
    EXPECT_EQ(again.figure("kept_runs").value, 1);
    EXPECT_EQ(again.table("runs").number(1, "force"), runs.number(1, "force"));
    EXPECT_EQ(again.table("runs").number(1, "pile_mm"), runs.number(1, "pile_mm"));
}

// The cut is only two particles deep, and half of one more would add a half to the wedge's weight. An edge that is as
// blunt as a particle nearly doubles the force.
TEST(Validate, TheContinuumsBucketMeetsTheGrainsForceAndLiftsTheirLoad) {
    const std::string grains = "excavation-sand-1-70mm.json";
    const ScratchFolder folder;
    folder.write(grains, readTextFile(std::filesystem::path(BERM_REFERENCE) / grains, 1));
    Request request{.library = {shippedSoils().at("sand-1")},
                    .numbers = {{"--grains", {0.07}}},
                    .words = {{"--test", "excavation"}, {"--keep", folder.path().string()}}};
    const Result result = validate(request);
    const Table& engines = result.table("engines");
    ASSERT_EQ(std::get<std::string>(engines.rows.at(2).at(2)), "sph");
    for (const char* key : {"force", "moved", "load"})
        EXPECT_NEAR(engines.number(2, key) / engines.number(1, key), 1, 0.3) << key;
    EXPECT_NEAR(engines.number(2, "cut_depth_mm"), 300, engines.number(2, "size_mm") / 2);
    EXPECT_THAT(result.warnings, testing::Contains(HasSubstr("only 2 particles deep")));

    // It is kept, and is not taken for a run in another soil.
    const Result again = validate(request);
    EXPECT_EQ(again.figure("kept_continuum_runs").value, 1);
    EXPECT_EQ(again.table("engines").number(2, "force"), engines.number(2, "force"));
    Soil other = request.library.front();
    other.cohesion = 100;
    EXPECT_THAT(
        [&] { keptRun(folder.path(), excavation(), *excavation().continuum(other, excavation().quickSpacing)); },
        testing::ThrowsMessage<InputError>(HasSubstr("other values")));
}

TEST(Validate, RefusesSpacingsThatCannotFitOrAreNotUsed) {
    Request request{.library = {sand()}, .numbers = {{"--spacings", {0.2}}}};
    EXPECT_THAT([&] { validate(request); }, testing::ThrowsMessage<InputError>(HasSubstr("larger --spacings")));
    request.words["--no-continuum"];
    EXPECT_THAT([&] { validate(request); }, testing::ThrowsMessage<InputError>(HasSubstr("--no-continuum")));
}

TEST(Validate, RefusesAnUnknownSoilAndARunThatCannotFit) {
    EXPECT_THAT(
        [] {
            validate({.library = {sand()}, .words = {{"--only", "sand-1,snad-1"}}});
        },
        testing::ThrowsMessage<InputError>(HasSubstr("snad-1")));
    EXPECT_THAT(
        [] {
            validate({.library = {sand()}, .numbers = {{"--grains", {0.0002}}}});
        },
        testing::ThrowsMessage<InputError>(HasSubstr("of memory")));
}

TEST(Validate, RefusesAKeptRunThatIsDamagedOrOfAnotherSoilAndLeavesIt) {
    const std::string name = "bulldozing-sand-1-50mm.json";
    const std::string sound = readTextFile(std::filesystem::path(BERM_REFERENCE) / name, 1);
    const std::map<std::string, std::string> faults{
        {sound.substr(0, sound.size() / 2), "damaged"},
        {replaced(sound, R"("force")", R"("farce")"), "damaged"},
        {replaced(sound, R"("format": 1)", R"("format": 2)"), "format"},
        {replaced(sound, R"("change_mm": [)", R"("change_mm": [0,)"), "do not cover"},
        {replaced(sound, "soil 1474", "soil 1475"), "other values"}};
    for (const auto& fault : faults) {
        const ScratchFolder folder;
        folder.write(name, fault.first);
        const Request request{.library = {shippedSoils().at("sand-1")},
                              .numbers = {{"--grains", {0.05}}},
                              .words = {{"--test", "bulldozing"}, {"--keep", folder.path().string()}}};
        EXPECT_THAT([&] { validate(request); },
                    testing::ThrowsMessage<InputError>(testing::AllOf(HasSubstr(name), HasSubstr(fault.second))));
        EXPECT_EQ(folder.read(name), fault.first);
    }
}

}  // namespace
}  // namespace berm::lab
