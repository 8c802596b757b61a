#include <algorithm>
#include <cmath>
#include <csignal>
#include <vector>

#include "app/scenario/json_reader.hpp"
#include "app/site/esri_grid.hpp"
#include "tests/app/cli/program.hpp"

namespace berm {
namespace {

using testing::HasSubstr;

constexpr Range kAny{-kInfinity, kInfinity};

// A 1 m blade sinks 0.1 m and pushes east.
constexpr const char* kCut = R"({"format": 1, "duration": 2,
    "terrain": {"size": [5, 3], "depth": 1, "soil": "dry-sand"},
    "rigs": [{"tool": {"width": 1, "profile": [[0, 0], [0.6, 0]]},
              "path": [{"t": 0, "at": [1, 1.5, 0.02], "rake_deg": 55}, {"t": 0.5, "at": [1.1, 1.5, -0.1]},
                       {"t": 2, "at": [2.1, 1.5, -0.1]}]}]})";

constexpr const char* kSwing = R"({"format": 1, "duration": 3, "terrain": {"size": [30, 30], "cell": 0.25},
    "machines": [{"model": "excavator", "at": [15, 15], "heading_deg": 30,
                  "controls": [{"t": 1, "swing": 1}, {"t": 1.5, "boom": 0.5}]}]})";

std::vector<double> column(const std::string& csv, const std::string& name) {
    std::istringstream lines(csv);
    std::string line;
    std::getline(lines, line);
    const std::size_t at = ("," + line + ",").find("," + name + ",");
    if (at == std::string::npos) throw std::runtime_error("no column " + name);
    const auto index = std::count(line.begin(), line.begin() + static_cast<std::ptrdiff_t>(at), ',');
    std::vector<double> values;
    while (std::getline(lines, line)) {
        std::istringstream cells(line);
        std::string cell;
        for (int k = 0; k <= index; ++k) std::getline(cells, cell, ',');
        values.push_back(std::stod(cell));
    }
    return values;
}

TEST_F(Program, RunWritesThreeResultsThatAgreeAndNeedsNoVulkan) {
    folder.write("cut.json", kCut);
    const Outcome outcome = berm("run cut.json --out new/o --threads 1 --engine multiscale --backend auto", kNoVulkan);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.err, "") << "progress is for terminals only";
    EXPECT_EQ(shell("ls new/o").out, "summary.json\nterrain.asc\ntrace.csv\n");

    const JsonValue summary = JsonValue::read(folder / "new/o/summary.json");
    const std::string trace = folder.read("new/o/trace.csv");
    const std::vector<double> particles = column(trace, "particles");
    ASSERT_EQ(particles.size(), 120U);
    EXPECT_EQ(summary["steps"].number(kAny), 120);
    EXPECT_EQ(summary["simulated_s"].number(kAny), column(trace, "t").back());
    EXPECT_EQ(summary["particles_peak"].number(kAny), *std::max_element(particles.begin(), particles.end()));
    EXPECT_GT(summary["mass"]["moved"].number(kAny), 0.9 * 160);  // the cut is 1 x 1 x 0.1 m, less a cell at its rim
    EXPECT_NEAR(summary["mass"]["error"].number(kAny), 0, 1e-6);  // rounding
    EXPECT_NEAR(column(trace, "rig0.x").back(), 2.1, 0.012);      // a step's travel
    EXPECT_LT(column(trace, "rig0.fx").back(), 0);

    const HeightGrid terrain = readEsriGrid(folder / "new/o/terrain.asc");
    ASSERT_EQ(terrain.heights.size(), 51U * 31U);
    EXPECT_NEAR(terrain.heights[15 * 51 + 15], -0.1, 0.01);  // in the cut
    EXPECT_EQ(terrain.heights[0], 0);
}

TEST_F(Program, OnlyTheTimingsDependOnThreads) {
    // The solver calls up a second thread only for thousands of particles.
    folder.write("cut.json", replaced(kCut, R"("rigs")", R"("particle_budget": 60000, "rigs")"));
    ASSERT_EQ(berm("run cut.json --out one --threads 1 --duration 1").status, 0);
    ASSERT_EQ(berm("run cut.json --out two --threads 2 --duration 1").status, 0);
    EXPECT_EQ(column(folder.read("one/trace.csv"), "t").back(), 1);
    EXPECT_GT(column(folder.read("one/trace.csv"), "particles").at(50), 4000);
    EXPECT_EQ(folder.read("one/trace.csv"), folder.read("two/trace.csv"));
    EXPECT_EQ(JsonValue::read(folder / "one/summary.json")["state_hash"].text(),
              JsonValue::read(folder / "two/summary.json")["state_hash"].text());
}

