// berm lab validate: the real-time model beside the grains, in the multiscale paper's tests and soils.
#include "app/lab/validate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "app/files/input_error.hpp"
#include "app/files/memory.hpp"
#include "app/files/wording.hpp"
#include "app/lab/earthmoving_tests.hpp"
#include "physics/world/grain_plan.hpp"

namespace berm::lab {
namespace {

constexpr std::array kPaperSoils{"gravel-1", "sand-1", "frictionless", "dirt-1", "wet-sand-1", "cfs-weak"};
constexpr double kPaperGrain = 0.05;  // m

struct Measure {
    Column column;
    double Earthmoved::*value;
    double scale = 1;
    double aim = 0;  // the most that the engines may differ, in per cent, or in the column's unit if `absolute`
    bool absolute = false;
};

std::vector<Measure> measures() {
    return {{{"force", "Mean force", "N"}, &Earthmoved::force, 1, 15},
            {{"down_force", "Mean downward force", "N"}, &Earthmoved::downForce},
            {{"work_kj", "Work", "kJ"}, &Earthmoved::work, 1e-3},
            {{"moved", "Mass moved", "kg"}, &Earthmoved::moved, 1, 15},
            {{"load", "Load", "kg"}, &Earthmoved::load},
            {{"cut_depth_mm", "Cut depth", "mm"}, &Earthmoved::cutDepth, 1e3, 10, true},
            {{"pile_mm", "Pile", "mm"}, &Earthmoved::pile, 1e3, 25},
            {{"berm_mm", "Side berms", "mm"}, &Earthmoved::berm, 1e3}};
}

// One test in one soil: first on the real-time model, and then on ever finer grains.
struct Comparison {
    EarthmovingTest test;
    Soil soil;
    std::vector<std::shared_ptr<const Model>> models;
    std::vector<Earthmoved> found;

