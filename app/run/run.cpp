#include "app/run/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "app/run/progress.hpp"
#include "app/run/soundtrack.hpp"
#include "app/run/terrain_writer.hpp"
#include "app/run/trace.hpp"
#include "app/scenario/input_error.hpp"
#include "app/training/attempt.hpp"

namespace berm {
namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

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

std::shared_ptr<const Aids> aidsOf(const Attempt& attempt, const World& world) {
    return std::make_shared<const Aids>(
        Aids{.markers = attempt.coach().markers(world), .design = true, .services = true});
}

Summary simulate(World& world, std::optional<Attempt>& attempt, Operator& driver, const RunPlan& plan,
                 OutputFile& traceFile, Pictures& pictures, std::optional<Soundtrack>& sound) {
    Summary summary;
    const std::int64_t steps = std::llround(plan.duration * kStepsPerSecond);
    Controls controls{std::vector<Levers>(world.model().machines.size())};
    Trace trace(world.model());
    Progress progress(plan.duration);
    std::vector<float> milliseconds;

    const Clock::time_point start = Clock::now();
    traceFile.write(trace.header());
    pictures.takeIfDue(world);
    while (world.readings().steps < steps && !(attempt && attempt->over())) {
        if (plan.abandoned && plan.abandoned()) throw std::runtime_error("the run was stopped");
        driver.work(world, controls);
        if (attempt) controls.hazards = attempt->coach().hazardsDue(world);
        const Clock::time_point stepStart = Clock::now();
        world.step(controls);
        milliseconds.push_back(static_cast<float>(1000 * secondsSince(stepStart)));
        if (attempt) attempt->observe(world);

        summary.particlesPeak = std::max(summary.particlesPeak, world.readings().particles);
        traceFile.write(trace.row(world.readings()));
        if (sound) sound->hear(world.look());
        pictures.takeIfDue(world);
        progress.show(world.readings().time());
    }
    summary.wall = secondsSince(start);
    summary.steps = world.readings().steps;
    if (attempt) summary.exercise = attempt->score(world);
    summary.simulated = world.readings().time();
    summary.stepTimes = summariseTimes(std::move(milliseconds));
    summary.moved = world.readings().moved;
    summary.massError = world.massError();
    summary.stateHash = world.stateHash();
    return summary;
}

}  // namespace

Summary runScenario(const Scenario& scenario, Operator& driver, const RunPlan& plan) {
    checkWindowSize(scenario);
    OutputFile traceFile(resultPath(scenario, plan, "trace.csv"));
    OutputFile terrainFile(resultPath(scenario, plan, "terrain.asc"));
    OutputFile summaryFile(resultPath(scenario, plan, "summary.json"));
    World world(scenario.model, plan.threads);
    std::optional<Attempt> attempt;
    if (scenario.exercise) attempt.emplace(scenario.exercise, world);
    Pictures pictures(plan.pictures, plan.folder, scenario.model, [&](Shot& shot) {
        if (attempt && !plan.exam) shot.aids = aidsOf(*attempt, world);
    });
    std::optional<Soundtrack> sound;
    if (!plan.sound.empty()) {
        if (plan.duration > SoundRecorder::kLongest) {
            throw InputError(fmt::format("--sound: a WAV file holds at most {} s, and the run lasts {} s",
                                         SoundRecorder::kLongest, plan.duration));
        }
        sound.emplace(plan.sound, scenario.model, plan.pictures.shot);
    }

    Summary summary = simulate(world, attempt, driver, plan, traceFile, pictures, sound);
    writeTerrain(world, scenario.window, terrainFile);
    summaryFile.write(summaryJson(summary));

    for (OutputFile* file : {&traceFile, &terrainFile, &summaryFile}) file->close();
    for (OutputFile* file : {&traceFile, &terrainFile, &summaryFile}) file->publish();
    if (sound) sound->finish();
    pictures.finish(world);
    return summary;
}

}  // namespace berm
