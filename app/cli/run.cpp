#include "app/run/run.hpp"

#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "app/cli/environment.hpp"
#include "app/cli/guidance_cards.hpp"
#include "app/cli/interruption.hpp"
#include "app/files/input_error.hpp"
#include "app/files/std_error.hpp"
#include "app/hardware/choice.hpp"
#include "app/recording/recording.hpp"
#include "app/run/grain_run.hpp"
#include "app/run/piped_run.hpp"
#include "app/scenario/grain_scenario.hpp"
#include "app/training/exercise.hpp"

namespace berm {

Scenario scenarioOf(const SimulationOptions& options, bool laidLater) {
    if (options.activeReach && !options.continuum) throw InputError("--active-domain needs --engine sph");
    if (!options.grains) return loadScenario(options.scenario);
    const std::string with = options.continuum ? "with --engine sph" : "with --engine dem";
    if (options.detail.value_or(1).value_or(1) != 1)
        throw InputError("--soil-detail is for the real-time model; " + with + ", terrain.grain sets the size");
    if (!options.record.empty())
        throw InputError("--record is for the real-time model; " + with + ", `berm run --vtk-every` keeps the grains");
    return loadGrainScenario(options.scenario, laidLater, {options.continuum, options.activeReach.value_or(1)});
}

Scenario inDetail(Scenario scenario, const SimulationOptions& options) {
    // Scores are to be compared between seats, so `auto` leaves an exercise as it is.
    const DetailWish wish = options.detail.value_or(1);
    const double detail = wish ? *wish : scenario.exercise ? 1 : suitedDetail(*scenario.model, options.backend);
    scenario.model = withDetail(*scenario.model, detail);
    if (scenario.exercise && detail != 1)
        scenario.notes.emplace_back("the soil detail is not standard, so the score cannot be compared with others");
    return scenario;
}

Shot shotOf(const Scenario& scenario, const SimulationOptions& options) {
    Shot shot{.view = options.view,
              .adjustment = options.look,
              .weather = options.weather.value_or(scenario.weather),
              .overlays = options.overlays,
              .screens = options.screens.value_or(1)};
    shot.adjustment.seat = seatIn(scenario, options);
    if (!options.seat && scenario.exercise) shot.adjustment.seat = scenario.exercise->machine;
    if (options.hour) shot.weather.hour = *options.hour;
    return shot;
}

void printNote(const std::string& note) {
    printAside("note: " + note);
}

namespace {

// After Ctrl-C it does not return.
int untilStopped(const std::function<void()>& work) {
    const Interruption interruption;
    try {
        work();
    } catch (const std::exception& error) {
        if (!Interruption::requested()) throw;
        printAside(error.what());
    }
    return 0;
}

const char* grainOptionIn(const RunOptions& options) {
    return options.resume            ? "--resume"
           : options.checkpointEvery ? "--checkpoint-every"
           : options.vtkEvery        ? "--vtk-every"
                                     : nullptr;
}

void checkGrainOptions(const RunOptions& options) {
    const char* given = grainOptionIn(options);
    if (given != nullptr && !options.grains) throw InputError(fmt::format("{} needs --engine dem or sph", given));
    if (options.resume && !options.sound.empty())
        throw InputError("--sound cannot go with --resume, since a checkpoint holds no sound");
}

RunPlan planOf(const Scenario& scenario, const RunOptions& options, double duration) {
    if (!options.screenshot.empty() || options.picturesEvery) checkDrawingEnvironment();
    return {.folder = options.out,
            .duration = duration,
            .threads = options.threads,
            .pictures = {options.screenshot, options.picturesEvery, shotOf(scenario, options), options.size,
                         options.quality.value_or(Quality::automatic), guidanceCards(scenario, options)},
            .abandoned = Interruption::requested,
            .sound = options.sound,
            .exam = options.exam,
            .asBuilt = options.asBuilt,
            .tell = printNote,
            .record = options.record,
            .mode = !options.operatorKind                        ? "script"
                    : options.operatorKind == OperatorKind::demo ? "demo"
                    : options.operatorKind == OperatorKind::pipe ? "pipe"
                                                                 : "idle",
            .resume = options.resume,
            .checkpointEvery = options.checkpointEvery.value_or(RunPlan{}.checkpointEvery),
            .vtkEvery = options.vtkEvery,
            .recordedWeather = !options.weather && !options.hour,
            .recordedSeat = !options.seat,
            .asRecorded = options.asRecorded};
}

BackendChoice backendFor(const Scenario& scenario, const RunPlan& plan, BackendWish wish) {
    const Workload load = workloadOf(*scenario.model);
    const std::optional<Backend> earlier = plan.resume ? checkpointsBackend(scenario, plan) : std::nullopt;
    return earlier ? chooseBackendAgain(wish, nameOf(*earlier), "the checkpoint", load) : chooseBackend(wish, load);
}

// It gives the scenario its back end.
RunPlan fittedPlan(Scenario& scenario, const RunOptions& options, double duration) {
    RunPlan plan = planOf(scenario, options, duration);
    const BackendChoice choice = backendFor(scenario, plan, options.backend);
    scenario.model = withBackend(*scenario.model, choice.backend);
    if (choice.missed) scenario.notes.push_back(choice.line());
    plan.backendReason = choice.reason;
    plan.accepted = [notes = scenario.notes] {
        for (const std::string& note : notes) printNote(note);
    };
    return plan;
}

int pipeCommand(const RunOptions& options) {
    if (const char* given = grainOptionIn(options))
        throw InputError(fmt::format("{} cannot go with --operator pipe, where the program saves the states", given));
    if (!options.sound.empty())
        throw InputError("--sound cannot go with --operator pipe; give --record, and then `berm replay --out --sound`");
    Channel channel;
    Scenario scenario = inDetail(scenarioOf(options, false), options);
    const RunPlan plan = pipePlanOf(scenario, options);
    return untilStopped([&] {
        for (const std::string& note : runPiped(scenario, plan, channel).notes) printNote(note);
    });
}

void print(const Summary& summary, const RunOptions& options) {
    for (const std::string& note : summary.notes) printNote(note);
    if (summary.exercise) fmt::print("{}", scoreLines(*summary.exercise));
    if (const std::optional<ReplayOutcome>& replay = summary.replay) {
        for (const std::string& notice : replay->notices) printAside(fmt::format("{}: {}", options.scenario, notice));
        if (replay->recorded)
            fmt::print("As recorded: {} of 100. {}\n", replay->recorded->total, replay->recorded->verdict);
        fmt::print("The replay {} the recording.\n", replay->differsFrom ? "does not match" : "matches");
    }
    fmt::print("Simulated {:.1f} s in {:.1f} s and moved {:.0f} kg of soil. The results are in {}\n", summary.simulated,
               summary.wall, summary.moved, options.out.string());
}

}  // namespace

RunPlan pipePlanOf(Scenario& scenario, const RunOptions& options) {
    if (scenario.exercise && options.seat && static_cast<std::size_t>(*options.seat) != scenario.exercise->machine) {
        throw InputError(fmt::format("--seat must be {}, the machine that is marked in {}, got {}",
                                     scenario.exercise->machine, scenario.file.string(), *options.seat));
    }
    const double longest = scenario.exercise ? scenario.exercise->timeLimit : kLongestDuration;
    return fittedPlan(scenario, options, options.duration.value_or(scenario.duration.value_or(longest)));
}

int runCommand(const RunOptions& options) {
    const bool piped = options.operatorKind == OperatorKind::pipe;
    if (options.out.empty() && (!piped || options.picturesEvery || !options.asBuilt.empty()))
        throw InputError("--out is required; see `berm run --help`");
    if (isRecording(options.scenario))
        throw InputError(options.scenario + ": is a recording; play it with `berm replay`");
    if (piped) return pipeCommand(options);
    checkGrainOptions(options);
    Scenario scenario = inDetail(scenarioOf(options, true), options);
    std::optional<double> duration = options.duration ? options.duration : scenario.duration;
    if (!duration && scenario.exercise) duration = scenario.exercise->timeLimit + kStep;
    if (!duration) {
        throw InputError(scenario.file.string() +
                         ": a run needs a length; add \"duration\", or give --duration SECONDS");
    }
    const RunPlan plan = fittedPlan(scenario, options, *duration);
    const auto driver = makeOperator(options.operatorKind.value_or(OperatorKind::script), scenario);
    return untilStopped([&] { print(runScenario(scenario, *driver, plan), options); });
}

int replayCommand(const RunOptions& options) {
    const std::shared_ptr<const Recording> recording = Recording::open(options.scenario, options.backend);
    const double duration = std::min(options.duration.value_or(kInfinity), recording->duration());
    RunPlan plan = planOf(recording->scenario, options, duration);
    plan.backendReason = recording->choice.reason;
    if (recording->choice.missed) plan.accepted = [&] { printNote(recording->choice.line()); };
    return untilStopped([&] { print(runReplay(recording, plan), options); });
}

}  // namespace berm
