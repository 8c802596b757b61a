// What a run keeps when it is stopped, or when its state stops being finite.
#include <cmath>
#include <csignal>

#include "app/recording/playback.hpp"
#include "physics/world/finite.hpp"
#include "physics/world/world.hpp"
#include "tests/app/failures/mishap_program.hpp"

namespace berm {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kShort = "run swing.json --threads 1 --out o --duration 0.2";
const std::string kLong = "run swing.json --threads 1 --out o --duration 86400";

std::int64_t rowsIn(const std::string& trace) {
    return std::count(trace.begin(), trace.end(), '\n') - 1;
}

TEST_F(Mishap, AStoppedRunSaysWhatIsKeptAndSparesAnEarlierRecording) {
    const std::string record = " --record a.bermrec";
    ASSERT_EQ(berm(kShort + record).status, 0);
    const Files results = filesIn("o");
    const std::string whole = folder.read("a.bermrec");
    for (const int signal : {SIGINT, SIGHUP}) {
        const Outcome outcome = suffer("signal " + std::to_string(signal), "a.bermrec", kLong + record);
        EXPECT_EQ(outcome.status, 128 + signal);
        EXPECT_THAT(outcome.err, HasSubstr("no new results. The recording so far is a.bermrec, and the one that it "
                                           "replaces is a.bermrec.earlier."));
        const double time = std::stod(outcome.err.substr(outcome.err.find("stopped at ") + 11));
        EXPECT_NEAR(Recording::open(folder / "a.bermrec")->duration(), time, 0.006);
        EXPECT_EQ(filesIn("o"), results);
    }
    EXPECT_EQ(suffer("signal 9", "a.bermrec", kLong + record).status, 128 + SIGKILL);
    EXPECT_TRUE(folder.read("a.bermrec.earlier") == whole);

    ASSERT_EQ(berm(kShort + record).status, 0);
    EXPECT_EQ(shell("ls a.*").out, "a.bermrec\n");
}

TEST_F(Mishap, AWholeRecordingIsSparedThoughAnotherIsWaiting) {
    ASSERT_EQ(berm(kShort + " --record a.bermrec").status, 0);
    const std::string whole = folder.read("a.bermrec");
    folder.write("a.bermrec.earlier", "waiting");
    EXPECT_THAT(suffer("signal 2", "a.bermrec", kLong + " --record a.bermrec").err, HasSubstr("a.bermrec.earlier-2."));
    EXPECT_TRUE(folder.read("a.bermrec.earlier-2") == whole);
    EXPECT_EQ(folder.read("a.bermrec.earlier"), "waiting");
}

TEST_F(Mishap, ARecordingMayNotTakeAResultsName) {
    const Outcome outcome = berm(kShort + " --record ./o/trace.csv");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("is one of the results"));
}

TEST_F(Mishap, ARecordingThatFindsNoRoomCostsNeitherTheResultsNorAnEarlierOne) {
    folder.write("a.bermrec", "earlier");
    const Outcome outcome = suffer("full", "a.bermrec", kShort + " --record a.bermrec");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("a.bermrec: the recording cannot be written: No space"));
    EXPECT_EQ(filesIn("o").size(), 3);
    EXPECT_EQ(folder.read("a.bermrec.earlier"), "earlier");
}

TEST_F(Mishap, OneFileThatFindsNoRoomDoesNotCostTheOthers) {
    const Outcome outcome = suffer("full", "built.asc", kShort + " --as-built o/built.asc --sound o/a.wav");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("built.asc: cannot be written"));
    EXPECT_EQ(shell("ls o").out, "a.wav\nsummary.json\nterrain.asc\ntrace.csv\n");
}

