// The report on one trainee. It reads a bounded number of rows, however many attempts they have made.
#include <fmt/core.h>

#include "app/records/charts.hpp"
#include "app/records/html.hpp"
#include "app/records/report_pages.hpp"
#include "app/records/words.hpp"
#include "app/training/exercise.hpp"

namespace berm::html {
namespace {

using Rows = std::vector<std::vector<std::string>>;

constexpr int kListed = 10;  // attempts

std::string needsPart(const std::vector<Need>& needs) {
    std::vector<Card> cards;
    cards.reserve(needs.size());
    for (const Need& need : needs) {
        cards.push_back(
            {need.title, need.text, fmt::format("Came up in {}.", counted(need.attempts, "recent attempt"))});
    }
    return numberedCards(cards);
}

std::string aspectsPart(const std::vector<AttemptEntry>& latest) {
    std::vector<Tile> figures;
    for (std::size_t k = 0; k < kAspectNames.size(); ++k) {
        double sum = 0, count = 0;
        for (const AttemptEntry& attempt : latest) {
            sum += attempt.parts.at(k).value_or(0);
            count += attempt.parts.at(k) ? 1 : 0;
        }
        figures.push_back({count > 0 ? fmt::format("{:.0f}", sum / count) : "–", capitalised(kAspectNames.at(k))});
    }
    return note(fmt::format("Mean marks in the last {}:", counted(std::ssize(latest), "attempt"))) + tiles(figures);
}

std::string standingsPart(const std::vector<Standing>& standings) {
    Rows rows;
    for (const Standing& one : standings) {
        rows.push_back({escaped(one.title), std::to_string(one.attempts), std::to_string(one.first),
                        std::to_string(one.latest), one.best ? fmt::format("<b>{}</b>", *one.best) : "–",
                        bar(one.best.value_or(0) / 100.0, one.passed ? Tone::good : Tone::wary),
                        badge(one.passedExam ? "Exam passed" : (one.passed ? "Passed" : "Not yet"),
                              one.passed ? Tone::good : Tone::plain)});
    }
    return table({"Exercise", ">Attempts", ">First", ">Latest", ">Best", "", ""}, rows);
}

std::string attemptsPart(Records& records, const std::vector<AttemptEntry>& latest) {
    Rows rows;
    for (const AttemptEntry& attempt : latest) {
        std::string what = escaped(attempt.title) + " <small>" + modeText(attempt) + "</small>";
        for (const Comment& comment : records.comments(attempt.id)) what += "<i>" + commentText(comment) + "</i>";
        rows.push_back({localTime(attempt.at), what, clockText(attempt.seconds), std::to_string(attempt.faults),
                        fmt::format("<b>{}</b>", attempt.total), resultBadge(attempt)});
    }
    return table({">When", "Exercise, and comments", ">Time", ">Faults", ">Score", ""}, rows);
}

// Each from the latest attempt that has one.
std::string latestWork(Records& records, const std::vector<AttemptEntry>& latest) {
    std::string ground, cycles;
    for (const AttemptEntry& attempt : latest) {
        if (!ground.empty() && !cycles.empty()) break;
        const Score score = records.score(attempt.id);
        const std::string which = note(attempt.title + ", " + localTime(attempt.at));
        if (ground.empty() && hasMap(score)) ground = which + groundPart(score);
        if (cycles.empty() && !score.cycles.empty()) cycles = which + cyclesPart(score);
    }
    return section("Latest cut and fill", ground) + section("Latest cycle breakdown", cycles);
}

}  // namespace

std::string traineePage(Records& records, const Trainee& trainee) {
    const std::vector<AttemptEntry> latest = records.attempts(trainee.id, {.most = kListed});
    if (latest.empty()) return page("Trainee's report", trainee.name, particulars(trainee) + "No attempts yet", "");
    const std::vector<Standing> standings = records.standings(trainee.id);
    int exams = 0;
    for (const Standing& standing : standings) exams += standing.passedExam ? 1 : 0;
    const std::string shown =
        trainee.attempts > kProgressPoints ? note(fmt::format("The last {} attempts.", kProgressPoints)) : "";
    return page("Trainee's report", trainee.name,
                particulars(trainee) + "Last in the seat on " + localDay(trainee.lastAt),
                tiles({{std::to_string(trainee.passed),
                        fmt::format("Passed, of {} tried", counted(std::ssize(standings), "exercise"))},
                       {std::to_string(exams), "Passed as an exam"},
                       {std::to_string(trainee.attempts), "Attempts"},
                       {durationText(trainee.seconds), "In the seat"}}) +
                    section("Practise next", needsPart(records.needsOfTrainee(trainee.id))) +
                    section("Progress", shown + progressChart(records.progress(trainee.id)) + aspectsPart(latest)) +
                    section("Exercises", standingsPart(standings), false) +
                    section("Latest attempts", attemptsPart(records, latest), false) + latestWork(records, latest));
}

}  // namespace berm::html
