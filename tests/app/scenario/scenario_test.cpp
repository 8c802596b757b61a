#include "app/scenario/scenario.hpp"

#include <gmock/gmock.h>

#include "app/files/data_folder.hpp"
#include "app/scenario/soil_file.hpp"
#include "tests/app/scenario/refusal.hpp"
#include "tests/app/scratch_folder.hpp"

#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

using testing::FieldsAre;
using testing::HasSubstr;

constexpr const char* kScenario = R"({"format": 1, "name": "Loam", "duration": 8,
"soils": {"loam": {"density": 1600, "friction_deg": 33, "cohesion": 4000, "dilatancy_deg": 3,
                   "youngs_modulus": 5e6, "swell": 0.25, "compression_index": 0.1}},
"terrain": {"size": [14, 8], "cell": 0.1, "depth": 3, "soil": "loam"},
"rigs": [{"tool": {"width": 1.6, "profile": [[0, 0], [0.8, 0]], "friction_deg": 18, "adhesion": 50, "teeth": 2},
          "force_limit": 9000,
          "path": [{"t": 0, "at": [2, 4, 0.1], "heading_deg": 90, "rake_deg": 45},
                   {"t": 1, "at": [2.2, 4, -0.2]}]}],
"gravity": [0, 0, -1.62], "particle_budget": 900, "output": {"window": [1.1, 0.25, 99, 0.7]}})";

Scenario read(const std::string& text) {
    return readScenario(JsonValue::parse(text, "a.json"));
}

TEST(Scenario, EveryKeyReachesTheModelInSiUnits) {
    const Scenario scenario = read(kScenario);
    const Model& model = *scenario.model;
    EXPECT_EQ(model.name, "Loam");
    EXPECT_EQ(scenario.duration, 8);
    EXPECT_EQ(model.gravity, Vec3(0, 0, -1.62));
    EXPECT_EQ(model.particleBudget, 900);
    const Soil& soil = model.soil;
    EXPECT_THAT(std::tie(soil.name, soil.density, soil.frictionAngle, soil.cohesion, soil.dilatancy),
                FieldsAre("loam", 1600, radians(33), 4000, radians(3)));
    EXPECT_THAT(std::tie(soil.youngsModulus, soil.swell, soil.compressionIndex), FieldsAre(5e6, 0.25, 0.1));
    const Site& site = *model.site;
    EXPECT_THAT(std::tie(site.columns, site.rows, site.cell, site.rock), FieldsAre(141, 81, 0.1, -3));
    EXPECT_THAT(scenario.window, FieldsAre(11, 3, 130, 5));

    const Rig& rig = model.rigs.at(0);
    const ToolShape& tool = rig.tool;
    EXPECT_THAT(std::tie(tool.width, tool.sides, tool.frictionAngle, tool.adhesion, tool.teeth),
                FieldsAre(1.6, false, radians(18), 50, 2));
    EXPECT_THAT(tool.profile, testing::ElementsAre(Vec2(0), Vec2(0.8, 0)));
    EXPECT_EQ(rig.forceLimit, 9000);
    const Waypoint& last = rig.path.at(1);
    EXPECT_THAT(std::tie(last.time, last.edge, last.heading, last.rake),
                FieldsAre(1, Vec3(2.2, 4, -0.2), kPi / 2, kPi / 4));
}

TEST(Scenario, OnlyFormatAndTerrainAreRequired) {
    const Scenario scenario = read(R"({"format": 1, "terrain": {"size": [4000, 4000]}})");
    EXPECT_FALSE(scenario.duration);
    EXPECT_EQ(scenario.model->soil.name, "dirt-1");
    EXPECT_EQ(scenario.model->site->rock, -10);
    EXPECT_TRUE(scenario.model->site->heights.empty());
    EXPECT_THAT(scenario.window, FieldsAre(0, 0, 40001, 40001));
}

void expectRefusals(std::initializer_list<Mistake> mistakes) {
    for (const Mistake& mistake : mistakes) {
        EXPECT_THAT(refusal([&] { read(replaced(kScenario, mistake.piece, mistake.with)); }),
                    HasSubstr(mistake.message));
    }
}

