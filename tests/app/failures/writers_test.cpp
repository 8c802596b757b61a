// Each command that writes a result, against each mishap.
#include <csignal>

#include "app/files/output_file.hpp"
#include "tests/app/failures/mishap_program.hpp"

namespace berm {
namespace {

using testing::HasSubstr;

struct Writer {
    const char *name, *arguments;
    const char* file;  // the last of its results to reach the disk
    bool waits;        // for its results to be whole, after a Ctrl-C that comes so late
};

class Writing : public Mishap, public testing::WithParamInterface<Writer> {
protected:
    void SetUp() override {
        std::string ground = "ncols 30\nnrows 30\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
        for (int k = 0; k < 900; ++k) ground += std::to_string(k % 7) + " ";
        folder.write("ground.asc", ground);
        folder.write("lines", "{\"do\": \"step\", \"steps\": 9}\n");
        if (arguments.starts_with("replay")) {
            ASSERT_EQ(berm("run swing.json --duration 0.2 --out first --record a.bermrec").status, 0);
        }
        if (arguments.starts_with("records")) {
            ASSERT_EQ(undisturbed("records add trainee-1").status, 0);
        }
        folder.write(file, "earlier");
        earlier = filesIn("o");
    }

    const std::string arguments = GetParam().arguments, file = GetParam().file;
    Files earlier;
};

TEST_P(Writing, AFullDiskIsNamedAndTheEarlierResultStays) {
    const Outcome late = suffer("full", file, arguments);
    EXPECT_EQ(late.status, 1);
    EXPECT_THAT(late.err, testing::ContainsRegex(file + ":? cannot be written: No space left on device"));
    EXPECT_EQ(filesIn("o"), earlier);

    // No byte can be written to any file, so the message goes through a pipe. SIGXFSZ must not end the program.
    // The thread sanitizer writes a file before main() unless it has no folder for it.
    const Outcome early = shell("(ulimit -f 0; TMPDIR=absent BERM_DATA_DIR=data '" BERM_PROGRAM "' " + arguments +
                                "; echo $?) 2>&1 | cat");
    EXPECT_THAT(early.out, testing::EndsWith("cannot be written: File too large\n1\n"));
    EXPECT_EQ(filesIn("o"), earlier);
}

TEST_P(Writing, AReadOnlyFolderIsNamed) {
    const Outcome outcome = suffer("unprivileged", "", arguments, "chmod a-w o;");
    EXPECT_EQ(outcome.status, arguments.starts_with("records") ? 1 : 2);
    EXPECT_THAT(outcome.err, testing::ContainsRegex("berm: o/.* cannot be written: Permission denied"));
    EXPECT_EQ(filesIn("o"), earlier);
}

TEST_P(Writing, ARequestToStopLeavesNoDraft) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        const Outcome outcome = suffer("signal " + std::to_string(signal), file, arguments);
        EXPECT_EQ(outcome.status, 128 + signal);
        if (GetParam().waits) {
            EXPECT_THAT(folder.read(file), HasSubstr("state_hash"));
            EXPECT_EQ(filesIn("o").size(), 3);
        } else {
            EXPECT_THAT(outcome.err, HasSubstr("berm: stopped"));
            EXPECT_EQ(filesIn("o"), earlier);
        }
    }
}

TEST_P(Writing, KillsSpareTheEarlierResultAndTheirDraftsDoNotPileUp) {
    ASSERT_EQ(suffer("signal 9", file, arguments).status, 128 + SIGKILL);
    const std::size_t left = filesIn("o").size();
    EXPECT_GT(left, 1);
    ASSERT_EQ(suffer("signal 9", file, arguments).status, 128 + SIGKILL);
    EXPECT_EQ(filesIn("o").size(), left);
    EXPECT_EQ(folder.read(file), "earlier");

    ASSERT_EQ(undisturbed(arguments).status, 0);
    EXPECT_NE(folder.read(file), "earlier");
    EXPECT_THAT(shell("ls -A o").out, testing::Not(HasSubstr("partial")));
}

INSTANTIATE_TEST_SUITE_P(
    Commands, Writing,
    testing::Values(Writer{"Run", "run swing.json --duration 0.2 --threads 1 --out o", "o/summary.json", true},
                    Writer{"Replay", "replay a.bermrec --threads 1 --out o", "o/summary.json", true},
                    Writer{"Pipe", "run swing.json --operator pipe --threads 1 --out o <lines", "o/summary.json", true},
                    Writer{"SiteExport", "site export ground.asc --out o/a.asc", "o/a.asc", false},
                    Writer{"Range", "check truck --range o/a.svg", "o/a.svg", false},
                    Writer{"Table", "records csv --out o/a.csv", "o/a.csv", false},
                    Writer{"Report", "records report --out o/a.html", "o/a.html", false}),
    [](const auto& one) { return one.param.name; });