TEST_F(Mishap, GrainsGoOnPastAFullDiskAndResumeAfterAKillInMidCheckpoint) {
    const std::string run = "run grains.json --engine dem --threads 1 --duration 0.1 --checkpoint-every 0 --out ";
    const Outcome full = suffer("full", "grains.checkpoint", run + "whole");
    EXPECT_EQ(full.status, 0);
    EXPECT_THAT(full.err, HasSubstr("the run goes on with no new checkpoint"));

    const Outcome stopped = suffer("signal 1", "grains.checkpoint", run + "o");
    EXPECT_EQ(stopped.status, 128 + SIGHUP);
    EXPECT_THAT(stopped.err, HasSubstr("--resume goes on from there"));
    EXPECT_EQ(suffer("signal 9", "grains.checkpoint", run + "o --resume").status, 128 + SIGKILL);
    EXPECT_THAT(berm("run grains.json --engine dem --threads 1 --duration 0.1 --resume --out o").err,
                HasSubstr("going on from the checkpoint"));
    EXPECT_EQ(shell("ls o").out, "summary.json\nterrain.asc\ntrace.csv\n");
    EXPECT_EQ(folder.read("o/trace.csv"), folder.read("whole/trace.csv"));
}

TEST_F(Mishap, AStateThatStopsBeingFiniteKeepsTheRecordingAndTheTrace) {
    ASSERT_EQ(berm(kShort).status, 0);
    Files files = filesIn("o");
    const Outcome outcome = suffer("nan 15000", "o/trace.csv.partial", kLong + " --record a.bermrec");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::ContainsRegex(R"(^berm: the simulation stopped being finite at 1\.[0-9]+ s, in )"
                                                    R"(the .* of machine 0.*\. The trace so far is )"
                                                    R"(o/trace-unfinished.csv. The recording so far is a.bermrec.)"));
    const std::string trace = files["o/trace-unfinished.csv"] = folder.read("o/trace-unfinished.csv");
    EXPECT_TRUE(filesIn("o") == files);
    EXPECT_THAT(trace, Not(HasSubstr("nan")));

    // It holds every sound step, and not only the whole seconds.
    const auto recording = Recording::open(folder / "a.bermrec");
    EXPECT_EQ(recording->steps, rowsIn(trace));
    EXPECT_NE(recording->steps % kStepsPerSecond, 0);
    EXPECT_EQ(recording->ending, Recording::Ending::cutShort);
    EXPECT_GT(Playback(recording).snapshotAt(recording->steps).readings.machines.at(0).swing, 0.05);
    EXPECT_THAT(berm("replay a.bermrec --threads 1 --out o").out, HasSubstr("The replay matches"));
    EXPECT_EQ(folder.read("o/trace.csv"), trace);
    EXPECT_EQ(filesIn("o").size(), 3);
}

TEST_F(Mishap, APipedRunThatStopsBeingFiniteKeepsItsTraceAndSaysHowToRecordIt) {
    folder.write("lines", R"({"do": "step", "steps": 600})");
    const Outcome outcome = suffer("nan 1", "o/trace-rows.partial", kLong + " --operator pipe <lines");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("stopped being finite"), HasSubstr("with --record FILE")));
    EXPECT_EQ(shell("ls o").out, "trace-unfinished.csv\n");
    EXPECT_GT(rowsIn(folder.read("o/trace-unfinished.csv")), 10);
}

// Cutting along it would take 2^31 layers from each column.
TEST_F(Mishap, AFailurePlaneThatIsNoNumberIsNotCut) {
    const Outcome outcome =
        suffer("nan 10000", "o/trace.csv.partial", "run blade --threads 1 --out o", "ulimit -t 120;");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("in the failure plane of rig 0"));
}

TEST_F(Mishap, ALeverThatIsNoNumberGoesNoFarther) {
    World world(loadScenario(folder / "swing.json").model, 1);
    const std::uint64_t before = world.stateHash();
    Controls controls{{Levers{}}};
    controls.machines[0][1] = std::nan("");
    EXPECT_THAT([&] { world.step(controls); },
                testing::ThrowsMessage<NotFinite>(HasSubstr("at 0.000 s, in the levers of machine 0")));
    EXPECT_EQ(world.stateHash(), before);
}

}  // namespace
}  // namespace berm