TEST(Scenario, MistakesNameTheirLineAndKey) {
    expectRefusals({
        {R"("format": 1,)", R"("format": 2, "moons": 1,)", "a.json:1: format must be 1"},
        {R"("format": 1,)", "", R"(needs the key "format")"},
        {R"("duration": 8)", R"("duration": 1e300)", "duration must be a number from 0 to 86400 s"},
        {R"("friction_deg": 33)", R"("friction_deg": 135)", ":2: soils.loam.friction_deg must be"},
        {R"("dilatancy_deg": 3)", R"("dilatancy_deg": 34)", "no more than friction_deg"},
        {R"("swell": 0.25, )", "", R"(soils.loam needs the key "swell")"},
        {R"("soil": "loam")", R"("soil": "laom")",
         R"(:4: terrain.soil is "laom", which is not known; did you mean "loam"?)"},
        {R"(, "soil": "loam")", "", R"(terrain needs the key "soil")"},
        {R"("size": [14, 8], )", "", R"(terrain needs either "size" or "file")"},
        {R"("size": [14, 8])", R"("file": "absent.asc")", ":4: terrain.file must be a file"},
        {"[14, 8]", "[1e12, 8]", "terrain.size[0] must be"},
        {R"([14, 8], "cell": 0.1)", R"([9000, 8], "cell": 0.01)", "terrain.cell gives 900000 x 800 cells"},
        {R"("rigs")", R"("riggs")", R"(:5: riggs is not a known key; did you mean "rigs"?)"},
        {"[[0, 0], [0.8, 0]]", "[[0, 0]]", "profile must be a list of 2 to 16 items"},
        {"[[0, 0], [0.8, 0]]", "[[0.1, 0], [0.8, 0]]", "profile[0] must be [0, 0]"},
        {"[0.8, 0]]", "[0.8, 0.1]]", "profile[1] must be [u, 0]"},
        {"[0.8, 0]]", "[0.8, 0], [0.8, 0]]", "profile[2] must be 0.001 m or more from the point before"},
        {"[0.8, 0]]", "[0.8, 0], [0.8, 0.5], [0.4, -0.1]]", "profile[3] makes the profile cross itself"},
        {R"("teeth": 2)", R"("sides": true)", "sides needs a profile of three points"},
        {R"(, "rake_deg": 45)", "", R"(path[0] needs the key "rake_deg")"},
        {R"("t": 1)", R"("t": 0)", ":8: rigs[0].path[1].t must be later"},
        {R"("t": 1)", R"("t": 0.001)", "a rig or bed may move at up to 50 m/s"},
        {R"("t": 1)", R"("t": 1, "rake_deg": 9000)", "a rig or bed may turn at up to"},
        {"[2, 4, 0.1]", "[559705, 4380220, 0.1]", "the terrain, which covers x 0 to 14 and y 0 to 8"},
        {"-0.2]", "-3.2]", "from -3 m, where terrain.depth puts the rock"},
        {"-1.62", "9.81", "gravity must be [0, 0, -g]"},
        {"[1.1, 0.25, 99, 0.7]", "[5, 0, 2, 8]", "output.window must be [west, south, east, north]"},
    });
}

TEST(Scenario, WhatThisVersionCannotDoIsRefused) {
    expectRefusals({
        {"[0, 0, -1.62]", "[1, 0, -9]", "gravity is tilted"},
        {R"("gravity")", R"("machines": [{"model": "grader", "at": [1, 1]}], "gravity")",
         "this version of Berm does not have"},
        {R"("gravity")", R"("machines": [{"model": "excavator", "at": [1, 1], "start": "warm"}], "gravity")",
         "machines[0].start "},
    });
}

TEST(Scenario, ASurveyIsMovedToALocalOrigin) {
    const ScratchFolder folder;
    folder.write("site/survey/a.asc",
                 "ncols 3 nrows 2 xllcenter 21500000.25 yllcenter 6780000.5 cellsize 2\n"
                 "1702.5 1703.5 -9999\n1700.5 1701.5 1702.5\n");
    const Scenario scenario = loadScenario(folder
                                               .write("site/a.json", R"({"format": 1,
        "terrain": {"file": "survey\\a.asc", "cell": 0.5, "depth": 2},
        "rigs": [{"tool": {"width": 1, "profile": [[0, 0], [1, 0]]},
                  "path": [{"t": 0, "at": [21500001, 6780001, 1703], "rake_deg": 0}]}],
        "output": {"window": [21500001.25, 0, 21500002.25, 9000000]}})")
                                               .string());
    const Model& model = *scenario.model;
    EXPECT_EQ(model.origin, Vec3(21500000.25, 6780000.5, 1700));
    EXPECT_EQ(model.site->extent(), Vec2(4, 2));
    EXPECT_EQ(model.site->height(2, 1), 1.5);
    EXPECT_EQ(model.site->height(8, 4), 3);  // the gap, between its two neighbours
    EXPECT_EQ(model.site->rock, -1.5);
    EXPECT_EQ(model.rigs.at(0).path.at(0).edge, Vec3(0.75, 0.5, 3));
    EXPECT_THAT(scenario.window, FieldsAre(2, 0, 3, 5));
    EXPECT_THAT(scenario.notes, testing::Contains(HasSubstr("1 of 6 heights are missing")));
}

