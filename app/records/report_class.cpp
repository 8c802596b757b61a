// The report on a class.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "app/records/charts.hpp"
#include "app/records/html.hpp"
#include "app/records/report_pages.hpp"
#include "app/records/words.hpp"

namespace berm::html {
namespace {

using Rows = std::vector<std::vector<std::string>>;

constexpr std::size_t kColumns = 20;  // of exercises, that fit across a page
constexpr int kSearched = 5;          // of each trainee's attempts, for a map and for cycles

struct Member {
    Trainee trainee;
    std::string nameHtml;
    std::map<std::string, Standing> standings;  // by exercise
};

struct Topic {
    std::string title;
    std::size_t number = 0;  // in this report
    int tried = 0, passed = 0, attempts = 0;
    double first = 0, latest = 0;  // sums
};
using Topics = std::map<std::string, Topic>;

std::vector<Member> membersOf(Records& records, RecordId classId) {
    const std::vector<Trainee> trainees = records.trainees(classId);
    std::map<std::string, int> namesakes;
    for (const Trainee& trainee : trainees) ++namesakes[trainee.name];
    std::vector<Member> members;
    for (const Trainee& trainee : trainees) {
        const std::string tag = namesakes[trainee.name] > 1 ? " <small>" + isolated(tagOf(trainee)) + "</small>" : "";
        members.push_back({trainee, isolated(trainee.name) + tag});
        for (const Standing& standing : records.standings(trainee.id))
            members.back().standings[standing.exercise] = standing;
    }
    return members;
}

Topics topicsOf(const std::vector<Member>& members) {
    Topics topics;
    for (const Member& member : members) {
        for (const auto& [exercise, standing] : member.standings) {
            Topic& topic = topics[exercise];
            topic.title = standing.title;
            ++topic.tried;
            topic.passed += standing.passed ? 1 : 0;
            topic.attempts += standing.attempts;
            topic.first += standing.first;
            topic.latest += standing.latest;
        }
    }
    std::size_t number = 0;
    for (auto& [exercise, topic] : topics) topic.number = ++number;
    return topics;
}

std::string matrixCell(const Member& member, const std::string& exercise) {
    const auto found = member.standings.find(exercise);
    if (found == member.standings.end()) return "<td></td>";
    const Standing& standing = found->second;
    const std::string best = standing.best ? std::to_string(*standing.best) : "–";
    return fmt::format("<td class=\"{}\">{}</td>", standing.passed ? "good" : "bad",
                       standing.passedExam ? "<u>" + best + "</u>" : best);
}

std::string matrixPart(const std::vector<Member>& members, const Topics& topics) {
    std::string html;
    for (auto next = topics.begin(); next != topics.end();) {
        std::vector<std::string> shown;
        html += "<table class=\"matrix\"><thead><tr><th>Exercise</th>";
        for (; next != topics.end() && shown.size() < kColumns; ++next) {
            html += fmt::format("<th title=\"{}\">{}</th>", escaped(next->second.title), next->second.number);
            shown.push_back(next->first);
        }
        html += "</tr></thead><tbody>\n";
        for (const Member& member : members) {
            html += "<tr><td>" + member.nameHtml + "</td>";
            for (const std::string& exercise : shown) html += matrixCell(member, exercise);
            html += "</tr>\n";
        }
        html += "</tbody></table>";
    }
    return html.empty() ? ""
                        : html + note(
                                     "A pass is bold on green, and underlined if it was an exam. The exercises are "
                                     "numbered as in the next table.");
}

std::string topicsPart(const Topics& topics, std::size_t members) {
    Rows rows;
    for (const auto& [exercise, topic] : topics) {
        rows.push_back({std::to_string(topic.number), escaped(topic.title), std::to_string(topic.attempts),
                        fmt::format("{:.0f}", topic.first / topic.tried),
                        fmt::format("{:.0f}", topic.latest / topic.tried), std::to_string(topic.tried),
                        std::to_string(topic.passed), bar(topic.passed / static_cast<double>(members), Tone::good)});
    }
    return table(
        {">", "Exercise", ">Attempts", ">Mean first", ">Mean latest", ">Tried by", ">Passed by", "Of the class"}, rows);
}

std::string progressPart(Records& records, const std::vector<Member>& members) {
    Rows rows;
    for (const Member& member : members) {
        const Trainee& trainee = member.trainee;
        const std::vector<Need> needs = records.needsOfTrainee(trainee.id);
        rows.push_back({member.nameHtml, std::to_string(trainee.passed), std::to_string(trainee.attempts),
                        trainee.attempts > 0 ? durationText(trainee.seconds) : "",
                        sparkline(records.progress(trainee.id)), needs.empty() ? "" : escaped(needs[0].title)});
    }
    return table({"Trainee", ">Passed", ">Attempts", ">In the seat", "Scores, in order", "Practise next"}, rows);
}

struct Work {
    std::array<std::string, 2> maps;  // against the starting ground, and against a design
    std::vector<std::pair<std::vector<std::string>, Phases>> cycles;
};

void addLatestWork(Records& records, const Member& member, Work& work) {
    bool mapped = false, cycled = false;
    for (const AttemptEntry& attempt : records.attempts(member.trainee.id, {.most = kSearched})) {
        if (mapped && cycled) return;
        const Score score = records.score(attempt.id);
        if (hasMap(score) && !std::exchange(mapped, true)) {
            work.maps.at(score.map.againstDesign ? 1 : 0) +=
                fmt::format("<figure>{}{}<br><small>{}; {:.0f} m across</small></figure>", mapPicture(score.map, false),
                            member.nameHtml, escaped(score.title), score.map.columns * score.map.spacing);
        }
        if (!score.cycles.empty() && !std::exchange(cycled, true)) {
            work.cycles.push_back({{member.nameHtml, escaped(score.title)}, meanPhases(score.cycles)});
        }
    }
}

std::string workParts(Records& records, const std::vector<Member>& members) {
    Work work;
    for (const Member& member : members) addLatestWork(records, member, work);
    std::string maps;
    for (const bool againstDesign : {true, false}) {
        const std::string& figures = work.maps.at(againstDesign ? 1 : 0);
        if (!figures.empty()) maps += mapKey(againstDesign) + "<div class=\"maps\">" + figures + "</div>";
    }
    double longest = 0;
    for (const auto& [cells, phases] : work.cycles) longest = std::max(longest, sumOf(phases));
    Rows rows;
    for (const auto& [cells, phases] : work.cycles) {
        rows.push_back({cells[0], cells[1], fmt::format("{:.1f} s", sumOf(phases)), phaseBar(phases, longest)});
    }
    return section("Latest cut and fill", maps, members.size() <= 16) +
           section("Latest cycle breakdown",
                   rows.empty() ? "" : phaseKey() + table({"Trainee", "Exercise", ">Mean cycle", ""}, rows),
                   members.size() <= 16);
}

}  // namespace

std::string classPage(Records& records, const ClassEntry& group) {
    const std::vector<Member> members = membersOf(records, group.id);
    const Topics topics = topicsOf(members);
    double seconds = 0, passed = 0;
    int attempts = 0;
    Moment last = 0;
    for (const Member& member : members) {
        seconds += member.trainee.seconds;
        passed += member.trainee.passed / static_cast<double>(members.size());
        attempts += member.trainee.attempts;
        last = std::max(last, member.trainee.lastAt);
    }
    std::vector<Card> cards;
    for (const Need& need : records.needsOfClass(group.id)) {
        cards.push_back(
            {need.title, need.text,
             fmt::format("Came up lately for {} of {}.", need.trainees, counted(std::ssize(members), "trainee"))});
    }
    return page("Class report", group.name,
                attempts > 0 ? "The last attempt was on " + localDay(last) : "No attempts yet",
                tiles({{std::to_string(members.size()), "Trainees"},
                       {fmt::format("{:.1f}", passed), "Exercises passed, on average"},
                       {std::to_string(attempts), "Attempts"},
                       {durationText(seconds), "In the seat"}}) +
                    section("Practise next", numberedCards(cards)) +
                    section("Best scores", matrixPart(members, topics), false) +
                    section("Exercises", topicsPart(topics, members.size()), false) +
                    section("Progress", progressPart(records, members), false) + workParts(records, members));
}

}  // namespace berm::html
