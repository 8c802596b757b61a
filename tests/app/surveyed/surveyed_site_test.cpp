#include <gmock/gmock.h>

#include <cmath>

#include "app/files/sources.hpp"
#include "app/operator/choice.hpp"
#include "app/recording/recorder.hpp"
#include "app/recording/take_over.hpp"
#include "app/run/run.hpp"
#include "app/site/esri_grid.hpp"
#include "app/site/landform.hpp"
#include "app/site/writers.hpp"
#include "physics/terrain/orthophoto.hpp"
#include "tests/app/scenario/refusal.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {
namespace {

using testing::Contains;
using testing::HasSubstr;

double relief(const Vec2& at) {
    return 80.5 + 0.15 * std::sin(at.x / 2) + 0.1 * std::cos(at.y / 3);
}

HeightGrid survey(int columns, int rows, double spacing, const Vec2& first = Vec2(0)) {
    HeightGrid grid{columns, rows, first, Vec2(spacing)};
    for (int j = 0; j < rows; ++j) {
        for (int i = 0; i < columns; ++i) grid.heights.push_back(relief({i * spacing, j * spacing}));
    }
    return grid;
}

// A blade cuts for 2 s, 6 m north of `first`. `more` are further keys of the terrain.
Scenario digOn(const ScratchFolder& folder, const std::string& file, const std::string& more = "",
               const Vec2& first = Vec2(0)) {
    const auto at = [&](double x, double z) {
        return "[" + std::to_string(first.x + x) + ", " + std::to_string(first.y + 6) + ", " + std::to_string(z) + "]";
    };
    const std::string text = R"({"format": 1, "particle_budget": 200, "terrain": {"file": ")" + file + "\"" + more +
                             R"(}, "rigs": [{"tool": {"width": 1, "profile": [[0, 0], [0.6, 0]]},
        "path": [{"t": 0, "rake_deg": 55, "at": )" +
                             at(3, 80.8) + R"(}, {"t": 0.5, "at": )" + at(3.25, 80.35) + R"(}, {"t": 2, "at": )" +
                             at(5, 80.35) + "}]}]}";
    return loadScenario(folder.write("dig.json", text).string());
}

Summary run(const Scenario& scenario, RunPlan plan) {
    plan.threads = 1;
    return runScenario(scenario, *makeOperator(OperatorKind::script, scenario), plan);
}

Summary replay(const std::filesystem::path& file, const std::filesystem::path& out) {
    const auto recording = Recording::open(file);
    return runReplay(recording, {.folder = out, .duration = recording->duration(), .threads = 1});
}

double heightOf(const Scenario& scenario, int i, int j) {
    return scenario.model->site->height(i, j) + scenario.model->origin.z;
}

TEST(SurveyedSite, EveryFormatGivesTheSameGround) {
    const ScratchFolder folder;
    const HeightGrid grid = survey(31, 25, 0.5, {431000, 5401000});
    std::string points;
    for (int k = 0; k < 31 * 25; ++k) {
        const Vec2 at = grid.lattice().place(k % 31, k / 31);
        points += std::to_string(at.x) + " " + std::to_string(at.y) + " " + std::to_string(grid.heights[k]) + "\n";
    }
    folder.write("a.xyz", points);
    for (const char* name : {"a.tif", "a.asc", "a.xml"}) writeSurface(grid, {}, folder / name);
    for (const char* name : {"a.tif", "a.asc", "a.xml", "a.xyz"}) {
        const Scenario scenario = digOn(folder, name, R"(, "cell": 0.5)", grid.first);
        const Site& site = *scenario.model->site;
        EXPECT_EQ(Vec2(scenario.model->origin), grid.first) << name;
        ASSERT_EQ(site.extent(), grid.extent()) << name;
        EXPECT_TRUE(scenario.georeference && !site.gaps) << name;
        for (int k = 0; k < 31 * 25; ++k)
            ASSERT_NEAR(heightOf(scenario, k % 31, k / 31), grid.heights[k], 1e-3) << name;
    }
}

TEST(SurveyedSite, AnAsciiGridIsLaidAsItAlwaysWas) {
    const ScratchFolder folder;
    HeightGrid grid = survey(12, 10, 1.5);
    for (const int k : {0, 1, 12, 13, 40, 41, 42, 52, 53, 64}) grid.heights[k] = std::nan("");
    writeSurface(grid, {}, folder / "a.asc");
    const Scenario scenario = digOn(folder, "a.asc");
    grid = readEsriGrid(folder / "a.asc");
    fillGaps(grid);
    std::vector<double> heights = resample(grid, *scenario.model->site);
    for (double& height : heights) height -= 80;
    EXPECT_TRUE(scenario.model->site->heights == heights);
    EXPECT_TRUE(digOn(folder, "a.asc", R"(, "read": {"unit": "m"})").model->site->heights == heights);
}

TEST(SurveyedSite, MinusFourNinesIsNoPitInPlay) {
    const ScratchFolder folder;
    HeightGrid grid = survey(31, 25, 0.5);
    for (int k = 0; k < 36; ++k) grid.heights[(10 + k / 6) * 31 + 20 + k % 6] = -9999;
    writeGeoTiff(grid, {}, folder / "a.tif");
    const Scenario scenario = digOn(folder, "a.tif");
    EXPECT_THAT(scenario.notes, Contains(HasSubstr("36 of 775 heights are missing")));
    EXPECT_FALSE(scenario.model->site->measured(110, 60));
    EXPECT_TRUE(scenario.model->site->measured(97, 60));

    run(scenario, {.folder = folder / "out", .duration = 0.3, .asBuilt = {folder / "built.tif"}});
    EXPECT_NEAR(readEsriGrid(folder / "out/terrain.asc").at(110, 60), relief({11, 6}), 0.08);
    const Landform built(readSurvey(folder / "built.tif"));
    EXPECT_TRUE(std::isnan(built.heightAt({11, 6})));
    EXPECT_NEAR(built.heightAt({8, 2}), relief({8, 2}), 1e-4);
}

TEST(SurveyedSite, ADigFarFromTheOriginIsTheSameToAMillimetre) {
    const ScratchFolder folder;
    for (const char* name : {"a.tif", "a.xml"}) {
        std::vector<HeightGrid> results;
        for (const Vec2& first : {Vec2(0), Vec2(21'500'000, 6'780'000)}) {
            writeSurface(survey(25, 25, 0.6, first), {}, folder / name);
            EXPECT_GT(run(digOn(folder, name, "", first), {.folder = folder / "out", .duration = 2}).moved, 200);
            results.push_back(readEsriGrid(folder / "out/terrain.asc"));
            EXPECT_LT(glm::distance(results.back().first, first), 1e-6);
        }
        EXPECT_THAT(results[1].heights, testing::Pointwise(testing::DoubleNear(1e-3), results[0].heights)) << name;
    }
}

TEST(SurveyedSite, GroundAtAFarCornerThatIsNotExactInBinaryStartsTheSame) {
    const ScratchFolder folder;
    for (const char* name : {"a.tif", "a.asc", "a.xml"}) {
        std::vector<std::vector<double>> heights;
        for (const Vec2& first : {Vec2(0), Vec2(21'500'003.3, 6'780'001.7)}) {
            writeSurface(survey(25, 25, 0.6, first), {}, folder / name);
            heights.push_back(digOn(folder, name, "", first).model->site->heights);
        }
        EXPECT_THAT(heights[1], testing::Pointwise(testing::DoubleNear(1e-6), heights[0])) << name;
    }
}

TEST(SurveyedSite, ACropKeepsTheSamplesOfTheWhole) {
    const ScratchFolder folder;
    writeSurface(survey(31, 25, 0.5), {}, folder / "a.tif");
    const Scenario whole = digOn(folder, "a.tif"), part = digOn(folder, "a.tif", R"(, "crop": [2.03, 3, 9, 100])");
    EXPECT_NEAR(part.model->origin.x, 2.1, 1e-9);
    EXPECT_EQ(part.model->site->columns, 70);
    EXPECT_EQ(part.model->site->rows, 91);
    EXPECT_NEAR(heightOf(part, 69, 7), heightOf(whole, 90, 37), 1e-9);
    EXPECT_THAT(refusal([&] { digOn(folder, "a.tif", R"(, "crop": [20, 3, 29, 9])"); }),
                HasSubstr("terrain.crop must be [west, south, east, north] in metres, around some of the survey"));
}

TEST(SurveyedSite, ShapesAreCutIntoWideGroundAsIntoAnyOther) {
    const ScratchFolder folder;
    writeSurface(survey(61, 61, 5), {}, folder / "a.tif");
    const std::string shapes =
        R"(, "depth": 1, "shapes": [{"at": [10, 10], "radius": 2, "level": 78, "side_deg": 45}])";
    const Scenario wide = digOn(folder, "a.tif", shapes),
                   held = digOn(folder, "a.tif", shapes + R"(, "crop": [0, 0, 20, 20])");
    ASSERT_TRUE(wide.model->site->wide && !held.model->site->wide);
    for (int i = 0; i <= 200; ++i) EXPECT_NEAR(heightOf(wide, i, 103), heightOf(held, i, 103), 1e-9);
    EXPECT_EQ(wide.model->site->rock + wide.model->origin.z, 77);
}

TEST(SurveyedSite, AnAsBuiltNameIsCheckedBeforeTheRun) {
    const ScratchFolder folder;
    writeSurface(survey(31, 25, 0.5), {}, folder / "a.tif");
    const Scenario scenario = digOn(folder, "a.tif");
    for (const char* name : {"built.dwg", "a.tif", "out/terrain.asc"}) {
        EXPECT_THAT(refusal([&] { run(scenario, {.folder = folder / "out", .asBuilt = {folder / name}}); }),
                    HasSubstr(name));
        EXPECT_FALSE(std::filesystem::exists(folder / "out/summary.json"));
    }
}

TEST(SurveyedRecording, ATinAndAPhotoNeedNoOtherFile) {
    const ScratchFolder folder;
    writeSurface(survey(31, 25, 0.5), {}, folder / "a.xml");
    PhotoLayer photo{32, 32, {0, 0}, {15, 12}};
    for (int k = 0; k < 32 * 32; ++k)
        photo.rgba.insert(photo.rgba.end(), {200, 120, k < 512 ? uint8_t{40} : uint8_t{160}, 255});
    writePhoto(photo, {}, folder / "photo.tif");
    const Scenario scenario = digOn(folder, "a.xml", R"(, "photo": "photo.tif")");
    const Summary first = run(scenario, {.folder = folder / "a", .duration = 1.5, .record = folder / "a.bermrec"});
    for (const char* name : {"a.xml", "photo.tif", "dig.json"}) std::filesystem::remove(folder / name);

    EXPECT_EQ(replay(folder / "a.bermrec", folder / "b").stateHash, first.stateHash);
    const auto recording = Recording::open(folder / "a.bermrec");
    const PhotoLayer &read = scenario.model->site->photo->whole, &kept = recording->scenario.model->site->photo->whole;
    ASSERT_EQ(kept.rgba.size(), read.rgba.size());
    EXPECT_EQ(kept.high, read.high);
    for (const std::size_t row : {read.height / 3, 2 * read.height / 3}) {
        const std::size_t blue = 4 * (row * read.width + read.width / 2) + 2;
        EXPECT_NEAR(kept.rgba[blue], 2 * row < static_cast<std::size_t>(read.height) ? 40 : 160, 8);
    }
}

TEST(SurveyedRecording, OneThatHoldsAnAsciiGridAsTextStillOpens) {
    const ScratchFolder folder;
    writeSurface(survey(31, 25, 0.5), {}, folder / "a.asc");
    Scenario scenario = digOn(folder, "a.asc");
    auto sources = std::make_shared<Sources>(*scenario.sources);
    sources->files[Sources::nameOf(folder / "a.asc")] = folder.read("a.asc");
    sources->pieces.reset();
    scenario.sources = sources;
    const Summary first = run(scenario, {.folder = folder / "a", .duration = 1, .record = folder / "a.bermrec"});
    std::filesystem::remove(folder / "a.asc");
    EXPECT_EQ(replay(folder / "a.bermrec", folder / "b").stateHash, first.stateHash);
}

TEST(SurveyedRecording, OnWideGroundItHoldsWhatWasUsedEvenIfItIsKilled) {
    const ScratchFolder folder;
    HeightGrid grid = survey(2200, 2000, 0.5);
    for (int k = 0; k < 16; ++k) grid.heights[(10 + k / 4) * 2200 + 8 + k % 4] = std::nan("");  // in the blade's way
    writeGeoTiff(grid, {}, folder / "a.tif");
    const Summary first =
        run(digOn(folder, "a.tif"), {.folder = folder / "a", .duration = 2.5, .record = folder / "a.bermrec"});
    EXPECT_THAT(first.notes, Contains(HasSubstr("too large to write whole")));
    EXPECT_LT(readEsriGrid(folder / "a/terrain.asc").heights.size(), 100'000U);
    EXPECT_LT(std::filesystem::file_size(folder / "a.bermrec"), 2'000'000U);
    std::filesystem::remove(folder / "a.tif");

    EXPECT_EQ(replay(folder / "a.bermrec", folder / "b").stateHash, first.stateHash);
    EXPECT_TRUE(folder.read("a/terrain.asc") == folder.read("b/terrain.asc"));

    const std::string bytes = folder.read("a.bermrec");
    const Summary killed = replay(folder.write("cut.bermrec", bytes.substr(0, bytes.size() - 60)), folder / "c");
    EXPECT_EQ(killed.steps, 120);
    EXPECT_FALSE(killed.replay->differsFrom);
    EXPECT_THAT(refusal([&] { Recording::open(folder.write("cut.bermrec", bytes.substr(0, 20'000))); }),
                HasSubstr("before its first step"));

    // Where nobody went there is the coarse copy, and it counts as not measured.
    const TakeOver from = takeOver(Recording::open(folder / "a.bermrec"), 1, 1);
    EXPECT_NEAR(heightOf(from.recording->scenario, 7000, 6000), relief({700, 600}), 0.05);
    EXPECT_FALSE(from.recording->scenario.model->site->measured(7000, 6000));
    World world(*from.checkpoint, 1);
    Recorder recorder({.file = folder / "again.bermrec"}, from, world);
    while (world.readings().steps < 150) {
        world.step(from.controls);
        recorder.step(world, from.controls, nullptr);
    }
    recorder.finish(world, std::nullopt);
    EXPECT_EQ(replay(folder / "again.bermrec", folder / "d").stateHash, first.stateHash);
}

}  // namespace
}  // namespace berm