TEST(Scenario, ACoarseSurveyIsNotResampledPastMemory) {
    const ScratchFolder folder;
    folder.write("a.asc", "ncols 2 nrows 2 xllcorner 0 yllcorner 0 cellsize 1000\n1 2\n3 4\n");
    const std::string text = R"({"format": 1, "terrain": {"file": "a.asc", "cell": 0.1}})";
    const Scenario scenario = loadScenario(folder.write("a.json", text).string());
    EXPECT_TRUE(scenario.model->site->heights.empty());
    EXPECT_NEAR(scenario.model->site->height(5000, 2500) + scenario.model->origin.z, 3, 1e-9);

    folder.write("a.asc", "ncols 3 nrows 2 xllcorner 0 yllcorner 0 cellsize 1000\n1 2 3\n3 4 5\n");
    const auto file = folder.write("a.json", replaced(text, "0.1", "0.01"));
    EXPECT_THAT(refusal([&] { loadScenario(file.string()); }), HasSubstr(R"(set a "crop" or a larger "cell")"));
}

TEST(Scenario, ASurveyThatIsCutShortIsRefusedByName) {
    const ScratchFolder folder;
    folder.write("a.TIF", "II*");
    const auto file = folder.write("a.json", R"({"format": 1, "terrain": {"file": "a.TIF"}})");
    EXPECT_THAT(refusal([&] { loadScenario(file.string()); }), HasSubstr("a.TIF:"));
}

TEST(Scenario, SoilsFromAFileHideTheShippedOnes) {
    const ScratchFolder folder;
    folder.write("mine.json", R"({"format": 1, "soils": {"clay": {"density": 1234, "friction_deg": 0, "cohesion": 5e4,
        "dilatancy_deg": 0, "youngs_modulus": 5e6, "swell": 0, "compression_index": 0, "preconsolidation": 2e5}}})");
    const auto file =
        folder.write("a.json", R"({"format": 1, "soils": "mine.json", "terrain": {"size": [2, 2], "soil": "clay"}})");
    const Soil soil = loadScenario(file.string()).model->soil;
    EXPECT_EQ(soil.density, 1234);
    EXPECT_EQ(soil.preconsolidation, 2e5);
}

TEST(Scenario, AMachineThatStartsInTheRimGetsANote) {
    const std::string facingIn = R"({"format": 1, "terrain": {"size": [20, 20]},
        "machines": [{"model": "excavator", "at": [16, 10], "heading_deg": 180}]})";
    EXPECT_THAT(read(facingIn).notes, testing::IsEmpty());
    EXPECT_THAT(read(replaced(facingIn, "180", "0")).notes, testing::ElementsAre(HasSubstr(":2: machines[0] starts")));
}

TEST(Shipped, EverySoilHasASourceAndAColour) {
    std::size_t count = 0;
    for (const std::string& name : shippedNames("assets/soils")) {
        for (const JsonValue& soil :
             JsonValue::read(dataFolder() / "assets/soils" / (name + ".json"))["soils"].members()) {
            EXPECT_NE(soil.textOr("source", ""), "") << soil.key();
            EXPECT_TRUE(soil.find("colour")) << soil.key();
            ++count;
        }
    }
    EXPECT_GE(count, 21U);
    EXPECT_EQ(shippedSoils().size(), count);
}

TEST(Shipped, EveryScenarioLoadsByName) {
    const std::vector<std::string> names = shippedNames("scenarios");
    EXPECT_THAT(names, testing::IsSupersetOf({"blade", "bucket"}));
    for (const std::string& name : names) EXPECT_TRUE(loadScenario(name).duration) << name;
    EXPECT_THAT(refusal([] { loadScenario("buckett"); }), HasSubstr(R"(did you mean "bucket"?)"));
}

}  // namespace
}  // namespace berm
