// berm bench: times the stirred bed, the demo, or both.
#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "app/bench/report.hpp"
#include "app/cli/commands.hpp"
#include "app/scenario/input_error.hpp"
#include "physics/particles/solver.hpp"

namespace berm {
namespace {

using Json = nlohmann::ordered_json;

struct Report {
    std::string text;
    Json json;
};

Report benchBed(const BenchOptions& options, int threads) {
    const Bed bed(options.particles);
    const BedResult result = runBed(bed, *makeBermBed(bed, threads));
    return {bedHeading() + bedLine("Berm", bed, threads, result),
            {{"particles", options.particles},
             {"contacts", result.contacts},
             {"step_ms", result.step.wall},
             {"step_cpu_ms", result.step.cpu},
             {"mean_overlap_m", result.quality.meanOverlap},
             {"worst_overlap_m", result.quality.worstOverlap},
             {"depth_m", result.quality.depth},
             {"lost", result.quality.lost}}};
}

Report benchDemo(const BenchOptions& options, int threads) {
    const DemoResult result = runDemo(threads, {}, options.scenario);
    Json stages;
    for (std::size_t stage = 0; stage < kStageNames.size(); ++stage) {
        stages[std::string(kStageNames[stage])] = result.stages.milliseconds[stage];
    }
    return {demoLines(options.scenario, threads, result),
            {{"particles", result.particles},
             {"busy_share", result.busyShare},
             {"step_ms", result.step.wall},
             {"step_cpu_ms", result.step.cpu},
             {"step_p99_ms", result.slowStep.wall},
             {"step_loaded_ms", result.loadedStep.wall},
             {"stage_ms", stages}}};
}

struct Benchmark {
    const char* name;
    Report (*run)(const BenchOptions& options, int threads);
};

constexpr std::array kBenchmarks{Benchmark{"bed", benchBed}, Benchmark{"demo", benchDemo}};

}  // namespace

int benchCommand(const BenchOptions& options) {
    const int threads = Workers(options.threads).count();
    Json all;
    std::vector<std::string_view> names;
    for (const Benchmark& benchmark : kBenchmarks) {
        names.emplace_back(benchmark.name);
        if (!options.name.empty() && options.name != benchmark.name) continue;
        Report report = benchmark.run(options, threads);
        if (!options.json) fmt::print("{}\n", report.text);
        report.json["threads"] = threads;
        report.json["vector_instructions"] = vectorInstructions();
        all[benchmark.name] = report.json;
    }
    if (all.empty()) {
        throw InputError(
            fmt::format("bench: NAME must be one of {}; got \"{}\"", fmt::join(names, ", "), options.name));
    }
    if (options.json) {
        fmt::print("{}\n", (options.name.empty() ? all : all[options.name]).dump(2));
    } else {
        fmt::print("Vector instructions: {}\n", vectorInstructions());
    }
    return 0;
}

}  // namespace berm
