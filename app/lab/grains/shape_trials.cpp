#include "app/lab/grains/shape_trials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "app/files/input_error.hpp"
#include "app/files/memory.hpp"
#include "app/lab/trials.hpp"
#include "physics/shaped/shaped_solver.hpp"

namespace berm::lab {
namespace {

using dem::kShapeNames;

// A charge that is lifted at full speed overshoots the angle at which it slides, and nothing damps its swing. So a drum
// turns at this share of its rate until it is past that angle, rad.
constexpr double kCreep = 0.2, kCreepAngle = 1;

constexpr const char* kMillions = "10⁶/s";

std::span<const std::string_view> shapesOf(const Request& request) {
    const auto named = std::ranges::find(kShapeNames, request.word("--shape", ""));
    return named == kShapeNames.end() ? std::span<const std::string_view>(kShapeNames) : std::span(named, 1);
}

Workload largestOf(const Request& request, double grains) {
    Workload most{Solved::shapedGrains, grains};
    for (const std::string_view name : shapesOf(request)) {
        const Workload load = grainWorkload(dem::namedShape(name).get(), grains);
        most.deviceBytes = std::max(most.deviceBytes, load.deviceBytes);
        most.hostBytes = std::max(most.hostBytes, load.hostBytes);
    }
    return most;
}

double stepOf(const dem::TrialScene& scene, const Request& request) {
    const double stable = dem::stableStep(scene.material, scene.grains.front().radius, scene.fastest);
    const double step = request.number("--step", request.bySize(stable, std::min(stable, dem::kTrialStep)));
    if (step > stable) {
        throw InputError(fmt::format("--step must be at most {:.2g} s for the shape {}, got {}", 0.95 * stable,
                                     scene.material.shape->name, step));
    }
    return step;
}

BedSample advance(dem::GrainSolver& solver, dem::TrialScene& scene, double duration, Workers& workers) {
    BedSample sample;
    sample.seconds = processorTimeOf([&] {
        sample.effort = solver.advance(scene.grains, {&scene.material, 1}, scene.enclosure, duration, workers);
    });
    const auto count = static_cast<double>(scene.grains.size());
    for (const dem::Grain& grain : scene.grains) {
        sample.centre += grain.position / count;
        sample.speed += glm::length(grain.velocity) / count;
    }
    for (dem::Barrier& barrier : scene.enclosure.barriers)
        sample.force += std::exchange(barrier.impulse, Vec3(0)) / duration;
    for (dem::Mover& mover : scene.enclosure.movers)
        sample.torque += std::exchange(mover.angularImpulse, Vec3(0)) / duration;
    return sample;
}

PaperRow rowOf(const ShapeRun& run, std::size_t first) {
    double contacts = 0, candidates = 0, steps = 0, seconds = 0, whole = 0;
    for (const BedSample& sample : run.samples) whole += sample.seconds;
    for (const BedSample& sample : std::span(run.samples).subspan(first)) {
        contacts += static_cast<double>(sample.effort.contacts);
        candidates += static_cast<double>(sample.effort.candidates);
        steps += static_cast<double>(sample.effort.steps);
        seconds += sample.seconds;
    }
    return {1e-6 * contacts / seconds, 1e-6 * candidates / seconds, contacts / candidates,
            contacts / steps / run.grains, whole / 3600};
}

Table speedTable() {
    Table table{.key = "speed",
                .title = "Contacts, beside the paper's",
                .columns = {{"shape", "Shape"}},
                .shown = Table::Shown::everywhere};
    for (const Column& column :
         {Column{"actual_millions", "Actual", kMillions}, Column{"potential_millions", "Potential", kMillions},
          Column{"actual_over_potential", "Ratio"}, Column{"contacts_per_body", "Per body"},
          Column{"runtime_h", "Runtime", "h"}}) {
        table.columns.push_back(column);
        table.columns.push_back({"paper_" + column.key, "Paper", column.unit});
    }
    return table;
}

}  // namespace

std::vector<Option> ShapeTrial::options(Option own) const {
    using Kind = Option::Kind;
    return {
        {"--shape",
         "NAME",
         "One shape alone (default: all seven)",
         Kind::choice,
         0,
         0,
         {kShapeNames.begin(), kShapeNames.end()}},
        {"--grains", "N", fmt::format("Grains (default: {}; paper: {})", quickGrains, paperGrains), Kind::integer, 100,
         1e9},
        {"--step", "SECONDS", "The time step (default: each shape's longest; paper: 1e-5)", Kind::number, 1e-7, 1e-3},
        std::move(own)};
}

dem::TrialScene ShapeTrial::sceneFor(const Request& request) const {
    const double grains = request.number("--grains", static_cast<double>(request.bySize(quickGrains, paperGrains)));
    const Workload load = largestOf(request, grains);
    requireMemory(load.hostBytes, fmt::format("a bed of {:.0f} grains", grains), "give fewer --grains");
    return scene(dem::namedShape("sphere"), static_cast<std::size_t>(grains), request.seed);
}

std::vector<ShapeRun> ShapeTrial::run(std::size_t grains, double duration, const Request& request,
                                      Progress& progress) const {
    // Every shape's step is checked before any is run.
    std::vector<ShapeRun> runs;
    double steps = 0;
    for (const std::string_view name : shapesOf(request)) {
        const dem::TrialScene start = scene(dem::namedShape(name), grains, request.seed);
        const auto count = static_cast<double>(start.grains.size());
        const double volume = start.grains.front().volume() * count;
        runs.push_back({std::string(name), count, stepOf(start, request),
                        -start.enclosure.gravity.z * start.material.density * volume, volume});
        steps += duration / runs.back().step;
    }
    request.placement->choose(largestOf(request, static_cast<double>(grains)));
    progress.plan("Running", steps);
    Workers workers(request.threads);
    for (ShapeRun& run : runs) {
        dem::TrialScene bed = scene(dem::namedShape(run.shape), grains, request.seed);
        const std::unique_ptr<dem::GrainSolver> solver =
            dem::makeShapedSolver({run.step, request.placement->backend()});
        const double interval = duration / kBedSamples;
        const std::vector<dem::Mover> atSpeed = bed.enclosure.movers;
        for (std::size_t k = 1; k <= kBedSamples; ++k) {
            for (std::size_t m = 0; m < atSpeed.size(); ++m) {
                const double turned = kCreep * glm::length(atSpeed[m].spin) * interval * static_cast<double>(k);
                bed.enclosure.movers[m].spin = atSpeed[m].spin * (k < firstSample && turned < kCreepAngle ? kCreep : 1);
            }
            run.samples.push_back(advance(*solver, bed, interval, workers));
            run.samples.back().time = interval * static_cast<double>(k);
            request.placement->watch(solver->backend());
            progress.advance(interval / run.step);
        }
    }
    return runs;
}

Result ShapeTrial::report(std::string title, const std::string& method, const std::vector<ShapeRun>& runs) const {
    Result result{
        .title = std::move(title),
        .method = fmt::format(
            "{} Speeds are in contacts for each second of processor time: actual ones bear a force, and potential ones "
            "are looked at. Each corner that touches a wall counts as one. The materials are those of Nye et al. "
            "(2014), whose figures are for {} grains on a 2.6 GHz Core i7.",
            method, paperGrains),
        .settings = {{"grains", "Grains", runs.front().grains},
                     {"grain_size", "Bounding diameter", dem::kTrialGrainSize, "m"},
                     {"duration", "Duration", runs.front().samples.back().time, "s"}}};
    Table table = speedTable();
    Plot plot{"features",
              "Speed against the number of features",
              {"features", "Vertices, edges and faces"},
              {"potential_millions", "Potential contacts", kMillions},
              {{"Berm", {}, Series::Style::dots}, {"The paper", {}, Series::Style::dots}}};
    double slowest = kInfinity, papersSlowest = kInfinity;
    for (const ShapeRun& run : runs) {
        const PaperRow ours = rowOf(run, firstSample);
        const PaperRow& theirs = paper.at(std::ranges::find(kShapeNames, run.shape) - kShapeNames.begin());
        table.rows.push_back({run.shape, ours.actual, theirs.actual, ours.potential, theirs.potential, ours.ratio,
                              theirs.ratio, ours.perBody, theirs.perBody, ours.hours, theirs.hours});
        const dem::FeatureCounts counts = dem::countFeatures(*dem::namedShape(run.shape));
        const double features = counts.vertices + counts.edges + counts.faces;
        plot.series[0].points.push_back({features, ours.potential});
        plot.series[1].points.push_back({features, theirs.potential});
        slowest = std::min(slowest, ours.actual);
        papersSlowest = std::min(papersSlowest, theirs.actual);
    }
    result.figures.push_back(
        {"slowest_actual_millions", "The slowest shape's contacts", slowest, kMillions, papersSlowest, "Nye et al."});
    result.tables.push_back(std::move(table));
    result.plots.push_back(std::move(plot));
    return result;
}

Table shapeTable(std::string key, std::string title, const std::vector<Column>& columns) {
    Table table{std::move(key), std::move(title), {{"shape", "Shape"}}, {}, Table::Shown::everywhere};
    table.columns.insert(table.columns.end(), columns.begin(), columns.end());
    table.columns.insert(table.columns.end(), {{"borne_over_weight", "Load over weight"}, {"step_us", "Step", "µs"}});
    return table;
}

void addRow(Table& table, const ShapeRun& run, const std::vector<Cell>& cells, const BedSample& state) {
    std::vector<Cell>& row = table.rows.emplace_back(std::vector<Cell>{run.shape});
    row.insert(row.end(), cells.begin(), cells.end());
    row.insert(row.end(), {-state.force.z / run.weight, 1e6 * run.step});
}

Plot historyPlot(Plot plot, const std::vector<ShapeRun>& runs, double (*value)(const BedSample&)) {
    plot.x = {"time", "Time", "s"};
    for (const ShapeRun& run : runs) {
        Series& series = plot.series.emplace_back(Series{run.shape});
        for (const BedSample& sample : run.samples) series.points.push_back({sample.time, value(sample)});
    }
    return plot;
}

}  // namespace berm::lab
