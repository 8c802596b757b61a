#include "app/run/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>

#include "app/files/input_error.hpp"
#include "app/run/grain_run.hpp"
#include "app/run/progress.hpp"
#include "app/run/recording_place.hpp"
#include "app/run/results.hpp"
#include "app/run/soundtrack.hpp"
#include "app/run/step_tally.hpp"
#include "app/run/trace.hpp"
#include "app/run/trial_run.hpp"

namespace berm {
namespace {

using Clock = std::chrono::steady_clock;

// Says once that the CPU has taken over.
void watchDevice(const World& world, const RunPlan& plan, Progress& progress, Summary& summary) {
    const std::optional<std::string> notice = noteBackend(world, summary);
    if (!notice) return;
    progress.restart();
    if (plan.tell) plan.tell(*notice);
}

// `grains` is null for the real-time model.
Summary simulate(TrialRun& run, const Scenario& scenario, const RunPlan& plan, OutputFile& traceFile,
                 Pictures& pictures, std::optional<Soundtrack>& sound, GrainRun* grains) {
    World& world = run.world();
    Summary summary{.backendReason = plan.backendReason, .detail = world.model().detail};
    Trace trace(world.model());
    Progress progress(plan.duration);
    StepTally tally;
    const auto show = [&] {
        watchDevice(world, plan, progress, summary);
        if (grains != nullptr && grains->following()) return pictures.pass(world);
        pictures.takeIfDue(world);
        progress.show(world.readings().time());
    };

    const Clock::time_point start = Clock::now();
    traceFile.write(trace.header());
    if (grains != nullptr) grains->begin(world, progress);
    show();
    for (const std::int64_t steps = std::llround(plan.duration * kStepsPerSecond);
         world.readings().steps < steps && !run.over();) {
        if (plan.abandoned && plan.abandoned()) {
            throw RunStopped(fmt::format("stopped at {:.2f} s, with no new results.{}", world.readings().time(),
                                         grains != nullptr ? grains->stop(world) : ""));
        }
        if (grains != nullptr) grains->beforeStep(world);
        const auto milliseconds = static_cast<float>(1000 * run.step());
        tally.add(milliseconds);
        if (grains != nullptr) grains->afterStep(world, milliseconds);
        checkSurveys(scenario);
        summary.particlesPeak = std::max(summary.particlesPeak, world.readings().particles);
        traceFile.write(trace.row(world.readings()));
        if (sound) sound->hear(world.look());
        show();
    }
    summary.wall = std::chrono::duration<double>(Clock::now() - start).count();
    summary.stepTimes = tally.times();
    if (grains != nullptr) grains->summarise(world, summary);
    run.finish(scenario, summary);
    watchDevice(world, plan, progress, summary);
    return summary;
}

// One of `driver` and `recording` is null.
Summary runAndWrite(const Scenario& scenario, Operator* driver, const std::shared_ptr<const Recording>& recording,
                    const RunPlan& plan) {
    Results::check(scenario, plan);
    std::optional<GrainRun> grains;
    if (scenario.model->grains) grains.emplace(scenario, plan);
    Results results(scenario, plan);
    RecordingPlace place(plan.record, scenario);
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
    if (plan.accepted) plan.accepted();
    Summary summary;
    try {
        summary = simulate(*run, scenario, plan, results.trace(), pictures, sound, grains ? &*grains : nullptr);
    } catch (const RunStopped& stop) {
        throw RunStopped(stop.what() + place.whatIsKept());
    } catch (const Breakdown& fault) {
        throw Breakdown(fmt::format("{}.{}{}{}", fault.what(), results.keepUnfinishedTrace(), place.whatIsKept(),
                                    run->adviceToRecord()));
    }
    const World& world = run->world();
    results.publish(world, summary, recording != nullptr);
    const auto finishPictures = [&] {
        try {
            pictures.finish(world);
        } catch (const InputError&) {
            throw;
        } catch (const std::runtime_error& error) {
            const std::string record = plan.record.empty() ? "" : ", and the recording is " + plan.record.string();
            throw std::runtime_error(
                fmt::format("{}. The results are in {}{}.", error.what(), plan.folder.string(), record));
        }
    };
    tryEach({[&] { results.publishAsBuilt(world); }, [&] { grains ? grains->finish(world) : void(); },
             [&] { sound ? sound->finish() : void(); }, finishPictures, [&] { checkSurveys(scenario); },
             [&] {
                 run->checkRecording();
                 place.dropEarlier();
             }});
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
