#include "app/run/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "app/files/input_error.hpp"
#include "app/run/progress.hpp"
#include "app/run/soundtrack.hpp"
#include "app/run/terrain_writer.hpp"
#include "app/run/trace.hpp"
#include "app/run/trial_run.hpp"

namespace berm {
namespace {

using Clock = std::chrono::steady_clock;

// One run's terrain.asc is a natural ground for the next, which must not then be written over it.
std::filesystem::path resultPath(const Scenario& scenario, const RunPlan& plan, const char* name) {
    std::filesystem::path path = plan.folder / name;
    for (const std::filesystem::path& input : {scenario.file, scenario.groundFile}) {
        std::error_code missing;
        if (std::filesystem::equivalent(path, input, missing)) {
            throw InputError(input.string() + ": the results would replace this input; give --out another folder");
        }
    }
    return path;
}

Summary simulate(TrialRun& run, const RunPlan& plan, OutputFile& traceFile, Pictures& pictures,
                 std::optional<Soundtrack>& sound) {
    const World& world = run.world();
    Summary summary;
    Trace trace(world.model());
    Progress progress(plan.duration);
    std::vector<float> milliseconds;

    const Clock::time_point start = Clock::now();
    traceFile.write(trace.header());
    pictures.takeIfDue(world);
    for (const std::int64_t steps = std::llround(plan.duration * kStepsPerSecond);
         world.readings().steps < steps && !run.over();) {
        if (plan.abandoned && plan.abandoned()) throw std::runtime_error("the run was stopped");
        milliseconds.push_back(static_cast<float>(1000 * run.step()));
        summary.particlesPeak = std::max(summary.particlesPeak, world.readings().particles);
        traceFile.write(trace.row(world.readings()));
        if (sound) sound->hear(world.look());
        pictures.takeIfDue(world);
        progress.show(world.readings().time());
    }
    summary.wall = std::chrono::duration<double>(Clock::now() - start).count();
    run.finish(summary);
    summary.steps = world.readings().steps;
    summary.simulated = world.readings().time();
    summary.stepTimes = summariseTimes(std::move(milliseconds));
    summary.moved = world.readings().moved;
    summary.massError = world.massError();
    summary.stateHash = world.stateHash();
    return summary;
}

// One of `driver` and `recording` is null.
Summary runAndWrite(const Scenario& scenario, Operator* driver, const std::shared_ptr<const Recording>& recording,
                    const RunPlan& plan) {
    checkWindowSize(scenario);
    OutputFile traceFile(resultPath(scenario, plan, "trace.csv"));
    OutputFile terrainFile(resultPath(scenario, plan, "terrain.asc"));
    OutputFile summaryFile(resultPath(scenario, plan, "summary.json"));
    std::optional<TrialRun> run;
    Pictures pictures(plan.pictures, plan.folder,
                      {scenario.model, [&] { return run->snapshot(); }, [&](Shot& shot) { run->adjust(shot); }});
    std::optional<Soundtrack> sound;
    if (!plan.sound.empty()) {
        if (plan.duration > SoundRecorder::kLongest) {
            throw InputError(fmt::format("--sound: a WAV file holds at most {} s, and the run lasts {} s",
                                         SoundRecorder::kLongest, plan.duration));
        }
        sound.emplace(plan.sound, scenario.model, plan.pictures.shot);
    }

    run.emplace(scenario, driver, recording, plan);
    Summary summary = simulate(*run, plan, traceFile, pictures, sound);
    writeTerrain(run->world(), scenario.window, terrainFile);
    summaryFile.write(summaryJson(summary));

    for (OutputFile* file : {&traceFile, &terrainFile, &summaryFile}) file->close();
    for (OutputFile* file : {&traceFile, &terrainFile, &summaryFile}) file->publish();
    if (sound) sound->finish();
    pictures.finish(run->world());
    run->checkRecording();
    return summary;
}

}  // namespace

Summary runScenario(const Scenario& scenario, Operator& driver, const RunPlan& plan) {
    return runAndWrite(scenario, &driver, nullptr, plan);
}

Summary runReplay(const std::shared_ptr<const Recording>& recording, const RunPlan& plan) {
    return runAndWrite(recording->scenario, nullptr, recording, plan);
}

}  // namespace berm