TEST_F(Program, ASurveyComesBackAsItWentIn) {
    const std::string rows = "1700.300001 1700.400002 1700.500003\n1700.100004 1700.200005 1700.250006\n";
    folder.write("site/terrain.asc",
                 "ncols 3\nnrows 2\nxllcorner 21500000\nyllcorner 6780000.125\ncellsize 0.5\n" + rows);
    folder.write("site/a.json", R"({"format": 1, "terrain": {"file": "terrain.asc", "cell": 0.5}})");
    expectRefusal("run site/a.json --out o", "--duration");
    expectRefusal("run site/a.json --out site --duration 0", "would replace this input");
    ASSERT_EQ(berm("run site/a.json --out o --duration 0").status, 0);
    EXPECT_EQ(
        folder.read("o/terrain.asc"),
        "ncols 3\nnrows 2\nxllcenter 21500000.25\nyllcenter 6780000.375\ncellsize 0.5\nNODATA_value -9999\n" + rows);
}

TEST_F(Program, AHugeSiteNeedsAWindow) {
    const std::string huge = replaced(kCut, "[5, 3]", "[4000, 4000]");
    folder.write("whole.json", huge);
    expectRefusal("run whole.json --out o", "output.window");

    folder.write("part.json", replaced(huge, R"("rigs")", R"("output": {"window": [1, 1, 3, 2]}, "rigs")"));
    ASSERT_EQ(berm("run part.json --out o --threads 1", BERM_SANITIZED ? "" : "ulimit -d 300000;").status, 0);
    const HeightGrid terrain = readEsriGrid(folder / "o/terrain.asc");
    EXPECT_EQ(terrain.first, Vec2(1, 1));
    ASSERT_EQ(terrain.heights.size(), 21U * 11U);
    EXPECT_NEAR(terrain.heights[5 * 21 + 5], -0.1, 0.01);  // in the cut
}

TEST_F(Program, AMachineFollowsItsControlsUnlessToldToIdle) {
    folder.write("swing.json", kSwing);
    ASSERT_EQ(berm("run swing.json --out script --threads 1").status, 0);
    ASSERT_EQ(berm("run swing.json --out idle --threads 1 --operator idle").status, 0);
    const std::string script = folder.read("script/trace.csv"), idle = folder.read("idle/trace.csv");
    const std::vector<double> swing = column(script, "machine0.swing_deg"), still = column(idle, "machine0.swing_deg");
    EXPECT_EQ(swing.at(59), still.at(59));
    EXPECT_GT(swing.at(179), swing.at(149) + 5) << "a lever is held until it is named again";
    EXPECT_NEAR(still.back(), 0, 0.1);
    EXPECT_NEAR(column(idle, "machine0.heading_deg").back(), 30, 0.1);
    EXPECT_GT(column(script, "machine0.fuel_l").back(), column(idle, "machine0.fuel_l").back());
}

TEST_F(Program, ASiteForTheMenuIsNotTakenForAScenario) {
    folder.write("site.json",
                 R"({"format": 1, "about": "Level", "terrain": {"size": [9, 9]}, "start": {"at": [4, 4]}})");
    expectRefusal("run site.json --out o", "this is a site for the menu");
}

TEST_F(Program, MistakesInAMachinesEntryAreNamed) {
    const auto expectMistake = [&](const char* piece, const char* with, const char* message) {
        folder.write("a.json", replaced(kSwing, piece, with));
        expectRefusal("check a.json", message);
    };
    expectMistake(R"("boom")", R"("bom")", R"(machines[0].controls[1].bom is not a known key; did you mean "boom"?)");
    expectMistake(R"("boom": 0.5)", R"("boom": 50)", "from -1 to 1, got 50");
    expectMistake(R"("boom": 0.5)", R"("gear": 3)", "from 1 to 2, got 3");
    expectMistake(R"("t": 1.5)", R"("t": 0.5)", "no earlier than the 1 s before it");
    expectMistake("[15, 15]", "[45, 15]", "the terrain, which covers x 0 to 30");
    expectMistake(R"("excavator")", R"("mine.json")", "machines[0].model must be a file");
}

