#include "app/bench/training.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <random>

#include "app/bench/gpu_trials.hpp"
#include "app/bench/stopwatch.hpp"
#include "app/files/input_error.hpp"
#include "app/operator/choice.hpp"
#include "app/recording/recorder.hpp"
#include "app/recording/saved_states.hpp"

namespace berm {
namespace {

struct ScratchFile {
    ScratchFile() = default;
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile() {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }

    std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("berm-bench-{}.bermrec", std::random_device()());
};

}  // namespace

TrainingResult runTraining(const Scenario& scenario, int threads) {
    if (!scenario.exercise) throw InputError(scenario.file.string() + ": bench training needs an exercise");
    const std::unique_ptr<Operator> driver = makeOperator(OperatorKind::demo, scenario);
    World world(scenario.model, threads);
    Attempt attempt(scenario.exercise, world);
    Controls controls{std::vector<Levers>(scenario.model->machines.size())};
    const ScratchFile file;
    Recorder recorder({.file = file.path, .waitForDisk = true}, scenario, world, &attempt);
    SavedStates states;

    // Reading the clock costs a share of these short times, so that is measured too, and taken off.
    Stopwatch nothing, step, scoring, recording, saving, whole;
    const std::clock_t start = std::clock();
    whole.time([&] {
        while (!attempt.over()) {
            driver->work(world, controls);
            controls.hazards = attempt.coach().hazardsDue(world);
            step.time([&] { world.step(controls); });
            requireDevice(world.backend(), scenario.model->backend);
            const std::int64_t steps = world.readings().steps;
            nothing.time([] {});
            scoring.time([&] {
                attempt.observe(world);
                if (steps % kStepsPerSecond == 0) attempt.score(world);
            });
            recording.time([&] { recorder.step(world, controls, &attempt); });
            saving.time([&] {
                if (steps % SavedStates::kSpacing == 0) states.add(savedStateOf(world, &attempt));
            });
        }
        recorder.finish(world, attempt.score(world));
    });
    const double everyThread = 1000 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    if (!recorder.problem().empty()) throw std::runtime_error(recorder.problem());

    const auto net = [&](const Stopwatch& watch) { return std::max(watch.mean().cpu - nothing.mean().cpu, 0.0); };
    const double seconds = world.readings().time(), others = std::max(everyThread - whole.last().cpu, 0.0);
    return {.seconds = seconds,
            .step = net(step),
            .scoring = net(scoring),
            .recording = net(recording),
            .saving = net(saving),
            .writing = threads == 1 ? others / (seconds * kStepsPerSecond) : 0,
            .megabytesAMinute = static_cast<double>(std::filesystem::file_size(file.path)) / 1e6 / (seconds / 60)};
}

std::string trainingLines(const std::string& name, const TrainingResult& result) {
    std::string text = fmt::format("{}: {:.0f} s simulated, at {:.3f} ms of processor time a step\n", name,
                                   result.seconds, result.step);
    const auto add = [&](const char* what, double time) {
        text += fmt::format("  {:<34}{:5.1f} % of a step\n", what, 100 * time / result.step);
    };
    add("scoring", result.scoring);
    add("recording", result.recording);
    add("both", result.scoring + result.recording);
    add("saving states, in the window", result.saving);
    if (result.writing > 0) add("packing, on a thread of its own", result.writing);
    return text + fmt::format("  The recording takes {:.2f} MB a minute.\n", result.megabytesAMinute);
}

}  // namespace berm