TEST(Drafts, TwoWritersOfOneFileDoNotMix) {
    const ScratchFolder folder;
    OutputFile first(folder / "a.csv");
    {
        OutputFile second(folder / "a.csv");
        first.write("first");
        second.write("the second");
        second.publish();
    }
    EXPECT_EQ(folder.read("a.csv"), "the second");
    OutputFile third(folder / "a.csv");
    first.publish();
    EXPECT_EQ(folder.read("a.csv"), "first");
    third.publish();
    EXPECT_EQ(folder.read("a.csv"), "");
}

TEST(Drafts, ThoseThatKillsLeftGoWithTheNextWriter) {
    const ScratchFolder folder;
    for (const char* name : {"a.csv.partial", "a.csv.2.partial", "a.csv.3.partial"}) folder.write(name, "left over");
    OutputFile file(folder / "a.csv");
    file.write("new");
    file.publish();
    EXPECT_EQ(folder.read("a.csv"), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(Mishap, TheLabFindsAFullDiskBeforeItsWorkAndPrintsItsFiguresIfOneFillsLater) {
    const std::string lab = "lab triaxial --grains 200 --pressures 1e4 --strain 0.06 --threads 1 --out o";
    for (const std::string mishap : {"packed", "full"}) {
        const Outcome outcome = suffer(mishap, "triaxial.csv", lab);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("triaxial.csv: cannot be written: No space"));
        EXPECT_EQ(outcome.out.empty(), mishap == "packed");
        EXPECT_THAT(filesIn("o"), testing::IsEmpty());
    }
}

TEST_F(Mishap, ATableGoesThroughAPipeAndDoesNotReplaceIt) {
    const Outcome outcome = suffer("", "", "records csv --out fifo && wait", "mkfifo fifo; timeout 60 cat fifo >got &");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(folder.read("got"), HasSubstr("Name,ID"));
    EXPECT_TRUE(std::filesystem::is_fifo(folder / "fifo"));
}

TEST_F(Mishap, StreamsThatAreClosedOrFullCostARunNoResults) {
    // The site is small for the machine, which gives a note at the start.
    folder.write("noted.json", replaced(folder.read("swing.json"), "[10, 10]", "[0.5, 10]"));
    const std::string run = "run noted.json --duration 0.2 --threads 1 --out ";
    ASSERT_THAT(berm(run + "plain").err, HasSubstr("note"));
    for (const char* streams : {"o >/dev/full", "o 2>/dev/full", "o <&- >&- 2>&-", "o | true"}) {
        berm(run + streams);
        EXPECT_EQ(folder.read("o/trace.csv"), folder.read("plain/trace.csv")) << streams;
        EXPECT_EQ(filesIn("o").size(), 3) << streams;
        std::filesystem::remove_all(folder / "o");
    }
    EXPECT_EQ(berm(run + "o >/dev/full").status, 1);
    ASSERT_THAT(berm("check noted.json").err, HasSubstr("note"));
    EXPECT_EQ(berm("check noted.json 2>/dev/full").status, 0);
}

TEST_F(Mishap, ABatchOnAFullDiskSaysSoAndGoesOnOnceThereIsRoom) {
    const std::string batch = "batch swing.json --duration 0.2 --sweep 'machines[0].at[0]=9,11' --jobs 1 --out o";
    const Outcome first = suffer("full", "table.csv", batch);
    EXPECT_EQ(first.status, 1);
    EXPECT_THAT(first.err, HasSubstr("table.csv cannot be written: No space"));
    EXPECT_EQ(suffer("unprivileged", "", batch, "rm o/.table.lock; chmod a-w o;").status, 2);

    const Outcome second = suffer("full", "terrain.asc", batch, "chmod u+w o;");
    EXPECT_EQ(second.status, 1);
    EXPECT_THAT(second.err, HasSubstr("terrain.asc: cannot be written: No space"));
    EXPECT_THAT(suffer("signal 1", "result.json", batch).err, HasSubstr("the same command goes on from here"));
    EXPECT_THAT(undisturbed(batch).out, HasSubstr("2 done (1 kept from before)"));
    EXPECT_EQ(shell("find o -name '*partial'").out, "");
}

}  // namespace
}  // namespace berm
