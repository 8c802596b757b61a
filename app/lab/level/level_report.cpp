#include "app/lab/level/level_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace berm::lab {
namespace {

using levelling::Misfit, levelling::Relief;
using Stages = std::vector<levelling::Stage>;

double shareLeft(const Misfit& misfit) {
    return misfit.rms / misfit.rmsAtStart;
}

struct Method {
    const char *key, *label;
    std::size_t (*passesOf)(const PileTrial&);
    Stages PileTrial::*stages;

    const Misfit& misfitOf(const PileTrial& trial) const { return (trial.*stages)[passesOf(trial)].misfit; }
};

constexpr std::array<Method, 3> kMethods{
    {{"none", "No pass", [](const PileTrial&) -> std::size_t { return 0; }, &PileTrial::planned},
     {"automatic", "Automatic blade", [](const PileTrial& trial) { return trial.bestAutomatic(); },
      &PileTrial::automatic},
     {"planner", "Planner", [](const PileTrial& trial) { return trial.planned.size() - 1; }, &PileTrial::planned}}};

double rmsBetween(const Relief& one, const Relief& other) {
    double squares = 0;
    for (std::size_t k = 0; k < one.size(); ++k) squares += square(one[k] - other[k]);
    return std::sqrt(squares / static_cast<double>(one.size()));
}

// Of the metre in the middle, along the strip.
std::vector<Point> profileOf(const Relief& relief) {
    using namespace levelling;
    constexpr int kCells = 6;
    std::vector<Point> points;
    for (int station = 0; station < kStations; ++station) {
        double sum = 0;
        for (int k = 0; k < kCells; ++k) sum += relief[station * kAcross + (kAcross - kCells) / 2 + k];
        points.push_back({stationOf(station), 1e3 * sum / kCells});
    }
    return points;
}

Table pilesTable(const std::vector<PileTrial>& trials) {
    Table table{"piles",
                "Each pile",
                {{"pile", "Pile"},
                 {"soil", "Soil"},
                 {"height", "Height", "m"},
                 {"volume", "Volume", "m³"},
                 {"along", "Along", "m"},
                 {"across", "Across", "m"},
                 {"method", "Method"},
                 {"passes", "Passes"},
                 {"start_rms_mm", "Its samples' RMS error at the start", "mm"},
                 {"rms_mm", "At the end", "mm"},
                 {"share_left", "Of its start"},
                 {"patch_share_left", "The same, with all the patch"},
                 {"worst_mm", "Worst point", "mm"},
                 {"off_patch", "Off the patch", "m³"},
                 {"level", "Level"}}};
    for (std::size_t k = 0; k < trials.size(); ++k) {
        const levelling::Pile& pile = trials[k].pile;
        for (const Method& method : kMethods) {
            const Misfit& misfit = method.misfitOf(trials[k]);
            table.rows.push_back({static_cast<double>(k), pile.soil.name, pile.height, pile.volume(), pile.at.x,
                                  pile.at.y, method.key, static_cast<double>(method.passesOf(trials[k])),
                                  1e3 * misfit.rmsAtStart, 1e3 * misfit.rms, shareLeft(misfit),
                                  misfit.patchRms / misfit.patchRmsAtStart, 1e3 * misfit.worst, misfit.lost,
                                  isLevel(misfit) ? "yes" : "no"});
        }
    }
    return table;
}

Table methodsTable(const std::vector<PileTrial>& trials) {
    Table table{"methods",
                "Over all the piles",
                {{"method", "Method"},
                 {"level", "Piles level"},
                 {"start_rms_mm", "Mean RMS error: at the start", "mm"},
                 {"rms_mm", "At the end", "mm"},
                 {"share_left", "Of its start: mean"},
                 {"most_share_left", "Most"},
                 {"patch_share_left", "Mean, with all the patch"},
                 {"worst_mm", "Worst point: mean", "mm"},
                 {"most_worst_mm", "Most", "mm"}},
                {},
                Table::Shown::everywhere};
    const auto count = static_cast<double>(trials.size());
    for (const Method& method : kMethods) {
        double level = 0, start = 0, rms = 0, left = 0, mostLeft = 0, patchLeft = 0, worst = 0, mostWorst = 0;
        for (const PileTrial& trial : trials) {
            const Misfit& misfit = method.misfitOf(trial);
            level += isLevel(misfit) ? 1 : 0;
            start += 1e3 * misfit.rmsAtStart / count;
            rms += 1e3 * misfit.rms / count;
            left += shareLeft(misfit) / count;
            mostLeft = std::max(mostLeft, shareLeft(misfit));
            patchLeft += misfit.patchRms / misfit.patchRmsAtStart / count;
            worst += 1e3 * misfit.worst / count;
            mostWorst = std::max(mostWorst, 1e3 * misfit.worst);
        }
        table.rows.push_back({method.key, level, start, rms, left, mostLeft, patchLeft, worst, mostWorst});
    }
    return table;
}

void addLearning(const Learning& learning, Result& result) {
    result.settings.insert(result.settings.begin(),
                           {{"passes", "Passes simulated", static_cast<double>(learning.seen + learning.heldBack)},
                            {"passes_held_back", "Of those, never seen", static_cast<double>(learning.heldBack)},
                            {"epochs", "Epochs", static_cast<double>(learning.losses.size())}});
    result.figures.insert(
        result.figures.begin(),
        {{"model_error_mm", "The model's RMS error on passes that it never saw", 1e3 * learning.error, "mm"},
         {"unchanged_error_mm", "That of \"nothing changes\"", 1e3 * learning.unchangedError, "mm"},
         {"geometric_error_mm", "That of a geometric cut", 1e3 * learning.geometricError, "mm"},
         {"seen_error_mm", "The model's on those that it learnt from", 1e3 * learning.seenError, "mm"}});
    result.figures.push_back({"simulating_cpu_s", "Processor time: simulating", learning.simulatingTime, "s"});
    result.figures.push_back({"training_cpu_s", "Processor time: training", learning.trainingTime, "s"});
    Plot plot{"training", "Training", {"epoch", "Epoch"}, {"loss_mm", "Loss", "mm"}, {{}}};
    for (const double loss : learning.losses)
        plot.series[0].points.push_back({static_cast<double>(plot.series[0].points.size() + 1), 1e3 * loss});
    result.plots.push_back(std::move(plot));
}

void addPlots(const std::vector<PileTrial>& trials, Result& result) {
    Plot errors{"errors",
                "What each pile was left with",
                {"share_left", "RMS error, over its start"},
                {"worst_mm", "Worst point", "mm"}};
    for (const Method& method : std::span(kMethods).subspan(1)) {
        errors.series.push_back({method.label, {}, Series::Style::dots});
        for (const PileTrial& trial : trials)
            errors.series.back().points.push_back(
                {shareLeft(method.misfitOf(trial)), 1e3 * method.misfitOf(trial).worst});
    }
    constexpr double kLeft = levelling::kShareLeft, kOff = 1e3 * levelling::kMostOff;
    errors.series.push_back({"The aim", {{0, kOff}, {kLeft, kOff}, {kLeft, 0}}, Series::Style::dashes});

    const Column station{"station", "Along the strip", "m"}, height{"height_mm", "Height", "mm"};
    Plot ground{"ground", "The first pile, along its middle", station, height};
    Plot edge{"edge", "Its plans: the middle of the cutting edge", station, height};
    const Stages& stages = trials.front().planned;
    for (std::size_t k = 0; k < stages.size(); ++k) {
        const std::string name = k == 0 ? "Start" : fmt::format("Pass {}", k);
        ground.series.push_back({name, profileOf(stages[k].ground)});
        edge.series.push_back({name, k == 0 ? profileOf(stages[0].ground) : std::vector<Point>{}});
        for (int knot = 0; k > 0 && knot < levelling::BladePath::kKnots; ++knot) {
            const double along = knot * levelling::BladePath::kPitch;
            edge.series.back().points.push_back(
                {k % 2 == 1 ? along : levelling::kLength - along, 1e3 * stages[k].path.lift[knot]});
        }
    }
    result.plots = {errors, ground, edge};
}

void addCheck(const ContinuumCheck& check, const PileTrial& trial, Result& result) {
    if (!check.through) result.warnings.emplace_back("On the continuum the dozer stuck before the end of its pass.");
    const levelling::Stage &start = trial.planned[0], &after = trial.planned[1];
    Table table{"check",
                "The first pass of one plan, in RMS over the strip",
                {{"ground", "Ground"},
                 {"from_target_mm", "From the target", "mm"},
                 {"from_continuum_mm", "From the continuum's", "mm"},
                 {"highest_mm", "Highest", "mm"}},
                {},
                Table::Shown::everywhere};
    Plot plot{
        "check", "That pass, along the middle", {"station", "Along the strip", "m"}, {"height_mm", "Height", "mm"}};
    const auto add = [&](const char* name, const Relief& ground) {
        table.rows.push_back({name, 1e3 * rmsBetween(ground, trial.target), 1e3 * rmsBetween(ground, check.ground),
                              1e3 * std::ranges::max(ground)});
        plot.series.push_back({name, profileOf(ground)});
    };
    add("before", start.ground);
    add("expected", after.expected);
    add("multiscale", after.ground);
    add("sph", check.ground);
    result.tables.push_back(std::move(table));
    result.plots.push_back(std::move(plot));
    result.settings.insert(result.settings.end(),
                           {{"check_pile", "The pile that was checked", static_cast<double>(check.pile)},
                            {"check_spacing", "The continuum's spacing", check.spacing, "m"},
                            {"check_particles", "Its live particles, at most", static_cast<double>(check.particles)}});
    result.figures.push_back({"check_cpu_s", "Processor time: that check", check.time, "s"});
}

}  // namespace