    double grainOf(std::size_t k) const { return k == 0 ? std::nan("") : models[k]->grains->diameter; }
};

std::vector<Soil> chooseSoils(const Request& request) {
    std::vector<std::string> names;
    std::vector<std::string_view> known;
    if (request.has("--only") || request.size == Size::quick) {
        const std::string list = request.word("--only", "sand-1");
        for (std::size_t from = 0; from <= list.size(); from += names.back().size() + 1)
            names.push_back(list.substr(from, list.find(',', from) - from));
    } else {
        names.assign(kPaperSoils.begin(), kPaperSoils.end());
    }
    known.reserve(request.library.size());
    for (const Soil& soil : request.library) known.emplace_back(soil.name);
    std::vector<Soil> soils;
    for (const std::string& name : names) {
        const auto found = std::find(known.begin(), known.end(), name);
        if (found == known.end())
            throw InputError(fmt::format("--only: there is no soil {}; {}", inQuotes(name), suggest(name, known)));
        soils.push_back(request.library[found - known.begin()]);
    }
    return soils;
}

std::vector<Comparison> plan(const Request& request) {
    std::vector grains =
        request.list("--grains", request.bySize<std::vector<double>>({0.1}, {1.4 * kPaperGrain, kPaperGrain}));
    std::sort(grains.rbegin(), grains.rend());
    std::vector<Comparison> all;
    for (const EarthmovingTest& test : {bulldozing(), excavation()}) {
        if (request.word("--test", test.name) != test.name) continue;
        for (const Soil& soil : chooseSoils(request)) {
            Comparison& one = all.emplace_back(Comparison{test, soil, {test.model(soil, 0)}});
            for (const double grain : grains) one.models.push_back(test.model(soil, grain));
            one.found.resize(one.models.size());
        }
    }
    return all;
}

void runAll(std::vector<Comparison>& all, int threads, Progress& progress) {
    const std::size_t each = all.front().models.size(), count = all.size() * each;
    double work = 0, bytes = 0;
    for (const Comparison& one : all) {
        for (const auto& model : std::span(one.models).subspan(1)) {
            work += model->grains->count * one.test.duration * kStepsPerSecond;
            bytes = std::max(bytes, model->grains->bytes);
        }
    }
    requireMemory(bytes * static_cast<double>(trialsAtOnce(count, threads)), "this experiment",
                  "ask for larger --grains, or fewer --threads");
    progress.plan("Digging", work);
    runTrials(count, threads, [&](std::size_t k, Workers& workers) {
        Comparison& one = all[k / each];
        one.found[k % each] = runEarthmoving(one.test, one.models[k % each], workers.count(), progress);
    });
}

Table runsTable(const std::vector<Comparison>& all) {
    Table table{"runs",
                "Each run",
                {{"test", "Test"},
                 {"soil", "Soil"},
                 {"engine", "Engine"},
                 {"grain", "Grain", "m"},
                 {"particles", "Particles"}}};
    for (const Measure& measure : measures()) table.columns.push_back(measure.column);
    table.columns.insert(
        table.columns.end(),
        {{"separation", "Separation", "N"}, {"penetration", "Penetration", "N"}, {"cpu_s", "Processor time", "s"}});
    for (const Comparison& one : all) {
        for (std::size_t k = 0; k < one.found.size(); ++k) {
            const Earthmoved& found = one.found[k];
            std::vector<Cell> row{one.test.name, one.soil.name, std::string(k == 0 ? "multiscale" : "dem"),
                                  one.grainOf(k), found.grains};
            for (const Measure& measure : measures()) row.emplace_back(measure.scale * found.*measure.value);
            const double separation = k == 0 ? found.separation : std::nan("");
            row.insert(row.end(), {separation, found.force - separation, found.cpuTime});
            table.rows.push_back(std::move(row));
        }
    }
    return table;
}

double missOf(const Measure& measure, const Earthmoved& found, const Earthmoved& reference) {
    const double difference = found.*measure.value - reference.*measure.value;
    return measure.absolute ? measure.scale * difference : 100 * difference / std::abs(reference.*measure.value);
}

// Of the run at `place` in each comparison, against its finest grains.
Table missesTable(std::string key, std::string title, const std::vector<Comparison>& all, std::size_t place) {
    Table table{std::move(key), std::move(title), {{"test", "Test"}, {"soil", "Soil"}}, {}, Table::Shown::everywhere};
    for (const Measure& measure : measures()) {
        const std::string stem = measure.column.key.substr(0, measure.column.key.rfind(measure.scale != 1 ? "_" : " "));
        table.columns.push_back(measure.absolute ? measure.column
                                                 : Column{stem + "_percent", measure.column.label, "%"});
    }
    table.columns.push_back({"speed_up", "Speed-up"});
    for (const Comparison& one : all) {
        std::vector<Cell> row{one.test.name, one.soil.name};
        for (const Measure& measure : measures()) row.emplace_back(missOf(measure, one.found[place], one.found.back()));
        row.emplace_back(one.found.back().cpuTime / one.found[place].cpuTime);
        table.rows.push_back(std::move(row));
    }
    return table;
}

// A soil with no friction is a liquid, which the real-time model is not meant for.
void addWorstMisses(const std::vector<Comparison>& all, Result& result) {
    for (const Measure& measure : measures()) {
        if (measure.aim == 0) continue;
        double worst = 0;
        for (const Comparison& one : all) {
            if (one.soil.frictionAngle > 0 || one.soil.cohesion > 0)
                worst = std::max(worst, std::abs(missOf(measure, one.found.front(), one.found.back())));
        }
        result.figures.push_back({"worst_" + measure.column.key + "_miss", measure.column.label + ", worst miss", worst,
                                  measure.absolute ? measure.column.unit : "%", measure.aim, "the aim"});
    }
}

void addPlots(const Comparison& one, Result& result) {
    const auto add = [&](const char* key, const char* title, const Column& x, const Column& y,
                         std::vector<Point> Earthmoved::*curve) {
        Plot& plot =
            result.plots.emplace_back(Plot{fmt::format("{}_{}_{}", one.test.name, one.soil.name, key),
                                           fmt::format("{}, {} in {}", title, one.test.name, one.soil.name), x, y});
        for (std::size_t k = 0; k < one.found.size(); ++k)
            plot.series.push_back(
                {k == 0 ? "Real-time" : fmt::format("Grains of {:.0f} mm", 1e3 * one.grainOf(k)), one.found[k].*curve});
    };
    const Column time{"t", "Time", "s"}, force{"force", "Force", "N"}, height{"z", "Change of height", "m"};
    add("force", "Force against the travel", time, force, &Earthmoved::resistance);
    add("down_force", "Downward force", time, force, &Earthmoved::weight);
    add("section", "Across the cut", {"y", "From the middle", "m"}, height, &Earthmoved::section);
    add("profile", "Along the cut", {"x", "Along the bin", "m"}, height, &Earthmoved::profile);
}

Result run(const Request& request, Progress& progress) {
    std::vector<Comparison> all = plan(request);
    runAll(all, request.threads, progress);

    Result result{
        .title = "The real-time model beside the grains",
        .method =
            "A blade 1.6 m wide and 0.37 m tall cuts 0.05 m deep over 5 m. A bucket 1.2 m wide digs 0.3 m deep, "
            "carries its load on and dumps it. Each follows the same path on both engines, and one code measures "
            "both. A miss is the difference from the finest grains. Separation is the part of the real-time "
            "model's force that its failure planes bear, and penetration is the rest; grains have no such parts."};
    result.tables.push_back(missesTable("misses", "The real-time model, against the finest grains", all, 0));
    if (const std::size_t runs = all.front().found.size(); runs > 2)
        result.tables.push_back(
            missesTable("convergence", "The next coarser grains, against the finest", all, runs - 2));
    result.tables.push_back(runsTable(all));
    addWorstMisses(all, result);
    double fewest = kInfinity;
    for (const Comparison& one : all) {
        addPlots(one, result);
        fewest = std::min(fewest, one.found.back().grains);
    }
    result.settings = {{"grains", "Fewest grains in a finest run", fewest}};
    if (const Comparison& one = all.front();
        one.grainOf(one.models.size() - 1) > 1.001 * kPaperGrain * one.test.grainScale)
        result.warnings.emplace_back("These grains are too coarse to judge by; --size paper has finer ones.");
    return result;
}

}  // namespace

Experiment validateExperiment() {
    using Kind = Option::Kind;
    return {"validate",
            "Bulldoze and dig on both engines, and compare them",
            "",
            {{"--only", "SOIL,SOIL", "The soils (default: sand-1, or the paper's six)", Kind::text},
             {"--test", "NAME", "One test alone", Kind::choice, 0, 0, {"bulldozing", "excavation"}},
             {"--grains", "A,B",
              "Diameters for the blade, m; the bucket's are 1.6 times these (default: 0.1, or 0.07,0.05)",
              Kind::numbers, 0.002, 0.1}},
            run};
}

}  // namespace berm::lab
