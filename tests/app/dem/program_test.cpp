#include "tests/app/dem/grain_program.hpp"

namespace berm {
namespace {

using testing::HasSubstr;

TEST_F(GrainProgram, OneFileRunsOnBothEnginesAndGivesTheSameColumns) {
    const Outcome grains = berm("run bin.json --engine dem --out a", kNoVulkan);
    ASSERT_EQ(grains.status, 0) << grains.err;
    EXPECT_THAT(grains.err, HasSubstr("spheres of 0.05 m"));
    ASSERT_EQ(berm("run bin.json --out b").status, 0);
    EXPECT_EQ(summary("a")["engine"].text(), "dem");
    EXPECT_EQ(summary("b")["engine"].text(), "multiscale");
    EXPECT_GT(summary("a")["particles_peak"].number({0, 1000}), 200);
    EXPECT_EQ(summary("a")["mass"]["error"].number({-1, 1}), 0);
    const auto head = [&](const std::string& file) { return folder.read(file).substr(0, 70); };
    EXPECT_EQ(head("a/trace.csv"), head("b/trace.csv"));
    EXPECT_EQ(head("a/terrain.asc"), head("b/terrain.asc"));
    EXPECT_THAT(berm("check bin.json").err, HasSubstr("with --engine dem, the soil is about"));
}

TEST_F(GrainProgram, ARunThatIsKilledResumesToTheSameResults) {
    const std::string run = "run bin.json --engine dem --vtk-every 0.1 --threads 1 --out ";
    stopRun(run + "cut --checkpoint-every 0", "KILL", "cut/grains-0002.vtp");
    const std::string length = resumedLength("cut");
    expectRefusal(run + "cut" + length, "add --resume");
    expectRefusal(run + "cut --resume --duration 0.05", "past the run's end");
    expectRefusal(run + "cut --resume --operator idle" + length, "is of a run with other files");

    const std::string whole = folder.read("cut/grains.checkpoint");
    std::string flipped = whole, later = whole;
    flipped[whole.size() / 2] ^= 1;
    later[8] = 3;
    for (const std::string& damaged : {flipped, whole.substr(0, whole.size() - 1), std::string()}) {
        folder.write("bad/grains.checkpoint", damaged);
        expectRefusal(run + "bad --resume", "is damaged");
    }
    folder.write("bad/grains.checkpoint", later);
    expectRefusal(run + "bad --resume", "format 3");

    const Outcome resumed = berm(run + "cut --resume" + length);
    ASSERT_EQ(resumed.status, 0) << resumed.err;
    EXPECT_THAT(resumed.err, HasSubstr("going on from the checkpoint"));
    ASSERT_EQ(berm(run + "whole --resume" + length).status, 0);
    EXPECT_EQ(summary("cut")["state_hash"].text(), summary("whole")["state_hash"].text());
    for (const auto& entry : std::filesystem::directory_iterator(folder / "whole")) {
        const std::string name = entry.path().filename().string();
        EXPECT_TRUE(name == "summary.json" || folder.read("cut/" + name) == folder.read("whole/" + name)) << name;
    }
    EXPECT_FALSE(std::filesystem::exists(folder / "cut/grains.checkpoint"));
}

TEST_F(GrainProgram, TheDemoOperatorGoesOnAsItWouldHaveAfterARequestToEnd) {
    folder.write("dig.json", inSand(R"("terrain": {"size": [9, 4], "depth": 0.6, "grain": 0.3, "soil": "sand"},
                                       "machines": [{"model": "mini-excavator", "at": [2, 2]}])"));
    const std::string run = "run dig.json --engine dem --operator demo --vtk-every 3 --threads 1 --out ";
    stopRun(run + "cut", "TERM", "cut/grains-0001.vtp");
    EXPECT_THAT(folder.read("stderr"), HasSubstr("--resume goes on from there"));
    const std::string length = resumedLength("cut");
    ASSERT_EQ(berm(run + "cut --resume" + length).status, 0);
    ASSERT_EQ(berm(run + "whole" + length).status, 0);
    EXPECT_EQ(summary("cut")["state_hash"].text(), summary("whole")["state_hash"].text());
    EXPECT_TRUE(folder.read("cut/trace.csv") == folder.read("whole/trace.csv"));
}

TEST_F(GrainProgram, ParaViewsFilesHoldEveryGrainAndAPictureShowsThem) {
    folder.write("a/grains-0003.vtp", "of an earlier run");
    const Outcome outcome = berm(
        "run bin.json --engine dem --out a --duration 0.15 --vtk-every 0.1 --screenshot a/p.png --size 160x90 "
        "--quality light");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(folder.read("a/grains.pvd"), HasSubstr(R"(timestep="0.150000" file="grains-0002.vtp")"));
    EXPECT_FALSE(std::filesystem::exists(folder / "a/grains-0003.vtp"));
    EXPECT_GT(folder.read("a/p.png").size(), 5000);

    const std::string file = folder.read("a/grains-0002.vtp");
    const int count = summary("a")["particles_peak"].integer(1, 1000);
    EXPECT_THAT(file, HasSubstr("NumberOfPoints=\"" + std::to_string(count) + '"'));
    const std::size_t offset = std::stoul(file.substr(file.find("offset=\"", file.find("\"position\"")) + 8));
    const char* bytes = &file.at(file.find("\n_") + 2 + offset);
    std::uint64_t size = 0;
    std::memcpy(&size, bytes, sizeof size);
    ASSERT_EQ(size, count * sizeof(Vec3));
    std::vector<double> values(size / sizeof(double));
    std::memcpy(values.data(), bytes + sizeof size, size);
    Vec3 mean(0);
    for (std::size_t k = 0; k < values.size(); ++k) mean[static_cast<int>(k % 3)] += values[k] / count;
    EXPECT_LT(glm::distance(mean, Vec3(0.4, 0.15, -0.1)), 0.03);
}

TEST_F(GrainProgram, ARunThatCannotFitIsRefusedWithTheGrainThatWould) {
    BERM_SKIP_IF_SANITIZED(kNoMemoryLimit);
    folder.write("big.json", replaced(bin, R"("grain": 0.05)", R"("grain": 0.001)"));
    const Outcome outcome = berm("run big.json --engine dem --out o", "ulimit -d 1000000;");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err,
                testing::ContainsRegex("is about 5.,...,000 grains of 0.001 m, which needs about [0-9.]+ GB "
                                       "of memory, and there are 1.0 GB; a terrain.grain of 0.00[45][0-9]? m"));
    EXPECT_FALSE(std::filesystem::exists(folder / "o"));
}

TEST_F(GrainProgram, WhatTheEngineCannotDoIsRefused) {
    expectRefusalOf(R"("grain": 0.05)", R"("grain": 0.15)", "terrain.grain must be at most 0.1 m");
    expectRefusalOf(R"("grain": 0.05)", R"("grain": 0)", "terrain.grain must be a number from");
    const std::string swell = R"("swell": 0)";
    expectRefusalOf(swell, swell + R"(, "grains": {"shape": "cubes"})", R"(did you mean "cube")");
    expectRefusalOf(swell, swell + R"(, "grains": {"restitution": 0.5})", "only for grains with a shape");
    folder.write("mixed.json", inSand(R"("terrain": {"size": [1, 1], "depth": 1, "soil": "sand",
                                                     "layers": [{"soil": "peat", "thickness": 0.2}]})",
                                      R"(, "grains": {"shape": "cube"})"));
    expectRefusal("run mixed.json --engine dem --out o", "differ in shape");
    expectRefusal("run demo --engine dem --out o", R"(say which size you want, as "grain")");
    expectRefusal("run 05-trench-to-grade --engine dem --out o", "is scored on the real-time model alone");
    expectRefusal("run bin.json --engine dem --out o --record a.bermrec", "--record is for the real-time model");
    expectRefusal("replay a.bermrec --engine dem --out o", "must be multiscale");
    expectRefusal("run bin.json --out o --resume", "--resume needs --engine dem");
    folder.write("tilted.json", replaced(bin, R"("duration")", R"("gravity": [1, 0, -9], "duration")"));
    expectRefusal("run tilted.json --out o", "or --engine dem");
    EXPECT_EQ(berm("check tilted.json").status, 0);
    EXPECT_FALSE(std::filesystem::exists(folder / "o"));
}

}  // namespace
}  // namespace berm
