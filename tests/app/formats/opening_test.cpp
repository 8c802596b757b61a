// Each sample opens, with its contents whole. Nothing here depends on the physics, which later versions may correct.
#include "app/files/input_error.hpp"
#include "app/gallery/exhibits.hpp"
#include "app/lab/earthmoving/kept_runs.hpp"
#include "app/levelling/pass_model.hpp"
#include "app/menu/preferences.hpp"
#include "app/menu/site_file.hpp"
#include "app/play/bindings_file.hpp"
#include "app/recording/playback.hpp"
#include "app/recording/replay.hpp"
#include "app/records/records.hpp"
#include "app/scenario/machine_file.hpp"
#include "app/scenario/soil_file.hpp"
#include "app/site/georeference.hpp"
#include "app/training/exercise.hpp"
#include "app/wizard/profile_store.hpp"
#include "physics/machine/cab_model.hpp"
#include "tests/app/formats/samples.hpp"

namespace berm {
namespace {

using std::tuple;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(FormatOne, Soils) {
    const SoilLibrary soils = readSoilFile(JsonValue::read(folder / "soils.json"));
    EXPECT_EQ(soils.size(), 2);
    const Soil& loam = soils.at("sample-loam");
    EXPECT_EQ(tuple(loam.density, loam.cohesion, loam.youngsModulus, loam.preconsolidation),
              tuple(1650, 4000, 5e6, 12e4));
    EXPECT_EQ(tuple(loam.swell, loam.compressionIndex, loam.colour), tuple(0.25, 0.1, Vec3(0.4, 0.3, 0.2)));
    EXPECT_DOUBLE_EQ(loam.frictionAngle, radians(33));
    EXPECT_DOUBLE_EQ(loam.dilatancy, radians(2));
}

TEST_F(FormatOne, Scenario) {
    const Scenario scenario = loadScenario(folder / "scenario.json");
    const Model& model = *scenario.model;
    EXPECT_EQ(tuple(model.name, scenario.duration, model.particleBudget, model.gravity.z),
              tuple("One of everything", 0.1, 300, -9.8));
    EXPECT_EQ(tuple(model.site->columns, model.site->rows, model.site->cell, model.site->rock),
              tuple(151, 101, 0.2, -3));
    EXPECT_NEAR(model.site->height(130, 80), 0.6, 1e-6);
    EXPECT_EQ(tuple(model.soil.name, model.layers.at(0).soil.density, model.layers.at(0).thickness),
              tuple("sample-loam", 1550, 0.4));
    EXPECT_GT(scenario.weather.rain, 0);
    EXPECT_THAT(scenario.window, testing::FieldsAre(5, 10, 16, 11));

    const ToolShape& tool = model.rigs.at(0).tool;
    EXPECT_EQ(tuple(tool.width, tool.profile.at(2), tool.sides, tool.adhesion, tool.teeth),
              tuple(1.6, Vec2(0.7, 0.4), true, 100, 3));
    EXPECT_THAT(model.rigs[0].path.at(1), testing::FieldsAre(1, Vec3(3, 3, -0.2), 0, testing::DoubleEq(radians(55))));
    const PlacedMachine& machine = model.machines.at(0);
    EXPECT_EQ(tuple(machine.at, machine.job.value().to), tuple(Vec2(12, 10), Vec2(12, 15)));
    EXPECT_DOUBLE_EQ(machine.heading, radians(30));
    EXPECT_EQ(scenario.scripts.at(0).size(), 4);
    EXPECT_EQ(tuple(model.beds.at(0).path.at(0).edge, model.blocks.at(0).mass, model.props.at(0).at),
              tuple(Vec3(22, 4, 1), 2000, Vec2(27, 9)));

    const Worksite& site = model.worksite;
    EXPECT_EQ(tuple(site.people.at(0).speed, site.people[0].repeats, site.stakes.at(0).label, site.cones.at(0)),
              tuple(1.1, true, "C 1.20", Vec2(19, 8)));
    EXPECT_EQ(tuple(site.services.at(0).kind, site.services[0].diameter, site.services[0].marked),
              tuple(Service::Kind::gas, 0.15, false));
    EXPECT_EQ(tuple(site.paint.at(0).dashed, site.lines.at(0).kilovolts, site.defects.size()), tuple(true, 11, 1));
}

void expectSampleExercise(const Scenario& scenario) {
    ASSERT_TRUE(scenario.exercise);
    const Exercise& exercise = *scenario.exercise;
    EXPECT_EQ(tuple(exercise.id, exercise.title, exercise.summary, exercise.briefing.at(1)),
              tuple("exercise", "A short trench", "Dig a trench.", "Keep the spoil back."));
    EXPECT_EQ(tuple(exercise.timeLimit, exercise.passMark, exercise.partPassMark, exercise.stopOnFail),
              tuple(600, 60, 40, false));
    EXPECT_EQ(tuple(exercise.parTime, exercise.parFuel, exercise.rules.limits.spoilSetBack), tuple(150, 0.6, 1.5));
    EXPECT_THAT(exercise.weights, ElementsAre(20, 40, 15, 5, 20));
    ASSERT_EQ(exercise.steps.size(), 4);
    const Step &grade = exercise.steps[1], &drive = exercise.steps[2];
    EXPECT_EQ(tuple(grade.kind, grade.within, grade.share, grade.to, grade.markers.at(0).label),
              tuple(Step::Kind::grade, 0.15, 0.85, Vec2(11, 14), "Spoil"));
    EXPECT_EQ(tuple(drive.at, drive.reverse, drive.stop, drive.hazards.at(0).kind, drive.hazardsAfter),
              tuple(Vec2(5, 10), true, true, Hazard::Kind::person, 3));
    EXPECT_EQ(tuple(scenario.model->soil.density, scenario.model->machines.at(0).model->mass()), tuple(1650, 5084));
}

TEST_F(FormatOne, Exercise) {
    expectSampleExercise(loadScenario(folder / "exercise.json"));
}

TEST_F(FormatOne, MachinesAndCab) {
    const auto digger = readMachineFile(folder / "machine.json");
    EXPECT_THAT(digger->levers, ElementsAre("boom", "stick", "bucket", "swing", "track_left", "track_right", "blade"));
    EXPECT_EQ(tuple(digger->powertrain.engine.power, digger->powertrain.pumps.at(1).relief), tuple(33e3, 24.5e6));
    EXPECT_TRUE(digger->liftingEye && digger->voice && digger->appearance);
    ASSERT_TRUE(digger->cab);
    const CabModel& cab = *digger->cab;
    EXPECT_EQ(tuple(cab.floor, cab.shell.value().width, cab.mirrors.at(0).size, cab.rearCamera.value().width, cab.tank),
              tuple(-1.16, 0.82, Vec2(0.15, 0.23), 2, 65));

    const auto partsOf = [&](const char* file) {
        const auto m = readMachineFile(folder / file);
        return tuple(m->mass(), m->bodies.size(), m->tracks.size(), m->tyres.size(), m->tools.size(),
                     m->bed.has_value());
    };
    EXPECT_EQ(partsOf("machine.json"), tuple(5084, 10, 2, 0, 2, false));
    EXPECT_EQ(partsOf("machine-loader.json"), tuple(18200, 11, 0, 4, 1, false));
    EXPECT_EQ(partsOf("machine-dozer.json"), tuple(21950, 9, 2, 0, 2, false));
    EXPECT_EQ(partsOf("machine-truck.json"), tuple(23000, 12, 0, 6, 0, true));
}

TEST_F(FormatOne, Site) {
    const JsonValue top = JsonValue::read(folder / "site.json");
    const Soil soil = readSoilFile(JsonValue::read(folder / "soils.json")).at("sample-loam");
    const auto digging = putOnSite(top, readMachineFile(folder / "machine.json"), soil).scenario.model;
    EXPECT_EQ(tuple(digging->name, digging->site->columns, digging->layers.at(0).thickness, digging->props.size()),
              tuple("A small yard", 251, 0.3, 3));
    EXPECT_EQ(digging->machines.at(0).at, Vec2(20, 16));
    const auto dozing = putOnSite(top, readMachineFile(folder / "machine-dozer.json"), soil).scenario.model;
    EXPECT_EQ(dozing->machines.at(0).job.value().to, Vec2(37, 26));
}

void expectSampleJob(const Scenario& scenario) {
    const Model& model = *scenario.model;
    const Vec2 at = model.machines.at(0).at;
    EXPECT_LT(glm::distance(at + Vec2(model.origin), Vec2(452342.59, 5412832)), 1e-6);
    // The survey rises by 20 mm a metre, from 210 m at the easting 452,302.
    const int column = static_cast<int>(at.x / model.site->cell), row = static_cast<int>(at.y / model.site->cell);
    const double east = model.origin.x + column * model.site->cell;
    EXPECT_NEAR(model.origin.z + model.site->height(column, row), 210 + 0.02 * (east - 452302), 1e-3);
    EXPECT_THAT(scenario.georeference->systemName, HasSubstr("32N"));
    EXPECT_EQ(tuple(scenario.exercise->steps.at(2).within, model.worksite.stakes.at(0).label), tuple(0.05, "C 0.34"));
}

TEST_F(FormatOne, ImportedJob) {
    expectSampleJob(loadScenario(folder / "job/pad.json"));
    EXPECT_THAT(succeed("site volumes job/pad.ground.tif job/pad.design.xml"), HasSubstr("19.20 m3 over 64.0 m2"));
}

TEST_F(FormatOne, RecordingWithASurvey) {
    std::filesystem::remove_all(folder / "job");
    const auto recording = Recording::open(folder / "survey.bermrec");
    EXPECT_EQ(tuple(recording->steps, recording->ending), tuple(70, Recording::Ending::cutShort));
    expectSampleJob(recording->scenario);
    EXPECT_THAT(succeed("replay survey.bermrec --out o --threads 1"), HasSubstr("Simulated 1.2 s"));
}

TEST_F(FormatOne, RecordsAndTheRecordingOfAnExercise) {
    Records records(folder / "data");
    EXPECT_EQ(records.takeMessage(), "");
    const Trainee who = records.traineesCalled("007").at(0);
    EXPECT_EQ(tuple(who.name, who.className, who.attempts, who.passed), tuple("trainee-1", "class-1", 2, 1));
    const std::vector<AttemptEntry> attempts = records.attempts(who.id);
    ASSERT_EQ(attempts.size(), 2);
    EXPECT_EQ(tuple(attempts[0].exam, attempts[0].passed, attempts[0].total, attempts[0].seconds),
              tuple(true, true, 72, 321));
    const Score score = records.score(attempts[0].id);
    EXPECT_EQ(tuple(score.faults.size(), score.cycles.size(), score.map.above.size(), score.grade.value().area),
              tuple(2, 8, 960, 9.6));
    EXPECT_EQ(tuple(records.needsOfTrainee(who.id).size(), records.standings(who.id).size(), records.unsaved().size()),
              tuple(3, 2, 1));
    const Comment comment = records.comments(attempts[1].id).at(0);
    EXPECT_EQ(tuple(comment.text, comment.time), tuple("Keep the teeth level.", 1));
    EXPECT_EQ(records.addTrainee("trainee-3"), 3) << "the second was erased";

    for (const char* file : {"exercise.json", "machine.json", "cab.json", "soils.json"})
        std::filesystem::remove(folder / file);
    const auto recording = Recording::open(attempts[1].recording);
    expectSampleExercise(recording->scenario);
    const RecordingHeader& header = recording->header;
    EXPECT_EQ(tuple(header.trainee, header.traineeId, header.mode, header.backend),
              tuple("trainee-1", 1, "practice", "cpu"));
    EXPECT_EQ(tuple(recording->steps, recording->ending), tuple(200, Recording::Ending::finished));
    EXPECT_EQ(recording->score.value().total, attempts[1].total);
    ASSERT_EQ(recording->events.size(), 4);
    EXPECT_EQ(tuple(recording->events[0].text, recording->events[1].soil.cohesion, recording->weatherAt(200).fog,
                    recording->events[3].kind),
              tuple("Keep the teeth level.", 3000, 0.5, Event::Kind::help));
    EXPECT_EQ(tuple(recording->hazards.at(0).step, recording->hazards[0].hazard.kind),
              tuple(181, Hazard::Kind::person));
    const Controls controls = Replay(recording).controlsOf(100);
    EXPECT_EQ(tuple(controls.machines.at(0)[0], controls.machines[0][2], controls.switches.at(0).horn),
              tuple(-0.4, 0.25, true));

    // These are of the simulation that was recorded.
    Playback playback(recording);
    const Snapshot last = playback.snapshotAt(200);
    EXPECT_NEAR(last.readings.tools.at(0).pose.position.z, 0.332, 0.002);
    EXPECT_NEAR(last.readings.moved, 56, 0.5);
    EXPECT_EQ(tuple(last.particles.size(), last.tiles.size()), tuple(20, 2));
    EXPECT_THAT(playback.markersAt(100), testing::Contains(testing::Field(&Marker::label, "Spoil")));
}

TEST_F(FormatOne, Settings) {
    PreferenceFile file(folder / "config");
    const Preferences p = file.load();
    EXPECT_THAT(file.takeNotes(), testing::IsEmpty());
    EXPECT_EQ(tuple(p.quality, p.fullScreen, p.screens, p.instructorWindow, p.textSize, p.keyShown),
              tuple(Quality::medium, true, 3, true, 1.2, KeyShown::never));
    EXPECT_EQ(tuple(p.volume, p.alarms, p.rumble, p.attractDelay), tuple(0.35, 0.25, 0.75, 300));
    EXPECT_EQ(p.choice, (Choice{"loader", "yard", "clay", "fog"}));
    EXPECT_GT(p.soilDetail.value_or(0), 1);
}

TEST_F(FormatOne, ControlsProfile) {
    ProfileStore store(folder / "config");
    const ControlProfile profile = store.loadLast();
    EXPECT_EQ(tuple(store.takeMessage(), profile.name, profile.pattern), tuple("", "seat-1", Pattern::sae));
    EXPECT_EQ(profile.devices.at(0).id, (DeviceId{"Sample stick", "03000000010000000200000000000000", "0001"}));
    EXPECT_EQ(profile.devices[0].axes.at(0), (AxisSetup{1, 0.02, -0.98, 0.97, {0.1, 0.5, true}}));
    EXPECT_THAT(profile.rig, testing::Contains(Source{0, Source::Kind::axis, 1, -1}).Times(1));
    EXPECT_EQ(profile.padAxes[2], (AxisResponse{0.2, -0.25, false}));
    ASSERT_EQ(profile.rebindings.size(), 3);
    EXPECT_EQ(tuple(profile.rebindings[0].function, nameOf(profile.rebindings[0].key.value())), tuple("boom+", "U"));
    EXPECT_EQ(profile.rebindings[1].source, (Source{0, Source::Kind::button, 2, 1}));
    EXPECT_EQ(profile.rebindings[2].source, (Source{0, Source::Kind::hat, 0, Source::kLeft}));
}

TEST_F(FormatOne, Bindings) {
    const Bindings bindings = readBindings(JsonValue::read(folder / "bindings.json"));
    EXPECT_EQ(tuple(bindings.deadZone, bindings.keyRise, bindings.gentleLever), tuple(0.15, 0.5, 0.4));
    ASSERT_EQ(bindings.layouts.size(), 4);
    const AxisBinding& boom = bindings.layouts[0].axes.at(2);
    EXPECT_EQ(tuple(boom.name, boom.plus.label, nameOf(boom.plus.keys.at(0))), tuple("boom", "Boom up", "K"));
    EXPECT_EQ(tuple(bindings.layouts[3].name, nameOf(bindings.of(Action::pause).keys.at(1))), tuple("truck", "Space"));
}

TEST_F(FormatOne, GalleryList) {
    const Exhibition list = readExhibition(JsonValue::read(folder / "gallery.json"));
    const Exhibit &still = list.exhibits.at(0), &film = list.exhibits.at(1);
    EXPECT_EQ(tuple(still.section, still.caption, still.time, still.shot.view),
              tuple("Samples", "From above", 0.5, View::top));
    EXPECT_EQ(tuple(film.soil, film.seconds, list.plates.at(0).across), tuple("clay", 2, 2));
}

TEST_F(FormatOne, PassModel) {
    const levelling::PassModel model = levelling::readPassModel(folder / "pass-model.json");
    EXPECT_EQ(tuple(model.layers.front().front(), model.layers.back().back()), tuple(-0.7255345F, 0.013937866F));
}

// A run is refused once its grains are calibrated otherwise, so the sample is given today's conditions.
TEST_F(FormatOne, KeptRunOfTheLab) {
    const std::string name = "bulldozing-dirt-1-50mm.json";
    const lab::EarthmovingTest test = lab::bulldozing();
    const auto model = test.model(shippedSoils().at("dirt-1"), 0.05);
    lab::Earthmoved empty;
    keepRun(folder / "today", test, *model, empty);
    const auto conditionsIn = [&](const char* place) {
        return JsonValue::read(folder / place / name)["conditions"].text();
    };
    const std::string text = replaced(folder.read("lab/" + name), conditionsIn("lab"), conditionsIn("today"));
    folder.write("lab/" + name, text);
    const lab::Earthmoved run = keptRun(folder / "lab", test, *model).value();
    EXPECT_EQ(tuple(run.particles, run.force, run.downForce, run.load, run.resistance.at(3), run.weight.at(3)),
              tuple(48604, 2974.13, -508.33, 322.07, 1634, -1147));
    EXPECT_EQ(*std::max_element(run.change.begin(), run.change.end()), 0.436);

    folder.write("lab/" + name, replaced(text, R"("format": 1)", R"("format": 99)"));
    EXPECT_THAT([&] { keptRun(folder / "lab", test, *model); },
                testing::ThrowsMessage<InputError>(HasSubstr("format")));
}

TEST_F(FormatOne, AFileOfALaterFormatIsRefusedAndLeftAlone) {
    const auto later = [&](const std::string& name, const std::function<void()>& open) {
        const std::string sound = folder.read(name);
        const std::string text = replaced(sound, R"("format": 1)", R"("format": 99, "new_key": 1)");
        folder.write(name, text);
        open();
        EXPECT_EQ(folder.read(name), text) << name;
        folder.write(name, sound);
    };
    const auto refusedBy = [&](const std::string& name, const std::string& command) {
        later(name, [&] {
            const Outcome outcome = berm(command);
            EXPECT_EQ(outcome.status, 2) << name;
            EXPECT_THAT(outcome.err, testing::ContainsRegex(name + ".* format .*this version of Berm.* 99"));
        });
    };
    for (const std::string name : {"scenario.json", "exercise.json", "soils.json", "machine.json", "site.json",
                                   "job/pad.json", "config/controls/seat-1.json"})
        refusedBy(name, "check " + name);
    refusedBy("cab.json", "check scenario.json");
    refusedBy("batch.json", "batch batch.json --out o");
    refusedBy("gallery.json", "gallery --list gallery.json --out o");
    const auto refusal = testing::ThrowsMessage<InputError>(HasSubstr("this version of Berm"));
    later("bindings.json",
          [&] { EXPECT_THAT([&] { readBindings(JsonValue::read(folder / "bindings.json")); }, refusal); });
    later("pass-model.json",
          [&] { EXPECT_THAT([&] { levelling::readPassModel(folder / "pass-model.json"); }, refusal); });
    later("config/controls/seat-1.json", [&] { EXPECT_FALSE(ProfileStore(folder / "config").load("seat-1")); });
    // Seats of two versions may share their settings.
    later("config/settings.json", [&] { EXPECT_EQ(PreferenceFile(folder / "config").load().volume, 0.35); });
}

TEST_F(FormatOne, ALaterRecordingDatabaseOrProtocolIsRefused) {
    folder.write("later.bermrec", folder.read("survey.bermrec").replace(8, 1, 1, 99));
    expectRefusal("replay later.bermrec --out o", "is a recording of format 99");

    const std::string database = folder.read("data/records.sqlite").replace(63, 1, 1, 99);  // its user_version
    folder.write("data/records.sqlite", database);
    EXPECT_THAT(berm("records add trainee-3", "BERM_DATA_DIR=data").err, HasSubstr("version 99, from a newer Berm"));
    EXPECT_TRUE(folder.read("data/records.sqlite") == database);

    folder.write("line", R"({"do": "look", "protocol": 99})");
    EXPECT_THAT(succeed("run exercise.json --operator pipe <line"), HasSubstr(R"("error":"protocol must be 1)"));
}

}  // namespace
}  // namespace berm
