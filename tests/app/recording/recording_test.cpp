#include <sys/resource.h>

#include <csignal>
#include <random>
#include <thread>

#include "app/files/data_folder.hpp"
#include "app/files/sources.hpp"
#include "app/files/text_file.hpp"
#include "app/recording/marks.hpp"
#include "app/recording/playback.hpp"
#include "tests/app/cli/program.hpp"
#include "tests/app/recording/taping.hpp"

namespace berm {
namespace {

using testing::HasSubstr;

struct Replayed {
    std::optional<Mismatch> mismatch;
    std::uint64_t hash = 0;
    std::string score;
};

Replayed replayed(const std::shared_ptr<const Recording>& recording, int threads = 1) {
    World world(recording->scenario.model, threads);
    Attempt attempt(recording->scenario.exercise, world);
    Replay replay(recording);
    while (world.readings().steps < recording->steps) {
        world.step(replay.prepare(world));
        attempt.observe(world);
        replay.check(world);
    }
    replay.conclude(world);
    return {replay.mismatch(), world.stateHash(), scoreJson(attempt.score(world), true)};
}

// The ground as a picture has it after these tiles.
using Ground = std::map<std::pair<int, int>, std::shared_ptr<const TileImage>>;

void lay(const Snapshot& snapshot, Ground& ground) {
    for (const auto& tile : snapshot.tiles) ground[{tile->x, tile->y}] = tile;
}

double worstHeight(const Ground& ground, const World& world) {
    const Site& site = *world.model().site;
    double worst = 0;
    for (int j = 0; j < site.rows; ++j) {
        for (int i = 0; i < site.columns; ++i) {
            const auto tile = ground.find({i / kTileSize, j / kTileSize});
            const double shown = tile == ground.end() ? site.height(i, j)
                                                      : tile->second->height[j % kTileSize * kTileSize + i % kTileSize];
            worst = std::max(worst, std::abs(shown - world.sampleHeight(i, j)));
        }
    }
    return worst;
}

// From each particle to the one with its id, m.
std::vector<double> misplacements(const Snapshot& shown, const Snapshot& real) {
    const auto placeOf = [](const Snapshot& of, const ParticleImage& p) {
        return of.particleOrigin + Vec3(p.position[0], p.position[1], p.position[2]);
    };
    std::map<std::uint32_t, Vec3> places;
    for (const ParticleImage& particle : real.particles) places[particle.id] = placeOf(real, particle);
    std::vector<double> distances;
    for (const ParticleImage& particle : shown.particles) {
        if (places.contains(particle.id))
            distances.push_back(glm::distance(places[particle.id], placeOf(shown, particle)));
    }
    return distances;
}

TEST(Checkpoint, AWorldMadeFromOneGoesOnTheSameAndASecondWatcherTakesNothingFromTheFirst) {
    const ScratchFolder folder;
    Taping taping(yard(), {.file = folder / "a.bermrec"});  // whose recorder is the second watcher
    taping.workUntil(7);
    Ground ground, copied;
    lay(taping.world.takeSnapshot(), ground);
    EXPECT_LT(worstHeight(ground, taping.world), 1e-6);
    EXPECT_TRUE(taping.world.takeSnapshot().tiles.empty());

    World copy(*taping.world.checkpoint(), 2);
    lay(copy.takeSnapshot(), copied);
    EXPECT_EQ(copied.size(), ground.size());
    taping.workUntil(9, [&] { copy.step(taping.controls); });
    EXPECT_EQ(copy.stateHash(), taping.world.stateHash());
}

TEST(Recording, ReplaysEveryInterventionExactlyWithItsFilesGone) {
    const ScratchFolder folder, kept;
    folder.write("parts/digger.json", readTextFile(dataFolder() / "assets/machines/excavator.json", 9));
    std::string grid = "ncols 31\nnrows 25\nxllcenter 0\nyllcenter 0\ncellsize 1\n";
    for (int k = 0; k < 31 * 25; ++k) grid += std::to_string(0.02 * (k % 31)) + " ";
    folder.write("ground.asc", grid);
    const std::string text = replaced(replaced(kYard, R"("excavator")", R"("../parts/digger.json")"),
                                      R"("size": [30, 24])", R"("file": "../ground.asc")");
    const Scenario scenario = loadScenario(folder.write("lessons/yard.json", text).string());
    const Weather night{.hour = 23, .rain = 0.5};

    Taping taping(scenario, {.file = kept / "a.bermrec", .header = {.trainee = "Стажёр 1", .traineeId = 7}});
    const auto changeSoil = [&](double cohesion) {
        Soil soil = taping.world.soils()[0];
        soil.cohesion = cohesion;
        taping.world.changeSoil(0, soil);
        taping.recorder->note({.kind = Event::Kind::soil, .soil = soil});
    };
    taping.workUntil(2.5);
    taping.controls.hazards = {{Hazard::Kind::person}};
    taping.recorder->note({.kind = Event::Kind::weather, .weather = night});
    taping.workUntil(5);
    changeSoil(500);
    taping.workUntil(8.25);
    taping.controls.hazards = {{Hazard::Kind::hose, 0, 1}};
    taping.recorder->note({.kind = Event::Kind::comment, .text = "Stop <now>"});
    taping.workUntil(10.1);
    changeSoil(100);
    taping.finish();
    EXPECT_EQ(taping.recorder->problem(), "");
    std::filesystem::remove_all(folder.path());

    const auto recording = Recording::open(kept / "a.bermrec");
    EXPECT_EQ(recording->steps, 606);
    EXPECT_EQ(recording->ending, Recording::Ending::finished);
    EXPECT_EQ(recording->header.trainee, "Стажёр 1");
    EXPECT_EQ(recording->header.traineeId, 7);
    EXPECT_EQ(recording->weatherAt(149), Weather());
    EXPECT_EQ(recording->weatherAt(150), night);
    ASSERT_EQ(recording->hazards.size(), 2);
    EXPECT_EQ(recording->hazards[1].step, 496);
    EXPECT_THAT(describeRecording(*recording, false), HasSubstr("0:08  Comment: Stop <now>"));
    EXPECT_EQ(JsonValue::parse(describeRecording(*recording, true), "")["trainee"].text(), "Стажёр 1");
    EXPECT_NE(recording->scenario.sources->find(dataFolder() / "assets/cabs/excavator.json"), nullptr);

    const Replayed again = replayed(recording, 2);
    EXPECT_FALSE(again.mismatch);
    EXPECT_EQ(again.hash, taping.world.stateHash());
    EXPECT_EQ(again.score, scoreJson(taping.attempt->score(taping.world), true));
    EXPECT_EQ(again.score, scoreJson(recording->score.value(), true));
}

TEST(Recording, IsWatchedAsItHappened) {
    const ScratchFolder folder;
    const auto recording = carelessDig(folder / "a.bermrec", 18.05);
    EXPECT_LT(std::filesystem::file_size(folder / "a.bermrec"), 1e6 * 18 / 60);

    Playback playback(recording);
    Replay replay(recording);
    World world(recording->scenario.model, 1);
    Ground ground;
    std::vector<double> between;
    while (world.readings().steps < recording->steps) {
        world.step(replay.prepare(world));
        const std::int64_t step = world.readings().steps;
        const Snapshot shown = playback.snapshotAt(step), real = world.look();
        lay(shown, ground);
        // Between frames a part that is jolted strays from the straight line.
        const double reach = step % 4 == 0 ? 1e-4 : 0.03;
        const MachineReading &machine = shown.readings.machines[0], &was = real.readings.machines[0];
        for (std::size_t k = 0; k < was.parts.size(); ++k)
            ASSERT_LT(glm::distance(machine.parts[k].position, was.parts[k].position), reach) << step;
        ASSERT_LT(glm::distance(shown.readings.worksite.people[0].position, real.readings.worksite.people[0].position),
                  0.02);
        const std::vector<double> strays = misplacements(shown, real);
        if (step % 12 != 0 && step != recording->steps) {
            between.insert(between.end(), strays.begin(), strays.end());
            continue;
        }
        ASSERT_EQ(machine.switches.belt, was.switches.belt);
        ASSERT_EQ(strays.size(), real.particles.size());
        ASSERT_THAT(strays, testing::Each(testing::Lt(0.01))) << step;
        ASSERT_LT(worstHeight(ground, world), 0.00051) << step;
    }
    ASSERT_GT(between.size(), 10'000);
    std::sort(between.begin(), between.end());
    EXPECT_LT(between[between.size() * 9 / 10], 0.03);
    EXPECT_GT(world.readings().moved, 500);
    EXPECT_EQ(playback.markersAt(130).at(0).label, "Here");
    EXPECT_TRUE(playback.markersAt(400).empty());

    // Back to the start, which undoes the trench.
    lay(playback.snapshotAt(0), ground);
    EXPECT_LT(worstHeight(ground, World(recording->scenario.model, 1)), 1e-6);
}

TEST(Recording, ShowsTheSoilInABed) {
    const ScratchFolder folder;
    const Scenario scenario = loadScenario("truck-bed");
    World world(scenario.model, 1);
    Recorder recorder({.file = folder / "a.bermrec"}, scenario, world, nullptr);
    while (world.readings().beds[0].load < 200) {
        ASSERT_LT(world.readings().time(), 60);
        world.step({});
        recorder.step(world, {}, nullptr);
    }
    recorder.finish(world, std::nullopt);
    const Snapshot shown = Playback(Recording::open(folder / "a.bermrec")).snapshotAt(world.readings().steps);
    const Snapshot real = world.look();
    ASSERT_TRUE(shown.beds[0] && real.beds[0]);
    EXPECT_THAT(shown.beds[0]->height, testing::Pointwise(testing::FloatNear(0.00101F), real.beds[0]->height));
    EXPECT_EQ(shown.beds[0]->colour, real.beds[0]->colour);
}

TEST(Recording, AJumpUnpacksTwoSecondsAndGoesBackNoFurtherThanAKeyFrame) {
    const ScratchFolder folder;
    const auto recording = carelessDig(folder / "a.bermrec", 45);
    const rec::GroundTrack& track = recording->contents->ground;
    std::size_t longest = 0, bound = 0;
    for (const auto& [place, patches] : track) {
        longest = std::max(longest, patches.size());
        bound += std::min<std::size_t>(patches.size(), rec::GroundWriter::kPatchesToAKey);
    }
    ASSERT_GT(longest, rec::GroundWriter::kPatchesToAKey);

    Playback jumping(recording);
    Ground jumped;
    for (const std::int64_t step : {2700, 1500, 2650, 333, 2400}) {
        const std::int64_t seconds = jumping.secondsUnpacked(), patches = jumping.patchesApplied();
        lay(jumping.snapshotAt(step), jumped);
        EXPECT_LE(jumping.secondsUnpacked() - seconds, 2);
        EXPECT_LE(jumping.patchesApplied() - patches, bound);
    }
    Playback steady(recording);
    Ground played;
    for (std::int64_t step = 0; step <= 2400; step += 12) lay(steady.snapshotAt(step), played);
    for (const auto& [place, tile] : played) EXPECT_EQ(jumped.at(place)->height, tile->height);
}

TEST(Recording, IsOnTheDiskAsItGoesAndHasAScoreIfItStopsThere) {
    const ScratchFolder folder;
    Taping taping(yard(), {.file = folder / "a.bermrec"});
    taping.workUntil(5.5);
    const auto stepsOnDisk = [&]() -> std::int64_t {
        try {
            return Recording::open(folder / "a.bermrec")->steps;
        } catch (const InputError&) {
            return 0;
        }
    };
    for (int tries = 0; stepsOnDisk() < 300 && tries < 1000; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    const auto recording = Recording::open(folder / "a.bermrec");
    EXPECT_EQ(recording->steps, 300);
    EXPECT_EQ(recording->ending, Recording::Ending::cutShort);
    EXPECT_TRUE(recording->score.value().steps.at(0).doneAt);
    EXPECT_FALSE(replayed(recording).mismatch);
}

TEST(Recording, AFullDiskStopsNothingAndLosesNothingOnceThereIsRoom) {
    const ScratchFolder folder;
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit little{5000, limit.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &little);
    Taping taping(yard(), {.file = folder / "a.bermrec"});
    taping.workUntil(3);
    for (int tries = 0; taping.recorder->problem().empty() && tries < 1000; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    setrlimit(RLIMIT_FSIZE, &limit);
    EXPECT_EQ(std::filesystem::file_size(folder / "a.bermrec"), 5000);
    taping.workUntil(4);
    taping.finish();
    EXPECT_EQ(taping.recorder->problem(), "");
    EXPECT_EQ(Recording::open(folder / "a.bermrec")->steps, 240);

    Taping nowhere(yard(), {.file = folder / "a.bermrec/b.bermrec"});
    nowhere.workUntil(1);
    nowhere.finish();
    EXPECT_THAT(nowhere.recorder->problem(), HasSubstr("b.bermrec: the recording cannot be written"));
}

TEST(Recording, CutOrDamagedPlaysAsFarAsItIsSound) {
    const ScratchFolder folder;
    const auto whole = carelessDig(folder / "a.bermrec", 8);
    const std::string& bytes = whole->contents->bytes;
    const auto endOf = [&](const rec::Chunk& chunk) {
        return static_cast<std::size_t>(chunk.whole.data() + chunk.whole.size() - bytes.data());
    };
    for (const std::size_t second : {1, 6}) {
        const std::size_t end = endOf(whole->contents->stretches[second]);
        const auto open = [&](const std::string& some) { return Recording::open(folder.write("b.bermrec", some)); };
        EXPECT_EQ(open(bytes.substr(0, end))->steps, 60 * (second + 1));
        EXPECT_EQ(open(bytes.substr(0, end - 1))->steps, 60 * second);
        EXPECT_EQ(open(bytes.substr(0, end + 30) + std::string(9000, '\0'))->ending, Recording::Ending::cutShort);
        std::string flipped = bytes;
        flipped[end + 20] ^= 1;
        const auto damaged = open(flipped);
        EXPECT_EQ(damaged->steps, 60 * (second + 1));
        EXPECT_THAT(endingNotice(*damaged), HasSubstr("is damaged after 0:0" + std::to_string(second + 1)));
        EXPECT_EQ(Playback(damaged).snapshotAt(9999).readings.steps, damaged->steps);
    }
    const auto refusal = [&](const std::string& some) -> std::string {
        try {
            Recording::open(folder.write("b.bermrec", some));
            return "";
        } catch (const InputError& error) {
            return error.what();
        }
    };
    for (const std::size_t size : {0, 5, 12, 500})
        EXPECT_THAT(refusal(bytes.substr(0, size)), HasSubstr("before its first step"));
    EXPECT_THAT(refusal(kYard), HasSubstr("b.bermrec: is not a recording"));
    EXPECT_THAT(refusal(std::string(bytes).replace(8, 1, "\2")), HasSubstr("format 2"));
}

TEST(Recording, NonsenseBehindGoodChecksumsIsSurvivedAndUnknownChunksArePassedOver) {
    const ScratchFolder folder;
    const auto whole = carelessDig(folder / "a.bermrec", 7);
    std::mt19937 random(1);
    for (int trial = 0; trial < 24; ++trial) {
        const std::string_view tag =
            std::array{rec::kView, rec::kGround, rec::kSteps, rec::kView, rec::kScore, rec::kNote}[trial % 6];
        const auto recording = Recording::open(
            folder.write("b.bermrec", repacked(*whole, [&](const rec::Chunk& chunk, std::string& contents) {
                             if (chunk.tag == tag && random() % 2 == 0)
                                 contents[random() % contents.size()] = static_cast<char>(random());
                         })));
        Playback playback(recording);
        for (std::int64_t step = 0; step <= recording->steps; step += 29)
            ASSERT_EQ(playback.snapshotAt(step).readings.machines.size(), 1);
        describeRecording(*recording, true);
    }
    std::string later = whole->contents->bytes;
    later.insert(whole->contents->stretches[2].whole.data() - whole->contents->bytes.data(),
                 rec::ChunkPacker().pack("NEWS", 180, "?"));
    EXPECT_EQ(Recording::open(folder.write("b.bermrec", later))->ending, Recording::Ending::finished);
}

TEST(Recording, OneThatNoLongerMatchesSaysFromWhenAndIsStillWatchedAsItHappened) {
    const ScratchFolder folder;
    const auto original = carelessDig(folder / "a.bermrec", 9);
    const auto other = Recording::open(folder.write("b.bermrec", inOtherSoil(*original)));
    const Mismatch mismatch = replayed(other).mismatch.value();
    EXPECT_EQ(mismatch.differs, mismatch.matched + 60);
    EXPECT_LE(mismatch.differs, 300);  // the first hash of the whole state
    EXPECT_EQ(Playback(other).snapshotAt(500).readings.tools[0].pose.position,
              Playback(original).snapshotAt(500).readings.tools[0].pose.position);
    EXPECT_THROW(takeOver(other, 8, 1), TakeOverRefused);
    EXPECT_EQ(takeOver(other, 0.9, 1).step, 0);

    const auto late = Recording::open(
        folder.write("c.bermrec", repacked(*original, [](const rec::Chunk& chunk, std::string& contents) {
                         if (chunk.tag == rec::kSteps && chunk.step == 420) contents[contents.size() - 2] ^= 1;
                     })));
    EXPECT_THAT(mismatchNotice(*late, replayed(late).mismatch.value()), HasSubstr("from 0:07 on"));
}

TEST(TakeOver, UndoesAFaultAndMakesARecordingThatStandsAlone) {
    const ScratchFolder folder;
    const auto first = carelessDig(folder / "a.bermrec", 17);
    const Fault fault = first->score.value().faults.at(0);
    ASSERT_EQ(fault.rule, "belt");
    const TakeOver from = takeOver(first, fault.time - kRunUp, 1);
    EXPECT_LE(from.step, (fault.time - kRunUp) * 60);
    EXPECT_GT(from.step, (fault.time - kRunUp - 1) * 60);
    EXPECT_TRUE(from.controls.switches[0].belt);
    EXPECT_TRUE(from.attempt->faults().empty());
    std::filesystem::remove(folder / "a.bermrec");

    // With the same controls it comes to the same end.
    Taping same(from, {.file = folder / "same.bermrec"});
    for (Replay replay(first); same.world.readings().steps < first->steps; same.step())
        same.controls = replay.prepare(same.world);
    EXPECT_EQ(same.world.stateHash(), first->contents->finalHash);
    EXPECT_EQ(same.attempt->faults().size(), first->score->faults.size());

    Taping better(from, {.file = folder / "b.bermrec"});
    better.workUntil(15.5);
    better.finish();
    const auto second = Recording::open(folder / "b.bermrec");
    EXPECT_TRUE(second->score.value().faults.empty());
    EXPECT_TRUE(second->has(Event::Kind::comment, from.step));
    EXPECT_TRUE(second->has(Event::Kind::takeOver, from.step + 1));
    Taping(from, {.file = folder / "c.bermrec", .header = {.traineeId = first->header.traineeId + 1}}).finish();
    EXPECT_FALSE(Recording::open(folder / "c.bermrec")->has(Event::Kind::comment, first->steps));
    const Replayed again = replayed(second);
    EXPECT_FALSE(again.mismatch);
    EXPECT_EQ(again.hash, better.world.stateHash());
    Ground ground;
    lay(Playback(second).snapshotAt(second->steps), ground);
    EXPECT_LT(worstHeight(ground, better.world), 0.00051);
}

TEST(TakeOver, OfADemonstrationIsHelpedAndStaysSo) {
    const ScratchFolder folder;
    for (const std::string mode : {"demo", "practice"}) {
        Taping first(yard(), {.file = folder / "a.bermrec", .header = {.mode = mode}});
        first.workUntil(1.5);
        first.finish();
        Taping second(takeOver(Recording::open(folder / "a.bermrec"), 1, 1), {.file = folder / "b.bermrec"});
        second.workUntil(2.5);
        second.finish();
        EXPECT_EQ(takeOver(Recording::open(folder / "b.bermrec"), 2, 1).helped, mode == "demo");
    }
}

// It was written by Berm 0.1, and is never to be made again: every later version must open it.
TEST(Recording, OneOfFormatOneStillOpens) {
    const auto recording = Recording::open(BERM_TEST_FILES "/format-1.bermrec");
    EXPECT_EQ(recording->steps, 510);
    EXPECT_EQ(recording->ending, Recording::Ending::finished);
    EXPECT_EQ(recording->header.trainee, "Trainee 1");
    EXPECT_EQ(recording->score.value().faults.at(0).rule, "belt");
    EXPECT_EQ(recording->events.at(0).text, "Keep the teeth level.");
    EXPECT_EQ(recording->events.at(1).soil.cohesion, 4000);
    EXPECT_EQ(recording->weatherAt(510).rain, 0.5);
    EXPECT_EQ(recording->hazards.at(0).hazard.kind, Hazard::Kind::person);
    EXPECT_FALSE(Replay(recording).controlsOf(500).switches.at(0).belt);

    // The figures are those of the simulation that was recorded.
    const Snapshot last = Playback(recording).snapshotAt(510);
    EXPECT_LT(glm::distance(last.readings.tools.at(0).pose.position, Vec3(17.6484, 14.8512, 1.8643)), 1e-3);
    EXPECT_EQ(last.particles.size(), 196);
    EXPECT_EQ(last.readings.worksite.people.size(), 2);
    float deepest = 0;
    for (const auto& tile : last.tiles)
        deepest = std::min(deepest, *std::min_element(tile->height.begin(), tile->height.end()));
    EXPECT_NEAR(deepest, -0.5923, 1e-3);
}

TEST_F(Program, RecordsAnExerciseAndReplaysItToTheSameResults) {
    folder.write("yard.json", replaced(replaced(kYard, "600}", "2}"), "[14, 12]",
                                       R"([14, 12], "controls": [{"t": 0, "boom": -0.5}])"));
    const Outcome live = berm("run yard.json --out a --record tapes/a.bermrec --threads 1");
    EXPECT_EQ(live.status, 0) << live.err;
    EXPECT_THAT(live.out, HasSubstr("step 2: Go on digging."));
    expectRefusal("run yard.json --out a --record yard.json", "would replace this input");
    expectRefusal("run yard.json --out a --record tapes", "tapes: the recording cannot be written");
    expectRefusal("run tapes/a.bermrec --out a", "berm replay");
    expectRefusal("replay yard.json --out b", "yard.json: is not a recording");
    expectRefusal("replay absent.bermrec --out b", "absent.bermrec: cannot be opened");
    std::filesystem::remove(folder / "yard.json");

    const Outcome again = berm("replay tapes/a.bermrec --out b --threads 2 --backend cpu");
    EXPECT_EQ(again.err, "");
    const JsonValue first = JsonValue::read(folder / "a/summary.json"),
                    second = JsonValue::read(folder / "b/summary.json");
    EXPECT_NEAR(first["simulated_s"].number({0, 9}), 6, 0.1);
    EXPECT_EQ(first["state_hash"].text(), second["state_hash"].text());
    EXPECT_EQ(first["exercise"]["score"].integer(0, 100),
              second["replay"]["recorded_exercise"]["score"].integer(0, 100));
    EXPECT_TRUE(second["replay"]["matches"].boolean());
    EXPECT_EQ(folder.read("a/trace.csv"), folder.read("b/trace.csv"));

    folder.write("c.bermrec", inOtherSoil(*Recording::open(folder / "tapes/a.bermrec")));
    const Outcome other = berm("replay c.bermrec --out c --threads 1");
    EXPECT_EQ(other.status, 0);
    EXPECT_THAT(other.err, HasSubstr("no longer matches its hashes from 0:0"));
    EXPECT_FALSE(JsonValue::read(folder / "c/summary.json")["replay"]["matches"].boolean());
}

TEST_F(Program, ARunThatIsKilledLeavesARecordingThatReplays) {
    folder.write("yard.json", kYard);
    shell("'" BERM_PROGRAM
          "' run yard.json --out a --threads 1 --record a.bermrec & run=$!; "
          "while kill -0 $run && ! [ $(cat a.bermrec | wc -c) -gt 40000 ]; do sleep 0.02; done; kill -9 $run; wait");
    const Outcome again = berm("replay a.bermrec --out b --threads 1 --duration 3");
    EXPECT_EQ(again.status, 0);
    EXPECT_THAT(again.err, HasSubstr("was cut short"));
    EXPECT_THAT(again.out, HasSubstr("The replay matches the recording.\nSimulated 3.0 s"));
}

}  // namespace
}  // namespace berm
