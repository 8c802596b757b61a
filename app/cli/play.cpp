#include "app/play/play.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <fstream>

#include "app/cli/commands.hpp"
#include "app/cli/environment.hpp"
#include "app/cli/guidance_cards.hpp"
#include "app/cli/interruption.hpp"
#include "app/files/std_error.hpp"
#include "app/hardware/choice.hpp"
#include "app/play/bindings_file.hpp"
#include "app/play/cab.hpp"
#include "app/play/last_words.hpp"
#include "app/recording/recording.hpp"
#include "app/run/piped_run.hpp"
#include "app/run/recording_place.hpp"
#include "app/scenario/user_files.hpp"

namespace berm {
namespace {

// Found now, a file that cannot be written costs nothing; found at the end, it would cost the picture.
void checkPictureFile(const std::filesystem::path& file) {
    if (file.empty()) return;
    std::error_code error;
    if (std::filesystem::is_directory(file, error)) {
        throw InputError(fmt::format("--screenshot must be a PNG file, but {} is a folder", file.string()));
    }
    if (file.has_parent_path() && !std::filesystem::create_directories(file.parent_path(), error) && error) {
        throw InputError(fmt::format("--screenshot: the folder {} cannot be made: {}", file.parent_path().string(),
                                     error.message()));
    }
    // Opening it to append leaves an earlier picture as it is.
    const bool existed = std::filesystem::exists(std::filesystem::symlink_status(file, error));
    if (!std::ofstream(file, std::ios::app)) {
        const std::string reason = std::generic_category().message(errno);
        throw InputError(fmt::format("--screenshot: {} cannot be written: {}", file.string(), reason));
    }
    if (!existed) std::filesystem::remove(file, error);
}

LessonMode modeFor(const Scenario& scenario, const PlayOptions& options) {
    const std::string file = scenario.file.string();
    const char* flag = options.exam ? "--exam" : options.ghost ? "--ghost" : "--trainee";
    if (!scenario.exercise && (options.exam || options.ghost || !options.trainee.empty()))
        throw InputError(fmt::format("{} needs an exercise, and {} has no \"exercise\"", flag, file));
    if (options.exam && (options.ghost || options.operatorKind == OperatorKind::demo))
        throw InputError("--exam has no aids, so it cannot go with --ghost or --operator demo");
    if (scenario.exercise && options.detail.value_or(1).value_or(1) != 1) {
        throw InputError(fmt::format(
            "--soil-detail must be standard or auto for {}, since scores in an exercise are compared between seats",
            file));
    }
    if (scenario.exercise && options.seat && static_cast<std::size_t>(*options.seat) != scenario.exercise->machine) {
        throw InputError(fmt::format("--seat must be {}, the trainee's machine in {}, got {}",
                                     scenario.exercise->machine, file, *options.seat));
    }
    return options.exam ? LessonMode::exam : options.ghost ? LessonMode::ghost : LessonMode::practice;
}

void print(const PlayReport& report) {
    const TimePlayed& time = report.time;
    fmt::print("Simulated {:.2f} s in {:.2f} s of wall time", time.simulated, time.wall);
    if (time.wall > 0) fmt::print(": simulated over wall {:.3f}", time.simulated / time.wall);
    fmt::print(".\nDrew {:.1f} frames a second.\nCut {:.0f} kg of soil.\n", report.frameRate, report.moved);
    if (report.restarts > 0) fmt::print("These figures cover all {} attempts.\n", report.restarts + 1);
}

// Ctrl-C is caught only once the window is open. Until then there is nothing to lose, and soil may take minutes to lay.
void playUntilStopped(PlaySettings settings) {
    RecordingPlace place(settings.recordTo, settings.session.scenario);
    std::optional<Interruption> interruption;
    settings.stopAsked = [&] {
        if (!interruption) interruption.emplace();
        return Interruption::requested();
    };
    SteadyClock clock;
    const PlayReport report = play(std::move(settings), clock);
    print(report);
    std::fflush(stdout);
    const Parting& parting = report.parting;
    if (Interruption::requested()) return printNote(parting.all().empty() ? "stopped" : "stopped. " + parting.all());
    place.dropEarlierIfWhole();
    if (parting.lost.empty()) return;
    printNote(parting.lost);
    showMessageBox(parting.lost);
}

void checkPipeOptions(const PlayOptions& options) {
    if (options.operatorKind != OperatorKind::pipe) {
        if (!options.out.empty()) throw InputError("--out needs --operator pipe; otherwise `berm run` writes results");
    } else if (options.ghost || !options.trainee.empty()) {
        throw InputError(fmt::format("{} is for a person, and cannot go with --operator pipe",
                                     options.ghost ? "--ghost" : "--trainee"));
    }
}

// The run is the one that `berm run` would make, so that a program gets the same answers. The window only shows it.
void playPiped(PlaySettings settings, const PlayOptions& options, Channel& channel) {
    SessionSettings& session = settings.session;
    if (session.threads == 0) session.threads = playThreads(listVulkanDevices());
    RunOptions unseen;
    static_cast<SimulationOptions&>(unseen) = static_cast<const SimulationOptions&>(options);
    unseen.threads = session.threads;
    unseen.screenshot.clear();
    unseen.guidance = false;
    unseen.hint = false;
    session.scenario = inDetail(session.scenario, options);
    session.scenario.notes.clear();
    RunPlan plan = pipePlanOf(session.scenario, unseen);

    const Interruption interruption;
    PipedRun run(session.scenario, std::move(plan), channel);
    session.pipe = &run;
    session.duration.reset();
    settings.recordTo.clear();
    SteadyClock clock;
    play(std::move(settings), clock);
    for (const std::string& note : run.finish().notes) printNote(note);
}

void openWindow(const PlayOptions& options) {
    checkPipeOptions(options);
    std::optional<Channel> channel;
    if (options.operatorKind == OperatorKind::pipe) channel.emplace();
    PlaySettings settings{.drawing = {.frameRateLimit = options.frameRateLimit, .lastFrame = options.screenshot},
                          .size = options.size,
                          .opening = options.attract ? Opening::attract
                                     : options.menu  ? Opening::menu
                                                     : Opening::scenario,
                          .userFolder = configFolder(),
                          .dataFolder = userDataFolder(),
                          .trainee = options.trainee,
                          .recordTo = options.record,
                          .replay = options.replay.empty() ? nullptr : Recording::open(options.replay, options.backend),
                          .quality = options.quality,
                          .fullScreen = options.fullScreen,
                          .screens = options.screens,
                          .instructorWindow = options.instructor,
                          .detail = options.detail,
                          .backend = options.backend,
                          .weather = options.weather,
                          .hour = options.hour,
                          .look = options.look,
                          .overlays = options.overlays};
    SessionSettings& session = settings.session;
    if (!options.menu) session.scenario = scenarioOf(options, false);
    session.bindings =
        options.bindings.empty() ? loadShippedBindings() : readBindings(JsonValue::read(options.bindings));
    session.operatorKind = options.operatorKind;
    session.view = options.view;
    session.startPaused = options.paused;
    session.hint = options.hint;
    session.threads = options.threads;
    session.duration = options.duration;
    if (!options.menu) {
        session.plan.mode = modeFor(session.scenario, options);
        session.seat = seatIn(session.scenario, options).value_or(0);
        if (options.hint) checkHint(session.scenario, options);
        for (const std::string& note : session.scenario.notes) printAside(note);
        for (const std::string& line : unboundLevers(session.scenario.model->machines, session.bindings)) {
            printAside(line);
        }
    }
    checkDrawingEnvironment();
    checkPictureFile(options.screenshot);
    // Once the window is open, a back end that cannot be used only gives way to the CPU.
    if (options.backend && !settings.replay)
        chooseBackend(options.backend,
                      options.menu ? Workload() : workloadOf(*inDetail(session.scenario, options).model));
    if (options.grains) printAside("the scene appears once the soil is laid");
    channel ? playPiped(std::move(settings), options, *channel) : playUntilStopped(std::move(settings));
}

}  // namespace

std::optional<std::size_t> seatIn(const Scenario& scenario, const SimulationOptions& options) {
    if (!options.seat) return std::nullopt;
    const auto seat = static_cast<std::size_t>(*options.seat);
    const std::size_t seats = scenario.model->machines.size();
    if (seat < seats) return seat;
    if (seats == 0) throw InputError(fmt::format("--seat needs a machine, and {} has none", scenario.file.string()));
    throw InputError(fmt::format("--seat must be from 0 to {}, one of the machines in {}, got {}", seats - 1,
                                 scenario.file.string(), seat));
}

int playCommand(const PlayOptions& options) {
    try {
        openWindow(options);
    } catch (const std::exception& error) {
        showMessageBox(std::string("Berm has had to stop: ") + error.what());
        throw;
    }
    return 0;
}

}  // namespace berm
