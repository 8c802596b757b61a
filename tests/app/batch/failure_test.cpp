#include "tests/app/batch/batch_program.hpp"

namespace berm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Batch, ABadScenarioIsReportedAndSparesTheRest) {
    folder.write("broken.json", "{\"format\": 1,\n\"terrain\": ");
    const Outcome outcome = batch("broken.json,cut.json,absent.json --sweep soils.loam.cohesion=-5,1", 1);
    EXPECT_THAT(outcome.out, HasSubstr("6 jobs: 1 done, 5 failed, 0 pending"));
    EXPECT_THAT(outcome.err,
                HasSubstr("job 3 (cut, soils.loam.cohesion=-5) failed: cut.json:2: soils.loam.cohesion must"));
    EXPECT_THAT(column("status"), ElementsAre("failed", "failed", "failed", "done", "failed", "failed"));
    EXPECT_THAT(column("error")[0], HasSubstr("broken.json:2: not valid JSON"));

    folder.write("broken.json", cut);
    EXPECT_THAT(jobsRunBy("broken.json,cut.json --sweep soils.loam.cohesion=1"), ElementsAre("1"));
}

TEST_F(Batch, ACrashSparesTheRestAndIsTriedAgainNextTime) {
    // The wide site's terrain.asc passes the limit on a file's size, for which the system ends a process.
    const std::string arguments = "cut.json --duration 0.1 --sweep 'terrain.size=[3,2],[40,40],[3,3]'";
    batch(arguments, 1, "ulimit -c 0; ulimit -f 200;");
    EXPECT_THAT(column("status"), ElementsAre("done", "failed", "done"));
    EXPECT_THAT(column("error")[1], HasSubstr("was ended by signal"));
    EXPECT_THAT(jobsRunBy(arguments), ElementsAre("2"));
}

TEST_F(Batch, AJobThatRunsOutOfMemorySparesTheRest) {
    BERM_SKIP_IF_SANITIZED(kNoMemoryLimit);
    batch("blade --duration 1.5 --backend cpu --jobs 1 --sweep 'run.soil_detail=100,1;particle_budget=200000'", 1,
          "ulimit -d 25000;");
    EXPECT_THAT(column("error"), ElementsAre("out of memory", ""));
    EXPECT_THAT(column("status"), ElementsAre("failed", "done"));
}

// A hard limit on processor time ends a process with SIGKILL, as the lack of memory does.
TEST_F(Batch, AKilledJobIsTriedAloneBeforeItFails) {
    const Outcome outcome = batch("cut.json --sweep duration=80000,0.1 --jobs 2", 1, "ulimit -t 1;");
    EXPECT_THAT(outcome.err, HasSubstr("it will be tried again alone"));
    EXPECT_THAT(column("status"), ElementsAre("failed", "done"));
    EXPECT_EQ(column("error")[0], "was killed, as happens when memory runs out");
}

TEST_F(Batch, JobsThatDoNotFitInMemoryTogetherTakeTurns) {
    batch("cut.json --sweep duration=80000,0.1 --jobs 2 --memory 0.01", 1, "ulimit -t 1;");
    const auto written = [&](std::size_t job, const char* name) {
        return last_write_time(folder / "o" / column("folder")[job] / name);
    };
    EXPECT_GE(written(1, "scenario.json"), written(0, "result.json"));
}

TEST_F(Batch, AJobThatOutlastsTheTimeoutFails) {
    folder.write("all.json", R"({"format": 1, "jobs": ["cut.json", {"scenario": "cut.json", "duration": 80000}]})");
    batch("all.json --shard 1/2");
    batch("all.json --timeout 0.3", 1);
    EXPECT_THAT(column("error"), ElementsAre("", "took longer than the --timeout of 0.3 s"));
}

}  // namespace
}  // namespace berm