std::size_t PileTrial::bestAutomatic() const {
    const auto left = [](const levelling::Stage& stage) { return shareLeft(stage.misfit); };
    return std::ranges::min_element(automatic, {}, left) - automatic.begin();
}

Result reportOf(const LevelFindings& found) {
    const Table methods = methodsTable(found.trials);
    const auto count = static_cast<double>(found.trials.size());
    const auto beaten = std::ranges::count_if(found.trials, [](const PileTrial& trial) {
        return shareLeft(kMethods[2].misfitOf(trial)) < shareLeft(kMethods[1].misfitOf(trial));
    });
    Result result{
        .title = "Autonomous levelling",
        .method =
            "The dozer makes passes with random lift and tilt over piles of made-up soils, and a model learns from the "
            "ground and the blade's path what the ground becomes. The blade's paths over new piles, in the library's "
            "soils, are then found by gradient descent through that model. The dozer follows each through its valves, "
            "turns round, and is planned for again, for up to three passes. The target is a level layer on the patch "
            "of 10 by 4 m that holds the pile's volume, and the starting ground elsewhere. Errors are of the site's "
            "samples that lie under the pile or have changed, on the patch or off it. A pile is level if the RMS error "
            "has fallen to a fifth, and no point is over 50 mm off. The automatic blade drives the same lanes with the "
            "target as its design, and is judged after its best pass. level-maps.svg shows each pile's error.",
        .settings = {{"piles", "Piles", count}},
        .figures = {{"piles_level", "Piles that the planner levelled", methods.number(2, "level"), "", count, "all"},
                    {"piles_level_automatic", "That the automatic blade did", methods.number(1, "level")},
                    {"piles_planner_better", "On which the planner left less", static_cast<double>(beaten)}},
        .tables = {methods, pilesTable(found.trials)},
        .attachments = {{"level-maps.svg", mapsOf(found)}}};
    addPlots(found.trials, result);
    for (std::size_t k = 0; k < found.trials.size(); ++k) {
        for (const Method& method : std::span(kMethods).subspan(1)) {
            if ((found.trials[k].*method.stages).back().stuck)
                result.warnings.push_back(fmt::format("{}: the dozer stuck on pile {}.", method.label, k));
        }
    }
    if (found.learning) addLearning(*found.learning, result);
    result.figures.push_back({"levelling_cpu_s", "Processor time: planning and levelling", found.levellingTime, "s"});
    if (found.check) addCheck(*found.check, found.trials[found.check->pile], result);
    return result;
}

}  // namespace berm::lab
