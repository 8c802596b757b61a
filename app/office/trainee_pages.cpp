// A trainee's pages, and an attempt's.
#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "app/office/drawing.hpp"
#include "app/office/pages.hpp"
#include "app/records/exports.hpp"
#include "app/records/words.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;
using office::drawRow;
using office::drawWords;

constexpr double kLeadIn = 5;  // a replay starts this long before what it is to show, s

std::string particularsOf(const Trainee& one) {
    return fmt::format("{} · {} in the seat · {} passed · {}{}", counted(one.attempts, "attempt"),
                       durationText(one.seconds), counted(one.passed, "exercise"), tagOf(one),
                       one.classId == 0 ? "" : " · " + one.className);
}

std::string costOf(const Fault& fault) {
    if (fault.severity == Severity::penalty) return fmt::format("–{:.3g}", fault.points);
    return fault.severity == Severity::fail ? "Fail" : "Warning";
}

fs::path newExportFolder(Records& records, RecordId trainee) {
    const fs::path stem = records.folder() / kExports / (records.folderName(trainee) + "-" + localDay(momentNow()));
    fs::path folder = stem;
    for (int copy = 2; fs::exists(folder); ++copy) folder = fmt::format("{}-{}", stem.string(), copy);
    return folder;
}

}  // namespace

void Office::Pages::readTrainee(Page& page) {
    shown_.cutShort = records_.unsaved(page.id);
    std::error_code error;
    std::erase_if(shown_.cutShort, [&](const Sitting& one) { return !fs::exists(one.recording, error); });
    if (page.kind == Kind::details) shown_.classes = records_.classes();
    if (page.kind != Kind::trainee) return;
    shown_.count = shown_.trainee.attempts;
    shown_.attempts = records_.attempts(page.id, sliceOf(page));
    shown_.progress = records_.progress(page.id);
    shown_.needs = records_.needsOfTrainee(page.id);
}

void Office::Pages::drawTrainee(Ui& ui, Page& page) {
    const Halves halves = begin(ui, page, shown_.trainee.name, particularsOf(shown_.trainee));
    const float chart = std::clamp(halves.side.height() - 15, 5.0F, 11.0F);
    office::drawProgress(ui, {halves.side.from, {halves.side.to.x, halves.side.from.y + chart}}, shown_.progress);
    ui.column({{halves.side.from.x, halves.side.from.y + chart + 0.8F}, halves.side.to});
    if (ui.button("Trainee's report")) present(writeReport(records_, ReportOn::trainee, page.id));
    if (ui.button("Details, export and erase")) go(Kind::details, page.id);
    if (!shown_.cutShort.empty() && ui.button("Unsaved attempts", std::to_string(shown_.cutShort.size())))
        go(Kind::cutShort, page.id);
    ui.space(0.5F);
    if (!shown_.needs.empty()) ui.label("Practise next");
    int number = 0;
    for (const Need& need : shown_.needs) ui.paragraph(fmt::format("{}. {}", ++number, need.title), ink::kText);

    ui.column(halves.list);
    drawSheets(ui, page);
    for (const AttemptEntry& one : shown_.attempts) {
        if (drawRow(ui, {one.title, modeText(one) + " · " + localTime(one.at),
                         fmt::format("{}{}", one.passed && one.counts() ? "Pass " : "", one.total),
                         office::colourOf(one)})) {
            commentTime_ = 0;
            go(Kind::attempt, one.id);
        }
        if (ui.fresh() && one.id == shown_.attempts[0].id) ui.focusHere();
    }
    if (shown_.attempts.empty()) ui.paragraph("No attempts yet.");
}

void Office::Pages::drawDetails(Ui& ui, Page& page) {
    begin(ui, page, shown_.trainee.name, particularsOf(shown_.trainee));
    Trainee trainee = shown_.trainee;
    const auto change = [&](const char* title, std::string Trainee::*field) {
        if (!drawRow(ui, {title, trainee.*field})) return;
        ask(title, trainee.*field, trainee.name, [this, trainee, field](const std::string& text) {
            Trainee changed = trainee;
            changed.*field = text;
            records_.changeTrainee(changed);
        });
    };
    change("Name", &Trainee::name);
    change("ID", &Trainee::code);
    std::vector<std::string> names{"None"};
    std::size_t chosen = 0;
    for (const ClassEntry& group : shown_.classes) {
        if (group.id == trainee.classId) chosen = names.size();
        names.push_back(ui.atlas().legible(group.name));
    }
    if (ui.choice("Class", chosen, names)) {
        trainee.classId = chosen == 0 ? 0 : shown_.classes[chosen - 1].id;
        refresh();
        records_.changeTrainee(trainee);
    }
    ui.space(1);
    ui.label("Their data");
    if (ui.button("Export all of it", "Scores, comments, reports and recordings")) {
        const fs::path folder = newExportFolder(records_, page.id);
        const std::vector<fs::path> missing = exportTrainee(records_, page.id, folder);
        present(folder);
        if (!missing.empty())
            say(fmt::format("{}. {} could not be found.", message_, counted(std::ssize(missing), "recording")), true);
    }
    if (ui.button("Erase all of it")) go(Kind::erase, page.id);
}

