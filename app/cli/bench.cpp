// berm bench: times the stirred bed, the demo, the drawing, the scoring or the records.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "app/bench/records.hpp"
#include "app/bench/render.hpp"
#include "app/bench/report.hpp"
#include "app/bench/training.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/environment.hpp"
#include "app/files/input_error.hpp"
#include "app/hardware/choice.hpp"
#include "app/play/latency.hpp"
#include "physics/particles/solver.hpp"

namespace berm {
namespace {

using Json = nlohmann::ordered_json;

struct Report {
    std::string text;
    Json json;
};

// Figures are of the CPU unless another back end is named, so that they mean the same on every computer.
Backend backendFor(const BenchOptions& options, const Workload& load) {
    const BackendChoice choice = chooseBackend(options.backendGiven ? options.backend : Backend::cpu, load);
    if (choice.missed) printNote(choice.line());
    return choice.backend;
}

Scenario scenarioFor(const BenchOptions& options, const std::string& name) {
    Scenario scenario = inDetail(loadScenario(name), options);
    scenario.model = withBackend(*scenario.model, backendFor(options, workloadOf(*scenario.model)));
    return scenario;
}

Report withSoil(Report report, const Model& model) {
    report.json["backend"] = nameOf(model.backend);
    report.json["soil_detail"] = model.detail;
    if (model.backend != Backend::cpu || model.detail != 1)
        report.text += fmt::format("Back end: {}. Soil detail: {}\n", nameOf(model.backend), detailName(model.detail));
    return report;
}

Report benchBed(const BenchOptions& options, int threads) {
    const Backend backend = backendFor(options, bedWorkload(options.particles));
    const StirredBed bed(options.particles);
    const BedResult result = runBed(bed, *makeBermBed(bed, threads, {backend}));
    return {bedHeading() + bedLine(backend == Backend::cpu ? "Berm" : nameOf(backend), bed, threads, result),
            {{"particles", options.particles},
             {"backend", nameOf(backend)},
             {"contacts", result.contacts},
             {"step_ms", result.step.wall},
             {"step_cpu_ms", result.step.cpu},
             {"mean_overlap_m", result.quality.meanOverlap},
             {"worst_overlap_m", result.quality.worstOverlap},
             {"depth_m", result.quality.depth},
             {"lost", result.quality.lost}}};
}

Report benchDemo(const BenchOptions& options, int threads) {
    const Scenario scenario = scenarioFor(options, options.scenario);
    const DemoResult result = runDemo(scenario, threads);
    Json stages;
    for (std::size_t stage = 0; stage < kStageNames.size(); ++stage) {
        stages[std::string(kStageNames[stage])] = result.stages.milliseconds[stage];
    }
    const Report report{demoLines(options.scenario, threads, result),
                        {{"particles", result.particles},
                         {"busy_share", result.busyShare},
                         {"step_ms", result.step.wall},
                         {"step_cpu_ms", result.step.cpu},
                         {"step_p99_ms", result.slowStep.wall},
                         {"step_loaded_ms", result.loadedStep.wall},
                         {"stage_ms", stages}}};
    return withSoil(report, *scenario.model);
}

Report benchTraining(const BenchOptions& options, int threads) {
    const std::string name = options.scenario == "demo" ? "05-trench-to-grade" : options.scenario;
    const Scenario scenario = scenarioFor(options, name);
    const TrainingResult result = runTraining(scenario, threads);
    const Report report{trainingLines(name, result),
                        {{"simulated_s", result.seconds},
                         {"step_cpu_ms", result.step},
                         {"scoring_share", result.scoring / result.step},
                         {"recording_share", result.recording / result.step},
                         {"added_share", (result.scoring + result.recording) / result.step},
                         {"saved_states_share", result.saving / result.step},
                         {"writer_share", result.writing / result.step},
                         {"mb_per_minute", result.megabytesAMinute}}};
    return withSoil(report, *scenario.model);
}

Json passJson(const PassStats& pass) {
    return {
        {"ms", 1000 * pass.time}, {"triangles", pass.triangles}, {"draw_calls", pass.calls}, {"meshes", pass.meshes}};
}

Report benchRender(const BenchOptions& options, int threads) {
    checkDrawingEnvironment();
    const Scenario scenario = scenarioFor(options, options.scenario);
    const RenderTrial trial{shotOf(scenario, options), options.quality.value_or(Quality::automatic), options.size,
                            threads, options.frames};
    const RenderResult result = runRender(scenario, trial);
    const SiteSizeResult sites = runSiteSizes(trial);
    const FrameStats& mean = result.mean;
    Json passes;
    for (std::size_t k = 0; k < kPassNames.size(); ++k) passes[std::string(kPassNames[k])] = passJson(mean.passes[k]);
    const Report report{renderLines(trial, result, sites),
                        {{"device", result.device},
                         {"quality", kQualityNames.at(static_cast<std::size_t>(result.quality))},
                         {"size", {trial.size.width, trial.size.height}},
                         {"frame_ms", 1000 * result.frame},
                         {"frame_p95_ms", 1000 * result.slowFrame},
                         {"plan_ms", 1000 * mean.planning},
                         {"record_ms", 1000 * mean.recording},
                         {"triangles", mean.total().triangles},
                         {"draw_calls", result.mostCalls},
                         {"meshes", mean.total().meshes},
                         {"passes", passes},
                         {"sent_bytes",
                          {{"meshes", mean.meshBytes},
                           {"textures", mean.textureBytes},
                           {"places", mean.instanceBytes},
                           {"still", result.stillBytes}}},
                         {"site_100m_ms", 1000 * sites.small},
                         {"site_4km_ms", 1000 * sites.large}}};
    return withSoil(report, *scenario.model);
}

Report benchLatency(const BenchOptions& options, int /*threads*/) {
    checkDrawingEnvironment();
    const LatencyResult result = measureLatency({options.size, options.quality, options.threads, options.frames});
    const auto inUnits = [&](double unit) {
        return Json{{"min", result.delays.front() / unit},
                    {"mean", result.mean() / unit},
                    {"p95", result.quantile(0.95) / unit},
                    {"max", result.delays.back() / unit}};
    };
    Json valves;
    for (const ValveDelay& valve : result.valves) valves[valve.lever] = 1000 * valve.time;
    return {latencyLines(result),
            {{"device", result.device},
             {"quality", kQualityNames.at(static_cast<std::size_t>(result.quality))},
             {"size", {result.size.width, result.size.height}},
             {"frame_ms", 1000 * result.frame},
             {"moves", result.delays.size()},
             {"latency_ms", inUnits(1e-3)},
             {"latency_frames", inUnits(result.frame)},
             {"most_frames_finished", result.mostFrames},
             {"disagreements", result.disagreements},
             {"display_queue", result.queued},
             {"machine_ms", valves}}};
}

Report benchRecords(const BenchOptions& /*options*/, int /*threads*/) {
    const std::vector<RecordsFigure> figures = runRecords();
    Json json;
    for (const RecordsFigure& one : figures) {
        json[one.name] = {{"ms", one.ms[0]},
                          {"fewer_trainees_ms", one.ms[1]},
                          {"fewer_attempts_ms", one.ms[2]},
                          {"ratio", one.ratio()}};
    }
    return {recordsLines(figures), json};
}

struct Benchmark {
    const char* name;
    Report (*run)(const BenchOptions& options, int threads);
    bool onlyByName = false;
};

constexpr std::array kBenchmarks{Benchmark{"bed", benchBed},
                                 Benchmark{"demo", benchDemo},
                                 Benchmark{"render", benchRender, true},
                                 Benchmark{"training", benchTraining, true},
                                 Benchmark{"records", benchRecords, true},
                                 Benchmark{"latency", benchLatency, true}};

}  // namespace

std::vector<std::string_view> benchmarkNames() {
    std::vector<std::string_view> names(kBenchmarks.size());
    std::ranges::transform(kBenchmarks, names.begin(), &Benchmark::name);
    names.emplace_back("gpu");
    return names;
}

int benchCommand(const BenchOptions& options) {
    if (options.name == "gpu") return benchGpuCommand(options);
    const int threads = Workers(options.threads).count();
    Json all;
    for (const Benchmark& benchmark : kBenchmarks) {
        if (options.name.empty() ? benchmark.onlyByName : options.name != benchmark.name) continue;
        Report report = benchmark.run(options, threads);
        if (!options.json) fmt::print("{}\n", report.text);
        report.json["threads"] = threads;
        report.json["vector_instructions"] = vectorInstructions();
        all[benchmark.name] = report.json;
    }
    if (all.empty()) {
        throw InputError(
            fmt::format("bench: NAME must be one of {}; got \"{}\"", fmt::join(benchmarkNames(), ", "), options.name));
    }
    if (options.json) {
        fmt::print("{}\n", (options.name.empty() ? all : all[options.name]).dump(2));
    } else {
        fmt::print("Vector instructions: {}\n", vectorInstructions());
    }
    return 0;
}

}  // namespace berm
