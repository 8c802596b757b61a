// The report on one attempt.
#include <fmt/core.h>

#include <algorithm>

#include "app/records/charts.hpp"
#include "app/records/html.hpp"
#include "app/records/report_pages.hpp"
#include "app/records/reports.hpp"
#include "app/records/words.hpp"

namespace berm::html {
namespace {

using Rows = std::vector<std::vector<std::string>>;

constexpr std::size_t kMostFaults = 200;

std::string verdictPart(const Score& score, const Sitting& sitting) {
    const bool counted = score.passed && sitting.counts();
    const char* headline = counted ? "Passed" : (score.passed ? "Completed, but not counted" : "Not passed");
    const std::string aside =
        sitting.counts()
            ? ""
            : note(fmt::format("This attempt {}, so it earns no pass and no best score.",
                               sitting.takenOver ? "was taken over from a replay" : "had help at the levers"));
    const bool stated = score.verdict.find("pass mark is") != std::string::npos;
    const std::string passMark = stated ? "" : note(fmt::format("The pass mark is {:.0f}.", score.passMark));
    const auto withPar = [](const char* label, double par, const std::string& text) {
        return par > 0 ? fmt::format("{}; par is {}", label, text) : label;
    };
    const auto faults = std::count_if(score.faults.begin(), score.faults.end(),
                                      [](const Fault& fault) { return fault.severity > Severity::warning; });
    const auto warnings = std::ssize(score.faults) - faults;
    std::vector<Tile> figures{
        {clockText(score.time), withPar("Time", score.parTime, clockText(score.parTime))},
        {fmt::format("{:.2f} L", score.fuel), withPar("Fuel", score.parFuel, fmt::format("{:.2f} L", score.parFuel))},
        {std::to_string(faults),
         (faults == 1 ? "Fault" : "Faults") + (warnings > 0 ? ", and " + berm::counted(warnings, "warning") : "")}};
    if (score.moved >= 50) figures.push_back({fmt::format("{:.1f} t", score.moved / 1000), "Soil moved"});
    if (!score.finished) figures.push_back({fmt::format("{:.0f} %", 100 * score.progress), "Of the work done"});
    return fmt::format(R"(<div class="verdict">{}<div><h2 class="{}">{}</h2><p>{}</p>{}{}</div></div>{})",
                       scoreDial(score.total, score.passed), counted ? "good" : (score.passed ? "wary" : "bad"),
                       headline, escaped(score.verdict), passMark, aside, tiles(figures));
}

std::string marksPart(const Score& score) {
    double weights = 0;
    for (const ScorePart& part : score.parts) weights += part.weight;
    Rows rows;
    for (const ScorePart& part : score.parts) {
        if (part.weight <= 0) continue;
        rows.push_back({escaped(part.name == "care" ? "Machine care" : capitalised(part.name)),
                        "<div style=\"min-width:40vmin\">" +
                            bar(part.score / 100, part.score >= score.passMark ? Tone::good : Tone::wary) + "</div>",
                        fmt::format("<b>{:.0f}</b>", part.score),
                        fmt::format("{:.0f} %", 100 * part.weight / weights)});
    }
    return table({"Part", "", ">Score", ">Weight"}, rows) +
           (score.finished || rows.empty()
                ? ""
                : note("The total is less than these make, since the work was not finished."));
}

std::string faultsPart(const Score& score) {
    Rows rows;
    for (const Fault& fault : score.faults) {
        if (rows.size() == kMostFaults) break;
        const std::string cost = fault.severity == Severity::fail ? badge("Fail", Tone::bad)
                                 : fault.severity == Severity::penalty
                                     ? badge(fmt::format("−{:.3g}", fault.points), Tone::bad)
                                     : badge("Warning", Tone::wary);
        rows.push_back({clockText(fault.time), "<b>" + escaped(fault.title) + "</b><br>" + escaped(fault.what),
                        escaped(fault.instead), cost});
    }
    if (rows.empty()) return "<p>No rule was broken.</p>";
    const std::size_t more = score.faults.size() - rows.size();
    return timeline(score) + table({">Time", "What happened", "What to do instead", ">Points"}, rows) +
           (more > 0 ? note(fmt::format("{} more are in the recording.", more)) : "");
}

std::string stepsPart(const Score& score) {
    Rows rows;
    double last = 0;
    for (const StepResult& step : score.steps) {
        rows.push_back({std::to_string(rows.size() + 1), escaped(step.prompt),
                        step.doneAt ? clockText(*step.doneAt) : badge("Not done", Tone::plain),
                        step.doneAt ? clockText(*step.doneAt - last) : ""});
        last = step.doneAt.value_or(last);
    }
    return table({">", "Step", ">Done at", ">Took"}, rows);
}

std::string body(const Score& score, const Sitting& sitting, const std::vector<Comment>& comments) {
    std::vector<Card> cards;
    for (const Advice& advice : score.practise) cards.push_back({advice.title, advice.text});
    std::string said;
    for (const Comment& comment : comments) said += commentText(comment);
    return verdictPart(score, sitting) + section("Practise next", numberedCards(cards)) +
           section("Marks", marksPart(score)) + section("Faults", faultsPart(score), score.faults.size() < 6) +
           section("Instructor's comments", said, comments.size() < 6) + section("Cut and fill", groundPart(score)) +
           section("Cycle breakdown", cyclesPart(score)) + section("Steps", stepsPart(score), score.steps.size() < 12);
}

}  // namespace

std::string groundPart(const Score& score) {
    std::string html =
        hasMap(score) ? "<figure>" + mapPicture(score.map, true) + mapKey(score.map.againstDesign) + "</figure>" : "";
    if (std::find(score.map.above.begin(), score.map.above.end(), CutFillMap::kNoData) != score.map.above.end())
        html += note("The survey has no data where the map is hatched. That ground counts toward no figure or mark.");
    if (!score.grade) return html;
    const GradeFigures& grade = *score.grade;
    std::vector<Tile> figures;
    for (std::size_t k = 0; k < grade.bands.size(); ++k) {
        figures.push_back({fmt::format("{:.0f} %", 100 * grade.shares.at(k)),
                           fmt::format("Within ±{:.0f} mm", 1000 * grade.bands.at(k))});
    }
    figures.push_back({fmt::format("{:.2f} m³", grade.overDug), "Below the design"});
    figures.push_back({fmt::format("{:.2f} m³", grade.left), "Above the design"});
    return html + "<p></p>" + tiles(figures) +
           note("These figures are of what was graded. Where the sides are not, a strip along them is left out too.");
}

std::string cyclesPart(const Score& score) {
    if (score.cycles.empty()) return "";
    const Phases mean = meanPhases(score.cycles);
    const double whole = std::max(sumOf(mean), 1e-9);
    double load = 0;
    for (const Cycle& cycle : score.cycles) load += cycle.load / static_cast<double>(score.cycles.size());
    Rows rows;
    for (std::size_t k = 0; k < mean.size(); ++k) {
        rows.push_back({capitalised(Cycle::kPhaseNames.at(k)), fmt::format("{:.1f} s", mean.at(k)),
                        fmt::format("{:.0f} %", 100 * mean.at(k) / whole)});
    }
    rows.push_back({"<b>Whole cycle</b>", fmt::format("<b>{:.1f} s</b>", whole), ""});
    return pair(
        cycleChart(score.cycles) + phaseKey(),
        table({"Phase", ">Mean", ">Share"}, rows) +
            note(fmt::format("{}, with a mean load of {:.0f} kg.", counted(std::ssize(score.cycles), "cycle"), load)));
}

std::string commentText(const Comment& comment) {
    return fmt::format("<p class=\"said\">{}{}</p>",
                       comment.time ? badge(clockText(*comment.time), Tone::plain) + " " : "", isolated(comment.text));
}

std::string particulars(const Trainee& trainee) {
    return (trainee.code.empty() ? "" : "ID " + isolated(trainee.code) + " · ") +
           (trainee.className.empty() ? "" : isolated(trainee.className) + " · ");
}

std::string attemptPage(Records& records, const AttemptEntry& attempt) {
    const Trainee trainee = records.findTrainee(attempt.trainee).value_or(Trainee{});
    const Score score = records.score(attempt.id);
    return page(
        fmt::format("Report on attempt {}", attempt.id), score.title,
        fmt::format("<b>{}</b> · {}{} · {}{}", isolated(trainee.name), particulars(trainee), localTime(attempt.at),
                    modeText(attempt), score.machine.empty() ? "" : " · " + escaped(capitalised(score.machine))),
        body(score, attempt, records.comments(attempt.id)));
}

}  // namespace berm::html

namespace berm {

std::string reportHtml(const Score& score) {
    return html::page("Report on an attempt", score.title, html::escaped(capitalised(score.machine)),
                      html::body(score, {}, {}));
}

}  // namespace berm
