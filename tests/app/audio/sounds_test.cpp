// Each sound, from the state that should make it, through the recorder.
#include <gmock/gmock.h>

#include "app/audio/hearing.hpp"
#include "app/audio/recorder.hpp"
#include "app/audio/synthesiser.hpp"
#include "app/files/data_folder.hpp"
#include "app/files/text_file.hpp"
#include "app/operator/choice.hpp"
#include "app/scenario/voice_reader.hpp"
#include "physics/machine/machine_model.hpp"
#include "tests/allocations.hpp"
#include "tests/app/audio/spectrum.hpp"
#include "tests/app/audio/yard.hpp"
#include "tests/app/scenario/refusal.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {
namespace {

using audio::Cues;
using audio::Wash;

const Ear kOutside{{30, 10, 2}, {1, 0, 0}, false};  // 10 m south of the machine, facing it

struct Take {
    double seconds = 1;
    Ear ear = kOutside;
    SoundVolumes volumes;
    Weather weather;
    int side = 0;
};

// The first 0.3 s, in which it fades in, are left out.
template <class Next>
Signal record(const std::shared_ptr<const Model>& model, const Next& next, const Take& take = {}) {
    SoundRecorder recorder(model, take.weather, take.volumes);
    for (int k = 0; k < (take.seconds + 0.3) * kStepsPerSecond; ++k) recorder.hear(next(), 0, take.ear);
    return cut(channel(recorder.takeSamples(), take.side), 0.3, take.seconds);
}

Signal record(Yard& yard, const Take& take = {}) {
    return record(
        yard.model, [&] { return yard.step(); }, take);
}

Signal hold(const std::shared_ptr<const Model>& model, const Snapshot& snapshot, const Take& take = {}) {
    return record(
        model, [&] { return snapshot; }, take);
}

Signal render(audio::Synthesiser& synthesiser, const Cues& cues, double seconds) {
    std::vector<std::int16_t> samples(2 * static_cast<std::size_t>(seconds * kRate));
    synthesiser.follow(cues);
    synthesiser.render(samples);
    return channel({reinterpret_cast<const char*>(samples.data()), 2 * samples.size()});
}

TEST(Engine, CylindersComeFromThePowerUnlessTheFileSays) {
    const ScratchFolder folder;
    const std::string twin = replaced(readTextFile(dataFolder() / "assets/machines/excavator.json", 4), "\"format\"",
                                      R"("sound": {"cylinders": 5}, "format")");
    const std::vector<std::pair<std::string, int>> machines{
        {"mini-excavator", 4}, {"truck", 6}, {folder.write("five.json", twin).generic_string(), 5}};
    for (const auto& [name, cylinders] : machines) {
        Yard yard(name);
        const Spectrum spectrum(record(yard));
        const double pitch = spectrum.strongest(30, 125);
        EXPECT_GT(spectrum.at(pitch), 4 * spectrum.at(pitch / 2)) << name;
        EXPECT_NEAR(pitch, cylinders * yard.machine().revs / (4 * kPi), 0.3) << name;
    }
}

TEST(Engine, ItIsSilentColdThenCranksFiresAndRunsDown) {
    Yard yard;
    yard.switches = Switches::cold();
    const double running = 3 * yard.machine().revs / (2 * kPi);
    EXPECT_LT(Spectrum(record(yard, {.seconds = 0.3})).strongest(30, 250), 0.95 * running);
    yard.run(15);
    EXPECT_EQ(peak(record(yard)), 0);

    yard.switches.ignition = true;
    const Spectrum cranking(record(yard, {.seconds = 0.4}));
    const double mesh = 130 * yard.machine().revs / (2 * kPi);  // of the ring gear's teeth
    EXPECT_GT(cranking.band(0.85 * mesh, 1.15 * mesh), 10 * cranking.band(1.3 * mesh, 1.6 * mesh));
    yard.run(2);
    EXPECT_NEAR(Spectrum(record(yard)).strongest(30, 250), 3 * yard.machine().revs / (2 * kPi), 0.3);
}

TEST(Pump, ItWhinesAtThePistonsRateAndLouderWithPressure) {
    Yard yard("mini-excavator");
    Snapshot snapshot = yard.step();
    const double pitch = 3 * 9 * yard.machine().revs / (2 * kPi);  // odd, so no harmonic of four cylinders' firing
    double before = 0;
    for (const double pressure : {6e6, 12e6, 24e6}) {
        snapshot.readings.machines[0].pressure = pressure;
        const Spectrum spectrum(hold(yard.model, snapshot));
        EXPECT_GT(spectrum.at(pitch), 1.6 * before);
        EXPECT_NEAR(spectrum.strongest(pitch - 50, pitch + 50), pitch, 1);
        before = spectrum.at(pitch);
    }
}

TEST(Tracks, TheyClankAsEachShoeComesRound) {
    Yard yard;
    yard.levers[kLeftTrack] = yard.levers[kRightTrack] = 1;
    Snapshot snapshot = yard.run(1.5);
    // The left track alone, at 0.6 m/s, with the engine out of the way.
    const Track& track = yard.model->machines[0].model->tracks[0];
    MachineReading& machine = snapshot.readings.machines[0];
    machine = {
        .position = machine.position, .parts = machine.parts, .angles = machine.angles, .switches = Switches::cold()};
    const auto roll = [&] {
        ++snapshot.readings.steps;
        machine.angles[track.sprocket] += 0.6 / track.radius * kStep;
        return snapshot;
    };
    const double belt = 2 * (track.length + kPi * track.radius);
    EXPECT_NEAR(beat(record(yard.model, roll, {.seconds = 4}), 4.5), 0.6 * track.shoes / belt, 0.15);
}

TEST(Alarms, AnExcavatorBeepsAsItTravelsAndALoaderOnlyInReverse) {
    const auto beeping = [](Yard& yard) {
        yard.run(1);
        return Spectrum(record(yard, {.seconds = 1.6})).at(Voice{}.alarmPitch) > 0.01;
    };
    Yard excavator, loader("loader");
    EXPECT_FALSE(beeping(excavator));
    excavator.levers[kLeftTrack] = excavator.levers[kRightTrack] = 1;
    EXPECT_TRUE(beeping(excavator));

    double& pedal = loader.levers[loader.model->machines[0].model->powertrain.drive->driveLever];
    pedal = 0.5;
    EXPECT_FALSE(beeping(loader));
    pedal = -0.5;
    EXPECT_TRUE(beeping(loader));
}

TEST(Alarms, TheHornHasAVolumeOfItsOwn) {
    Yard yard;
    const Signal engine = hold(yard.model, yard.step());
    Snapshot hooting = yard.world.takeSnapshot();
    hooting.readings.machines[0].switches.horn = true;
    EXPECT_NEAR(Spectrum(hold(yard.model, hooting)).strongest(350, 450), 400, 2);
    EXPECT_EQ(hold(yard.model, hooting, {.volumes = {.alarms = 0}}), engine);
}

TEST(Placing, DistanceSideAndTheCabAreHeard) {
    Yard yard;
    Snapshot snapshot = yard.step();
    const auto level = [&](const Vec3& position, int side) {
        return rms(hold(yard.model, snapshot, {.seconds = 0.4, .ear = {position, {1, 0, 0}, false}, .side = side}));
    };
    EXPECT_NEAR(level({30, -20, 2}, 0) / level({30, 0, 2}, 0), 0.5, 0.02);
    EXPECT_GT(level({10, 20, 2}, 1), 2 * level({10, 20, 2}, 0));
    EXPECT_GT(level({50, 20, 2}, 0), 2 * level({50, 20, 2}, 1));

    const auto brightness = [&](const Ear& ear) {
        const Spectrum spectrum(hold(yard.model, snapshot, {.ear = ear}));
        return spectrum.band(2000, 5000) / spectrum.band(90, 120);
    };
    EXPECT_LT(brightness({}), 0.5 * brightness(kOutside));
}

TEST(Placing, EveryMachineIsHeard) {
    const auto model = siteWith(
        R"("machines": [{"model": "excavator", "at": [24, 20]}, {"model": "mini-excavator", "at": [40, 20]}])");
    const Snapshot snapshot = World(model, 1).takeSnapshot();
    const Spectrum spectrum(hold(model, snapshot));
    EXPECT_NEAR(spectrum.strongest(90, 130), 3 * snapshot.readings.machines[0].revs / (2 * kPi), 0.3);
    EXPECT_NEAR(spectrum.strongest(60, 90), 2 * snapshot.readings.machines[1].revs / (2 * kPi), 0.3);
}

// A silent machine whose tool is pushed through a soil.
Signal scrape(const std::string& strength, double force, double speed) {
    const auto model = siteWith(R"("machines": [{"model": "excavator", "at": [24, 20], "start": "cold"}])", strength);
    Snapshot snapshot = World(model, 1).takeSnapshot();
    snapshot.readings.tools[0].force = {force, 0, 0};
    snapshot.readings.tools[0].velocity = {-speed, 0, 0};
    return hold(model, snapshot, {.seconds = 2});
}

TEST(Soil, TheScrapeHasThePowerOfTheCutAndTheColourOfTheSoil) {
    EXPECT_EQ(peak(scrape(kEarth, 80e3, 0)), 0);
    EXPECT_NEAR(rms(scrape(kEarth, 80e3, 0.5)) / rms(scrape(kEarth, 20e3, 0.5)), 2, 0.05);

    const Signal sand = scrape(R"("friction_deg": 32, "cohesion": 0)", 30e3, 0.5),
                 clay = scrape(R"("friction_deg": 24, "cohesion": 20000)", 30e3, 0.5),
                 stone = scrape(R"("friction_deg": 42, "cohesion": 0)", 30e3, 0.5);
    const auto brightness = [](const Spectrum& spectrum) {
        return spectrum.band(3200, 6000) / spectrum.band(450, 630);
    };
    EXPECT_GT(brightness(Spectrum(sand)), 4 * brightness(Spectrum(clay)));
    EXPECT_GT(peak(stone) / rms(stone), 1.4 * peak(sand) / rms(sand));
}

TEST(Soil, ItDrumsOnAnEmptyBedAndThudsOnAFullOneOrOnTheGround) {
    const audio::Acoustics site(yardWith("truck"));
    const auto land = [&](const Vec3& inBed, double load, float speedAfter) {
        Snapshot snapshot = World(site.model, 1).takeSnapshot();
        snapshot.readings.beds[0].load = load;
        snapshot.particleOrigin = snapshot.readings.beds[0].pose.toParent(inBed);
        snapshot.particles = {{.radius = 0.08F, .velocity = {0, 0, -5}, .id = 7}};
        audio::Past past;
        audio::hear(site, snapshot, {}, past);
        snapshot.particles[0].velocity[2] = -speedAfter;
        const Cues cues = audio::hear(site, snapshot, {}, past);
        return Vec2(cues.wash(Wash::drum).path.left, cues.wash(Wash::patter).path.left);
    };
    EXPECT_EQ(land({2, 0, 0.1}, 0, 5.1F), Vec2(0));
    EXPECT_GT(land({2, 0, 0.1}, 0, 0).x, 5 * land({2, 0, 0.1}, 20e3, 0).x);
    EXPECT_EQ(land({2, 0, 0.1}, 0, 0).y, 0);
    EXPECT_EQ(land({2, 5, -1}, 0, 0).x, 0);
    EXPECT_GT(land({2, 5, -1}, 0, 0).y, 0);
}

TEST(Soil, ALoadLandsAsLoudlyInFineParticlesAsInCoarse) {
    const audio::Acoustics site(yardWith("truck"));
    const auto land = [&](std::uint32_t count) {
        Snapshot snapshot = World(site.model, 1).takeSnapshot();
        const float radius = 0.08F / std::cbrt(static_cast<float>(count));
        for (std::uint32_t id = 0; id < count; ++id) snapshot.particles.push_back({{}, radius, {0, 0, -5}, id});
        audio::Past past;
        audio::hear(site, snapshot, {}, past);
        EXPECT_LT(past.falling.size(), 20'000);
        for (ParticleImage& particle : snapshot.particles) particle.velocity[2] = particle.id < count / 2 ? 0 : -5;
        return audio::hear(site, snapshot, {}, past).wash(Wash::patter).path.left;
    };
    EXPECT_NEAR(land(160'000) / land(100), 1, 0.01);
}

TEST(Rock, OneThatDropsIntoATruckRingsItAndJoltsTheDriver) {
    const std::string truck = R"("machines": [{"model": "truck", "at": [30, 20], "start": "cold"}])";
    const Vec3 over = World(siteWith(truck), 1).readings().beds[0].pose.toParent({2, 0, 0});
    World world(
        siteWith(truck + R"(, "props": [{"rock": 0.6, "drop": 4, "at": [)" + std::to_string(over.x) + ", 20]}]"), 1);
    const auto model = std::make_shared<const Model>(world.model());
    const audio::Acoustics site(model);
    audio::Past past;
    SoundRecorder recorder(model, {});
    double struck = 0, jolt = 0;
    while (world.readings().time() < 1.6) {
        world.step({});
        if (struck == 0 && !world.readings().strikes.empty()) struck = world.readings().time();
        const Snapshot snapshot = world.takeSnapshot();
        recorder.hear(snapshot, 0, kOutside);
        jolt = std::max(jolt, audio::hear(site, snapshot, {}, past).rumble.low);
    }
    ASSERT_GT(struck, 0.3);
    const Signal sound = channel(recorder.takeSamples());
    EXPECT_GT(rms(cut(sound, struck - kStep, 0.05)), 20 * rms(cut(sound, struck - 0.1, 0.05)));
    EXPECT_GT(rms(cut(sound, struck + 0.15, 0.05)), 0.1 * rms(cut(sound, struck - kStep, 0.05)));
    EXPECT_GT(jolt, 0.3);
}

TEST(Rain, ItIsHeardWithTheEngineOff) {
    const auto model = siteWith(R"("machines": [{"model": "excavator", "at": [24, 20], "start": "cold"}])");
    const Snapshot snapshot = World(model, 1).takeSnapshot();
    EXPECT_GT(rms(hold(model, snapshot, {.weather = {.rain = 1}})),
              2 * rms(hold(model, snapshot, {.weather = {.rain = 0.1}})));
}

TEST(Recorder, TheSameDigGivesTheSameFileAndIsFeltAndHeard) {
    const Scenario scenario = loadScenario("demo");
    const auto driver = makeOperator(OperatorKind::demo, scenario);
    World world(scenario.model, 1);
    Controls controls{std::vector<Levers>(1)};
    SoundRecorder first(scenario.model, {}), second(scenario.model, {});
    const audio::Acoustics site(scenario.model);
    audio::Past past;
    double felt = 0, scraped = 0;
    for (int k = 0; k < 6 * kStepsPerSecond; ++k) {
        driver->work(world, controls);
        world.step(controls);
        const Snapshot snapshot = world.takeSnapshot();
        first.hear(snapshot);
        second.hear(snapshot);
        const Cues cues = audio::hear(site, snapshot, {}, past);
        felt = std::max(felt, cues.rumble.low);
        scraped = std::max(scraped, cues.wash(Wash::scrape).path.left);
        if (snapshot.readings.tools[0].pose.position.z > 0.5) {
            EXPECT_EQ(cues.rumble.low, 0);
        }
    }
    EXPECT_GT(felt, 0.1);
    EXPECT_GT(scraped, 0.03);
    const std::string samples = first.takeSamples();
    EXPECT_TRUE(samples == second.takeSamples());

    // 6 s at 48,000 frames of 4 bytes is 0x119400 bytes.
    using namespace std::string_literals;
    EXPECT_EQ(samples.size(), 0x119400);
    EXPECT_EQ(first.header(),
              "RIFF\x24\x94\x11\0WAVEfmt \x10\0\0\0\1\0\2\0\x80\xbb\0\0\0\xee\2\0\4\0\x10\0data\0\x94\x11\0"s);
}

Cues uproar() {
    Cues cues;
    cues.machines.fill({{.steelTracks = true}, {1, 1}, 35, 1, true, true, 1, 1, 1, {20, 20}, 3, 1, true, true});
    cues.washes.fill({{0.3, 0.3}, 900, 1, 0.5});
    cues.impacts.fill({{1, 1}, 200, 0.16});
    return cues;
}

TEST(Synthesiser, WithEverythingAtOnceItNeitherClipsNorAllocates) {
    audio::Synthesiser synthesiser;
    synthesiser.setVolumes({1, 1});
    std::vector<std::int16_t> samples(2 * 800);
    const long before = allocations;
    long rounded = 0;
    for (int step = 0; step < 30; ++step) {
        synthesiser.follow(uproar());
        synthesiser.render(samples);
        const auto over = [&](int level) {
            return std::count_if(samples.begin(), samples.end(), [&](int sample) { return std::abs(sample) > level; });
        };
        ASSERT_EQ(over(32000), 0);
        rounded += over(27000);
    }
    EXPECT_EQ(allocations, before);
    EXPECT_LT(rounded, 30 * 1600 / 100);  // it is turned down, and not squashed flat
}

// An engine with no fuel is all bass, so any jump stands out from its slope.
TEST(Synthesiser, AJumpInTheCuesOrTheVolumeMakesNoClick) {
    audio::Synthesiser synthesiser;
    Cues loud, other;
    loud.machines[0] = {.path = {1, 1}, .revs = 10, .load = 1};
    other.machines[0] = {.path = {0.1, 1, 0.2}, .revs = 6};
    const auto steepest = [](const Signal& signal) {
        double most = 0;
        for (std::size_t k = 1; k < signal.size(); ++k) most = std::max(most, std::abs(signal[k] - signal[k - 1]));
        return most;
    };
    render(synthesiser, loud, 0.3);
    const Signal steady = render(synthesiser, loud, 1);
    Signal jumping;
    for (int k = 0; k < 40; ++k) {
        synthesiser.setVolumes({k % 3 == 0 ? 0 : SoundVolumes{}.master});
        const Signal more = render(synthesiser, k % 2 == 0 ? other : loud, 0.047);
        jumping.insert(jumping.end(), more.begin(), more.end());
    }
    ASSERT_LT(steepest(steady), peak(steady) / 5);
    EXPECT_LE(steepest(jumping), 1.2 * steepest(steady));
}

TEST(VoiceReader, ItReadsEachKeyAndNamesWhatIsAllowed) {
    const auto read = [](const char* text) { return readVoice(JsonValue::parse(text, "m.json")); };
    EXPECT_THAT(*read(R"({"cylinders": 3, "turbo": false, "exhaust_hz": 70, "horn_hz": 300, "alarm": "none",
                          "alarm_hz": 900, "pump_pistons": 7, "rubber_tracks": true})"),
                testing::FieldsAre(3, false, 70, 300, Voice::Alarm::none, 900, 7, true));
    EXPECT_THAT(refusal([&] { read(R"({"cylinders": 0})"); }), testing::ContainsRegex("m.json:1: cylinders .*1 to 16"));
    EXPECT_THAT(refusal([&] { read(R"({"alarm": "loud"})"); }), testing::HasSubstr("reverse"));
    EXPECT_THAT(refusal([&] { read(R"({"cylinder": 4})"); }), testing::HasSubstr("cylinders"));
}

}  // namespace
}  // namespace berm
