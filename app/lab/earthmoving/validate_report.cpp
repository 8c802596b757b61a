#include "app/lab/earthmoving/validate_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "physics/world/grain_plan.hpp"

namespace berm::lab {
namespace {

using Run = EngineRun;

constexpr double kEnoughInCut = 6;  // particles of the continuum, in the cut's depth

// Of its grains, or the spacing of its continuum, m.
double sizeOf(const Run& run) {
    return run.model->grains ? run.model->grains->diameter : std::nan("");
}

bool onContinuum(const Run& run) {
    return run.model->grains && run.model->grains->continuum;
}

std::string engineOf(const Run& run) {
    return onContinuum(run) ? "sph" : run.model->grains ? "dem" : "multiscale";
}

std::string nameOf(const Run& run) {
    if (!run.model->grains) return "Real-time";
    return fmt::format("{} {:.0f} mm", onContinuum(run) ? "Continuum at" : "Grains of", 1e3 * sizeOf(run));
}

struct Measure {
    std::string stem, suffix, label, unit;  // the first two make its key
    double (*of)(const Run&);
    double aim = 0;  // the most that the engines may differ, in per cent, or in its unit if `absolute`
    bool absolute = false;

    Column column() const { return {stem + suffix, label, unit}; }
    Column missColumn() const { return absolute ? column() : Column{stem + "_percent", label, "%"}; }
    double miss(const Run& run, const Run& reference) const {
        return (of(run) - of(reference)) * (absolute ? 1 : 100 / std::abs(of(reference)));
    }
};

std::vector<Measure> measures() {
    return {{"force", "", "Mean force", "N", [](const Run& r) { return r.found.force; }, 15},
            {"down_force", "", "Mean downward force", "N", [](const Run& r) { return r.found.downForce; }},
            {"work", "_kj", "Work", "kJ", [](const Run& r) { return r.found.work / 1e3; }},
            {"moved", "", "Mass moved", "kg", [](const Run& r) { return r.model->soil.density * r.ground.dug; }, 15},
            {"loosened", "", "Mass loosened", "kg", [](const Run& r) { return r.found.loosened; }},
            {"load", "", "Load", "kg", [](const Run& r) { return r.found.load; }},
            {"cut_depth", "_mm", "Cut depth", "mm", [](const Run& r) { return 1e3 * r.ground.cutDepth; }, 10, true},
            {"pile", "_mm", "Pile", "mm", [](const Run& r) { return 1e3 * r.ground.pile; }, 25},
            {"berm", "_mm", "Side berms", "mm", [](const Run& r) { return 1e3 * r.ground.berm; }}};
}

// The continuum's rows come after all the others.
Table runsTable(const std::vector<Comparison>& all) {
    Table table{"runs",
                "Each run",
                {{"test", "Test"},
                 {"soil", "Soil"},
                 {"engine", "Engine"},
                 {"grain", "Grain", "m"},
                 {"particles", "Particles"}}};
    for (const Measure& measure : measures()) table.columns.push_back(measure.column());
    table.columns.insert(
        table.columns.end(),
        {{"separation", "Separation", "N"}, {"penetration", "Penetration", "N"}, {"cpu_s", "Processor time", "s"}});
    for (const auto some : {&Comparison::runs, &Comparison::continua}) {
        for (const Comparison& one : all) {
            for (const Run& run : one.*some) {
                std::vector<Cell> row{one.test.name, one.soil.name, engineOf(run), sizeOf(run), run.found.particles};
                for (const Measure& measure : measures()) row.emplace_back(measure.of(run));
                const double separation = run.model->grains ? std::nan("") : run.found.separation;
                row.insert(row.end(), {separation, run.found.force - separation, run.found.cpuTime});
                table.rows.push_back(std::move(row));
            }
        }
    }
    return table;
}

// The measures that the engines are judged by.
std::vector<Measure> judged() {
    std::vector<Measure> some = measures();
    std::erase_if(some, [](const Measure& measure) { return measure.aim == 0; });
    return some;
}

Table enginesTable(const std::vector<Comparison>& all) {
    Table table{"engines",
                "The three engines, each at its finest",
                {{"test", "Test"}, {"soil", "Soil"}, {"engine", "Engine"}, {"size_mm", "Grain or spacing", "mm"}},
                {},
                Table::Shown::everywhere};
    for (const Measure& measure : judged()) table.columns.push_back(measure.column());
    table.columns.insert(table.columns.end(), {{"load", "Load", "kg"}, {"cpu_s", "Processor time", "s"}});
    for (const Comparison& one : all) {
        if (one.continua.empty()) continue;
        for (const Run* run : {&one.runs.front(), &one.runs.back(), &one.continua.back()}) {
            std::vector<Cell> row{one.test.name, one.soil.name, engineOf(*run), 1e3 * sizeOf(*run)};
            for (const Measure& measure : judged()) row.emplace_back(measure.of(*run));
            row.insert(row.end(), {run->found.load, run->found.cpuTime});
            table.rows.push_back(std::move(row));
        }
    }
    return table;
}

double particlesInCut(const Comparison& one, const Run& continuum) {
    return one.test.bin.depth / continuum.model->grains->pitch.z;
}

Table continuumTable(const std::vector<Comparison>& all) {
    Table table{"continuum_misses",
                "The continuum at each spacing, against the finest grains",
                {{"test", "Test"},
                 {"soil", "Soil"},
                 {"spacing_mm", "Spacing", "mm"},
                 {"in_cut", "Particles in the cut's depth"}},
                {},
                Table::Shown::everywhere};
    for (const Measure& measure : judged()) table.columns.push_back(measure.missColumn());
    table.columns.push_back({"speed_up", "Speed-up"});
    for (const Comparison& one : all) {
        for (const Run& run : one.continua) {
            std::vector<Cell> row{one.test.name, one.soil.name, 1e3 * sizeOf(run), particlesInCut(one, run)};
            for (const Measure& measure : judged()) row.emplace_back(measure.miss(run, one.runs.back()));
            row.emplace_back(one.runs.back().found.cpuTime / run.found.cpuTime);
            table.rows.push_back(std::move(row));
        }
    }
    return table;
}

// Against the finest grains of each comparison: of its real-time run, or of its next coarser grains if it has any.
Table missesTable(std::string key, std::string title, const std::vector<Comparison>& all, bool ofGrains) {
    Table table{std::move(key), std::move(title), {{"test", "Test"}, {"soil", "Soil"}}, {}, Table::Shown::everywhere};
    for (const Measure& measure : measures()) table.columns.push_back(measure.missColumn());
    table.columns.push_back({"speed_up", "Speed-up"});
    for (const Comparison& one : all) {
        if (ofGrains && one.runs.size() < 3) continue;
        const Run &run = one.runs[ofGrains ? one.runs.size() - 2 : 0], &finest = one.runs.back();
        std::vector<Cell> row{one.test.name, one.soil.name};
        for (const Measure& measure : measures()) row.emplace_back(measure.miss(run, finest));
        row.emplace_back(finest.found.cpuTime / run.found.cpuTime);
        table.rows.push_back(std::move(row));
    }
    return table;
}

void addWorstMisses(const std::vector<Comparison>& all, Result& result) {
    for (const Measure& measure : judged()) {
        double worst = std::nan("");
        for (const Comparison& one : all) {
            if (!exempt(one.soil)) worst = std::fmax(worst, std::abs(measure.miss(one.runs.front(), one.runs.back())));
        }
        result.figures.push_back({"worst_" + measure.column().key + "_miss", measure.label + ", worst miss", worst,
                                  measure.missColumn().unit, measure.aim, "the aim"});
    }
}

std::vector<Point> againstTime(std::span<const double> means) {
    std::vector<Point> points;
    for (const double mean : means) points.push_back({(static_cast<double>(points.size()) + 0.5) * kMeanTime, mean});
    return points;
}

void addPlots(const Comparison& one, Result& result) {
    const auto add = [&](const char* key, const char* title, const Column& x, const Column& y,
                         std::vector<Point> (*curve)(const Run&)) {
        Plot& plot =
            result.plots.emplace_back(Plot{fmt::format("{}_{}_{}", one.test.name, one.soil.name, key),
                                           fmt::format("{}, {} in {}", title, one.test.name, one.soil.name), x, y});
        for (const Run& run : one.runs) plot.series.push_back({nameOf(run), curve(run)});
        for (const Run& run : one.continua) plot.series.push_back({nameOf(run), curve(run), Series::Style::dashes});
    };
    const Column time{"t", "Time", "s"}, force{"force", "Force", "N"}, height{"z", "Change of height", "m"};
    add("force", "Force against the travel", time, force, [](const Run& r) { return againstTime(r.found.resistance); });
    add("down_force", "Downward force", time, force, [](const Run& r) { return againstTime(r.found.weight); });
    add("section", "Across the cut", {"y", "From the middle", "m"}, height,
        [](const Run& r) { return r.ground.section; });
    add("profile", "Along the cut", {"x", "Along the bin", "m"}, height, [](const Run& r) { return r.ground.profile; });
}

// The real-time model has no such size, so it is a level line.
void addTrends(const Comparison& one, Result& result) {
    const auto add = [&](const char* key, const char* title, const Column& y, double Earthmoved::*figure) {
        const auto dots = [&](const char* name, std::span<const Run> runs, std::size_t colour) {
            Series series{name, {}, Series::Style::dots, colour};
            for (const Run& run : runs) series.points.push_back({1e3 * sizeOf(run), run.found.*figure});
            return series;
        };
        const double level = one.runs.front().found.*figure;
        const double coarsest = 1e3 * std::max(sizeOf(one.runs[1]), sizeOf(one.continua.front()));
        result.plots.push_back({fmt::format("{}_{}_{}", one.test.name, one.soil.name, key),
                                fmt::format("{}, {} in {}", title, one.test.name, one.soil.name),
                                {"size_mm", "Grain or spacing", "mm"},
                                y,
                                {{"Real-time", {{0, level}, {coarsest, level}}, Series::Style::dashes},
                                 dots("Grains", std::span(one.runs).subspan(1), 1),
                                 dots("Continuum", one.continua, one.runs.size())}});
    };
    add("force_by_size", "Mean force", {"force", "Force", "N"}, &Earthmoved::force);
    add("cost_by_size", "Cost", {"cpu_s", "Processor time", "s"}, &Earthmoved::cpuTime);
}

double countReadBack(const std::vector<Comparison>& all, std::vector<Run> Comparison::*some) {
    double count = 0;
    for (const Comparison& one : all) count += static_cast<double>(std::ranges::count(one.*some, true, &Run::readBack));
    return count;
}

void addContinuum(const std::vector<Comparison>& all, Result& result) {
    double fewest = kInfinity;
    for (const Comparison& one : all) {
        if (!one.continua.empty()) fewest = std::min(fewest, particlesInCut(one, one.continua.back()));
    }
    if (std::isinf(fewest)) return;
    result.title = "The real-time model, the grains and the continuum";
    result.method +=
        " The continuum's particles are the most that were solved at once. Its paper has no such test, and nothing "
        "here is a measurement of real soil. The worst misses are the real-time model's.";
    result.tables.insert(result.tables.begin(), {enginesTable(all), continuumTable(all)});
    result.settings.push_back({"kept_continuum_runs", "Runs on the continuum that were read back",
                               countReadBack(all, &Comparison::continua)});
    if (fewest < 0.95 * kEnoughInCut) {
        result.warnings.push_back(fmt::format(
            "A cut in the continuum is only {:.2g} particles deep, and needs about {:g}; --spacings gives it more.",
            fewest, kEnoughInCut));
    }
}

}  // namespace

Result reportOf(const std::vector<Comparison>& all) {
    Result result{
        .title = "The real-time model beside the grains",
        .method =
            "A blade 1.6 m wide and 0.37 m tall cuts 0.05 m deep over 5 m. A bucket 1.2 m wide digs 0.3 m deep, "
            "carries its load on and dumps it. Each follows the same path on every engine, and one code measures "
            "them all. Mass moved is the bank soil that is gone from the cut. A miss is the difference from the finest "
            "grains. Separation is the part of the real-time "
            "model's force that its failure planes bear, and penetration is the rest; grains have no such parts."};
    result.tables.push_back(missesTable("misses", "The real-time model, against the finest grains", all, false));
    if (Table table = missesTable("convergence", "The next coarser grains, against the finest", all, true);
        !table.rows.empty())
        result.tables.push_back(std::move(table));
    result.tables.push_back(runsTable(all));
    addWorstMisses(all, result);
    double fewest = kInfinity;
    bool coarse = false;
    for (const Comparison& one : all) {
        addPlots(one, result);
        if (!one.continua.empty()) addTrends(one, result);
        fewest = std::min(fewest, one.runs.back().found.particles);
        coarse = coarse || (!exempt(one.soil) && sizeOf(one.runs.back()) > one.test.paperGrains.back());
    }
    result.settings = {{"grains", "Fewest grains in a finest run", fewest},
                       {"kept_runs", "Runs on grains that were read back", countReadBack(all, &Comparison::runs)}};
    if (coarse) result.warnings.emplace_back("These grains are too coarse to judge by; --size paper has finer ones.");
    addContinuum(all, result);
    return result;
}

}  // namespace berm::lab