TEST_F(Program, AnOutputThatCannotBeMadeIsFoundBeforeTheRun) {
    folder.write("file", "mine");
    expectRefusal("run blade --out file --duration 86400", "file: the folder cannot be made");
    expectRefusal("run blade --out o --duration 86400 --screenshot file/a.png", "file: the folder cannot be made");
    EXPECT_EQ(folder.read("file"), "mine");
}

TEST_F(Program, AFailedWriteExitsOneAndKeepsTheEarlierResults) {
    ASSERT_EQ(berm("run blade --out o --duration 0.1").status, 0);
    const std::string before = shell("ls o; cat o/*").out;
    // A limit on a file's size stands in for a full disk. The trace fits in it, and the terrain does not.
    const Outcome outcome = berm("run blade --out o --duration 0.2", "trap '' XFSZ; ulimit -f 20;");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("terrain.asc: cannot be written"));
    EXPECT_TRUE(shell("ls o; cat o/*").out == before);
}

TEST_F(Program, AnInterruptedRunLeavesNoDraftsAndKeepsTheEarlierResults) {
    ASSERT_EQ(berm("run blade --out o --duration 0.1").status, 0);
    const std::string before = shell("ls o; cat o/*").out;
    // Berm takes this script's place in the foreground, since a job in the background ignores Ctrl-C.
    folder.write("stop.sh", R"(
        while kill -0 $$; do
            if [ -s o/trace.csv.partial ]; then kill -$SIGNAL $$; break; fi
            sleep 0.05
        done &
        exec "$@")");
    for (const int signal : {SIGINT, SIGTERM}) {
        const Outcome outcome = berm("run blade --out o --duration 86400 --threads 1 --screenshot o/a.png; echo $?",
                                     "env --default-signal SIGNAL=" + std::to_string(signal) + " sh stop.sh");
        EXPECT_EQ(outcome.out, std::to_string(128 + signal) + "\n");
        EXPECT_TRUE(shell("ls o; cat o/*").out == before) << shell("ls o").out;
    }
}

TEST_F(Program, PlayTriesItsScreenshotFileBeforeItOpensAWindow) {
    expectRefusal("play demo --screenshot " + std::string(300, 'a') + ".png", "cannot be written: File name too long");

    folder.write("old.png", "mine");
    for (const char* file : {"old.png", "new.png"}) {
        EXPECT_EQ(berm(std::string("play demo --screenshot ") + file, "env -u DISPLAY -u WAYLAND_DISPLAY").status, 1);
    }
    EXPECT_EQ(shell("ls *.png; cat *.png").out, "old.png\nmine");
}

TEST_F(Program, ABadQualityIsBadInputWhereverThereIsSomethingToDraw) {
    for (const char* arguments : {"play demo", "run blade --out o --screenshot a.png"}) {
        const Outcome outcome = berm(arguments, "BERM_QUALITY=best");
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr("BERM_QUALITY must be"));
    }
    EXPECT_EQ(berm("run blade --out o --duration 0", "BERM_QUALITY=best").status, 0);
}

TEST_F(Program, WithNoVulkanAPictureFailsAndTheResultsStay) {
    const Outcome outcome =
        berm("run blade --out o --duration 0.5 --pictures-every 0.1 --screenshot o/a.png", kNoVulkan);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("mesa-vulkan-drivers"));
    EXPECT_EQ(shell("ls o").out, "summary.json\nterrain.asc\ntrace.csv\n");
    EXPECT_EQ(column(folder.read("o/trace.csv"), "t").back(), 0.5);
}

TEST_F(Program, PicturesAreNumberedAndDoNotChangeTheRun) {
    folder.write("cut.json", kCut);
    folder.write("o/picture-0003.png", "from a longer run");
    const Outcome outcome =
        berm("run cut.json --out o --threads 1 --pictures-every 1 --screenshot last.png --size 200x120 --view top");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(shell("cd o; ls *.png*").out, "picture-0000.png\npicture-0001.png\npicture-0002.png\n");
    EXPECT_EQ(folder.read("last.png").substr(12, 12), std::string("IHDR\0\0\0\xC8\0\0\0\x78", 12));
    EXPECT_TRUE(folder.read("o/picture-0000.png") != folder.read("o/picture-0002.png"));

    ASSERT_EQ(berm("run cut.json --out plain --threads 1").status, 0);
    EXPECT_EQ(folder.read("o/trace.csv"), folder.read("plain/trace.csv"));
}

}  // namespace
}  // namespace berm
