#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "app/lab/experiments.hpp"
#include "app/lab/grains/shape_trials.hpp"

namespace berm::lab {
namespace {

// A bed is at rest once its mean speed stays under this part of the greatest.
constexpr double kRestingShare = 0.01;

// The figures are those of Nye et al. (2014), Table III.
constexpr ShapeTrial kTrial{.scene = dem::depositionScene,
                            .quickGrains = 300,
                            .paperGrains = dem::kDepositionGrains,
                            .paper = {{{2.19, 2.31, 0.94, 1.79, 0.41},
                                       {1.80, 2.00, 0.90, 2.63, 0.73},
                                       {1.67, 1.88, 0.89, 2.81, 0.84},
                                       {1.20, 1.39, 0.86, 2.17, 0.91},
                                       {0.94, 1.02, 0.92, 1.91, 1.02},
                                       {0.92, 1.07, 0.86, 2.43, 1.32},
                                       {0.67, 0.82, 0.82, 2.16, 1.61}}}};

constexpr const char* kMethod =
    "A block of grains falls from a grid into a bin and comes to rest, once for each shape. The solid fraction is that "
    "of a level bed with the same centre of mass, so the floor and the rough top lower it in a shallow one. Contacts "
    "are counted over the whole run, which in the paper is 2 s.";

// No number if it is still moving at the end.
double restTime(const std::vector<BedSample>& samples) {
    const double resting = kRestingShare * std::ranges::max(samples, {}, &BedSample::speed).speed;
    double time = std::numeric_limits<double>::quiet_NaN();
    for (auto sample = samples.rbegin(); sample != samples.rend() && sample->speed < resting; ++sample)
        time = sample->time;
    return time;
}

Result run(const Request& request, Progress& progress) {
    const dem::TrialScene bin = kTrial.sceneFor(request);
    const std::vector<ShapeRun> runs =
        kTrial.run(bin.grains.size(), request.number("--duration", request.bySize(0.8, 2.0)), request, progress);

    Result result = kTrial.report("Deposition of shaped grains", kMethod, runs);
    Table beds = shapeTable("beds", "The beds at the end",
                            {{"rest_time", "At rest after", "s"},
                             {"solid_fraction", "Solid fraction"},
                             {"contacts_per_body", "Contacts per body"}});
    for (const ShapeRun& one : runs) {
        const BedSample& last = one.samples.back();
        const double rest = restTime(one.samples);
        const double perStep = static_cast<double>(last.effort.contacts) / static_cast<double>(last.effort.steps);
        addRow(beds, one, {rest, one.volume / (square(bin.width) * 2 * last.centre.z), perStep / one.grains}, last);
        if (std::isnan(rest))
            result.warnings.push_back(fmt::format("The bed of {} is still moving at the end.", one.shape));
    }
    result.settings.push_back({"bin_width", "The bin's side", bin.width, "m"});
    result.tables.push_back(std::move(beds));
    result.plots.push_back(historyPlot({"height", "The centre of mass", {}, {"height", "Height", "m"}}, runs,
                                       [](const BedSample& sample) { return sample.centre.z; }));
    result.plots.push_back(historyPlot({"motion", "Coming to rest", {}, {"speed", "Mean speed", "m/s"}}, runs,
                                       [](const BedSample& sample) { return sample.speed; }));
    return result;
}

}  // namespace

Experiment depositionExperiment() {
    return {"deposition", "Drop grains of seven shapes into a bin, and time their contacts", "",
            kTrial.options(
                {"--duration", "SECONDS", "Simulated time (default: 0.8; paper: 2)", Option::Kind::number, 0.1, 100}),
            run};
}

}  // namespace berm::lab
