#include "app/files/data_folder.hpp"
#include "tests/app/cli/program.hpp"

namespace berm {
namespace {

using testing::HasSubstr;

TEST_F(Program, HelpAndVersionExitZero) {
    for (const char* arguments : {"--help", "--version", "run --help"}) {
        const Outcome outcome = berm(arguments);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.out, HasSubstr("berm"));
    }
}

TEST_F(Program, BadUsageExitsTwoAndWritesNothing) {
    expectRefusal("rnu blade", R"(did you mean "run"?)");
    expectRefusal("run blade", "--out is required");
    expectRefusal("run blade --out o --fast", "--fast");
    expectRefusal("run blaed --out o", R"(did you mean "blade"?)");
    expectRefusal("run absent.json --out o", "absent.json: cannot be opened");
    expectRefusal("run blade --out ''", "--out must be a path");
    expectRefusal("run blade --out o --duration nan", "--duration must be a number from 0 to 86400");
    expectRefusal("run blade --out o --threads 1.5", "--threads must be a whole number");
    expectRefusal("run blade --out o --view side", "cab, chase, top, zones, orbit or free");
    expectRefusal("run blade --out o --overlay wedges,cheese", "compaction, section or none");
    expectRefusal("run blade --out o --look 10", "such as 40,-10,1.5");
    expectRefusal("run blade --out o --weather snow", "dusk or night");
    expectRefusal("--screens 2", "--screens must be 1 or 3");
    expectRefusal("run blade --out o --size 1920", "such as 1920x1080");
    expectRefusal("run blade --out o --screenshot a.jpg", "ends in .png");
    expectRefusal("run blade --out o --operator demo", "needs an excavator");
    EXPECT_FALSE(std::filesystem::exists(folder / "o"));
}

TEST_F(Program, CheckKnowsEachKindOfFile) {
    const std::string assets = "check '" + dataFolder().string() + "'/assets/";
    EXPECT_THAT(berm("check bucket").out, HasSubstr("valid scenario: 14 x 6 m of topsoil, 1 rig"));
    EXPECT_THAT(berm(assets + "soils/site.json").out, HasSubstr("valid soil file"));
    EXPECT_THAT(berm(assets + "machines/excavator.json").out, HasSubstr("valid machine"));

    folder.write("soil.json", R"({"format": 1, "soils": {"mud": {"density": 1.6}}})");
    expectRefusal("check soil.json", "soil.json:1: soils.mud.density must be a number from 100");
    folder.write("site.json", "{\"format\": 1,\n\"terain\": {}}");
    expectRefusal("check site.json", R"(site.json:2: terain is not a known key; did you mean "terrain"?)");
}

TEST_F(Program, CheckTriesEachJobOfABatchFile) {
    const std::string study = R"({"format": 1, "duration": 1, "jobs": ["bucket",
        {"scenario": "blade", "sweep": {"rigs[0].tool.width": [1.6, 2.4]}}]})";
    folder.write("study.json", study);
    EXPECT_EQ(berm("check study.json").out, "study.json is a valid batch file: 3 jobs\n");
    EXPECT_EQ(berm("check study.json --json").out, "{\"kind\": \"batch\"}\n");
    const auto expectFault = [&](const std::string& piece, const std::string& wrong, const std::string& message) {
        folder.write("study.json", replaced(study, piece, wrong));
        expectRefusal("check study.json", message);
    };
    expectFault("2.4", "-1", "study.json: job 3 (blade, run.duration=1, rigs[0].tool.width=-1) is refused");
    expectFault("bucket", "bukket", R"(did you mean "bucket"?)");
    expectFault("jobs", "job", R"(did you mean "jobs"?)");
    expectFault(R"("duration": 1)", R"("engine": "fem")", "multiscale, dem or sph");
}

TEST_F(Program, CheckPrintsAMachinesSheetAndDrawsItsRange) {
    EXPECT_THAT(berm("check dozer --range drawings/range.svg").out, HasSubstr("Ripper's depth"));
    EXPECT_THAT(folder.read("drawings/range.svg"), HasSubstr("Dozer, 22 t</text>"));
    EXPECT_THAT(berm("check dozer --json").out,
                testing::AllOf(testing::StartsWith("{"), HasSubstr(R"("blade_tilt": 0.4)")));
    EXPECT_EQ(berm("check bucket --json").out, "{\"kind\": \"scenario\"}\n");
    expectRefusal("check dozr", R"(did you mean "dozer"?)");
    expectRefusal("check bucket --range range.svg", "this is no machine file");
    expectRefusal("check dozer --range range.png", ".svg");
}

TEST_F(Program, MachinesThatStartInsideEachOtherGetANote) {
    const auto noteFor = [&](const std::string& place) {
        folder.write("two.json", R"({"format": 1, "terrain": {"size": [40, 40], "soil": "topsoil"}, "machines": [)"
                                 R"({"model": "dozer", "at": [20, 20]}, {"model": "truck", "at": )" +
                                     place + "}]}");
        return berm("check two.json").err;
    };
    EXPECT_THAT(noteFor("[20, 22]"), HasSubstr("machines[1] starts inside machines[0]"));
    EXPECT_EQ(noteFor("[20, 24]"), "");
}

TEST_F(Program, InstalledItFindsItsOwnData) {
    ASSERT_EQ(shell("'" BERM_CMAKE "' --install '" BERM_BUILD "' --prefix 'my tools'").status, 0);
    std::filesystem::rename(folder / "my tools/share/berm/scenarios/blade.json",
                            folder / "my tools/share/berm/scenarios/only-here.json");
    std::filesystem::create_symlink(folder / "my tools/bin/berm", folder / "link");
    const Outcome outcome = shell("./link check only-here");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

}  // namespace
}  // namespace berm