void Office::Pages::drawCutShort(Ui& ui, Page& page) {
    begin(ui, page, "Unsaved attempts", "These were cut short, or are going on at another seat");
    for (const Sitting& one : shown_.cutShort) {
        if (drawRow(ui, {localTime(one.at), modeText(one), "Watch"})) watch(one, 0, 0);
    }
}

void Office::Pages::drawErase(Ui& ui, Page& page) {
    const Halves halves = begin(ui, page, "Erase this trainee?", particularsOf(shown_.trainee));
    drawWords(ui, shown_.trainee.name, halves.list.width(), ink::kText);
    ui.paragraph("Their name, attempts, comments, recordings and reports will be erased. This cannot be undone.");
    ui.space(0.5F);
    if (ui.button("Keep them")) back();
    ui.space(4 * Ui::kRow);  // clear of the button that led here, so that a double click erases nobody
    if (!ui.button("Erase for good")) return;
    const std::vector<fs::path> left = records_.erase(page.id);
    std::string text = left.empty() ? "Erased." : "Erased. These may still hold something of them:";
    for (const fs::path& file : left) text += "\n" + file.string();
    say(text, !left.empty());
    while (stack_.size() > 1 && stack_[stack_.size() - 2].kind >= Kind::trainee) stack_.pop_back();
    back();
}

void Office::Pages::drawAttempt(Ui& ui, Page& page) {
    const AttemptEntry& attempt = shown_.attempt;
    const RecordId id = page.id;
    const Halves halves = begin(ui, page, attempt.title,
                                fmt::format("{} · {} · {} long · {}", modeText(attempt), localTime(attempt.at),
                                            clockText(attempt.seconds), shown_.trainee.name));
    ui.column(halves.side);
    if (ui.mainButton("Watch the replay")) watch(attempt, id, 0);
    if (ui.button("Attempt's report")) present(writeReport(records_, ReportOn::attempt, id));
    ui.slider("Comment at", commentTime_, 0, std::max(attempt.seconds, 1.0), attempt.seconds > 120 ? 5 : 1,
              commentTime_ > 0 ? clockText(commentTime_) : "Any");
    if (ui.button("Add a comment")) {
        const std::optional<double> time = commentTime_ > 0 ? std::optional(commentTime_) : std::nullopt;
        ask(
            "Add a comment", "", time ? "At " + clockText(*time) : "On the whole attempt",
            [this, id, time](const std::string& text) { records_.addComment(id, text, time); }, kLongestComment);
    }
    const Box rest{{halves.side.from.x, ui.cursor() + 0.6F}, halves.side.to};

    const Box& list = halves.list;
    office::drawMarks(ui, {list.from, {list.to.x, list.from.y + 6}}, attempt);
    ui.column({{list.from.x, list.from.y + 6.8F}, list.to});
    std::string heading = "Verdict", words = shown_.score.verdict, instead;
    ui.label(shown_.score.faults.empty() ? "No faults" : "Faults: choose one to watch it");
    for (const Fault& fault : shown_.score.faults) {
        if (drawRow(ui, {clockText(fault.time) + "  " + fault.title, "", costOf(fault),
                         fault.severity == Severity::warning ? ink::kAccent : ink::kWarning})) {
            watch(attempt, id, fault.time - kLeadIn);
        }
        if (ui.focused()) std::tie(heading, words, instead) = std::tie(fault.title, fault.what, fault.instead);
    }
    ui.space(0.4F);
    if (!shown_.comments.empty()) ui.label("Comments");
    for (const Comment& one : shown_.comments) {
        if (drawRow(ui, {one.text.substr(0, one.text.find('\n')), one.time ? clockText(*one.time) : ""})) {
            comment_ = one;
            go(Kind::comment, id);
        }
        if (ui.focused()) std::tie(heading, words) = std::pair("Comment", one.text);
    }
    ui.column(rest);
    ui.label(heading);
    drawWords(ui, words, rest.width(), ink::kText);
    if (!instead.empty()) drawWords(ui, instead, rest.width());
    if (heading != "Verdict" || shown_.score.practise.empty()) return;
    ui.label("Practise next");
    for (const Advice& advice : shown_.score.practise) ui.paragraph(advice.title);
}

void Office::Pages::drawComment(Ui& ui, Page& page) {
    const Halves halves = begin(ui, page, comment_.time ? "Comment at " + clockText(*comment_.time) : "Comment",
                                "Written on " + localTime(comment_.at));
    drawWords(ui, comment_.text, halves.list.width(), ink::kText);
    ui.column(halves.side);
    if (ui.mainButton("Watch that moment")) watch(shown_.attempt, page.id, comment_.time.value_or(0) - kLeadIn);
    if (ui.button("Change it")) {
        ask(
            "Change the comment", comment_.text, "",
            [this, id = page.id](const std::string& text) {
                records_.together([&] {
                    records_.removeComment(comment_.id);
                    records_.addComment(id, text, comment_.time);
                });
                back();
            },
            kLongestComment);
    }
    if (ui.button("Remove it")) {
        back();
        records_.removeComment(comment_.id);
    }
}

}  // namespace berm
