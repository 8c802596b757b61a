#include "app/school/lesson_cards.hpp"

#include <fmt/core.h>

#include "app/files/wording.hpp"
#include "app/school/cues.hpp"

namespace berm {
namespace {

constexpr double kPraisedFor = 1.5;  // s

std::string standing(const LessonStatus& lesson, const PlayStatus& status) {
    const std::string left = clockText(std::max(lesson.exercise->timeLimit - status.gauges.time, 0.0)) + " left";
    if (lesson.mode == LessonMode::demonstration) return "Demonstration";
    if (lesson.mode == LessonMode::exam) return "Exam    " + left;
    const int faults = status.score ? static_cast<int>(status.score->faults.size()) : 0;
    return fmt::format("{}{}    {}", lesson.helped ? "Helped    " : "",
                       faults == 0   ? "No faults"
                       : faults == 1 ? "1 fault"
                                     : fmt::format("{} faults", faults),
                       left);
}

std::vector<Sheet::Cell> stepCells(const LessonStatus& lesson) {
    std::vector<Sheet::Cell> cells(lesson.step, {1, ink::kGood});
    cells.push_back({lesson.mode == LessonMode::exam ? 0 : static_cast<float>(lesson.stepProgress)});
    cells.resize(lesson.exercise->steps.size());
    return cells;
}

void addControls(Sheet& sheet, const LessonStatus& lesson, const ControlsKey& key, bool byPad) {
    const bool watching = key.status.driver != Driver::user;
    const std::vector<Cue> shown = cuesShown(lesson, key, byPad);
    if (!watching || shown.empty()) sheet.cues(cuesForStep(lesson, key, byPad));
    if (watching) return sheet.cues(shown);
    if (!lesson.aids || !lesson.aids->ghost) return;
    std::vector<Cue> ghost{{lesson.ghostWaits ? "The ghost is waiting for you." : "The ghost:"}};
    ghost.insert(ghost.end(), shown.begin(), shown.end());
    sheet.cues(ghost);
}

void addStep(Sheet& sheet, const Ui& ui, const ControlsKey& key) {
    const LessonStatus& lesson = *key.status.lesson;
    const bool fresh = lesson.step > 0 && lesson.stepAge < kPraisedFor;
    sheet.heading(fmt::format("{}STEP {} OF {}", fresh ? "DONE. " : "", lesson.step + 1, lesson.exercise->steps.size()),
                  standing(lesson, key.status), fresh ? ink::kGood : ink::kAccent);
    sheet.bar(stepCells(lesson));
    sheet.text(lesson.now().prompt, ink::kText, ui.fonts().text);
    sheet.text(lesson.stage == LessonStatus::Stage::waiting ? "Get ready. It goes on when you move a lever or a switch."
                                                            : lesson.hint,
               ink::kAccent);
    if (lesson.mode != LessonMode::exam) addControls(sheet, lesson, key, ui.input().byPad);
}

std::string sentence(const std::string& words) {
    return capitalised(words) + (words.ends_with('.') ? "" : ".");
}

std::vector<Sheet::Cell> pointCells(const WalkStatus& walk) {
    std::vector<Sheet::Cell> cells;
    for (std::size_t k = 0; k < walk.points->size(); ++k) {
        const bool checked = (walk.checked >> k & 1U) != 0, reported = (walk.reported >> k & 1U) != 0;
        cells.push_back({checked || k == walk.station ? 1.0F : 0.0F, reported  ? ink::kWarning
                                                                     : checked ? ink::kGood
                                                                               : ink::kAccent});
    }
    return cells;
}

Cue menuCue(const Ui& ui, const std::string& key, const std::string& pad, const std::string& label) {
    return ui.input().byPad ? Cue{.label = label, .pads = {pad}} : Cue{.label = label, .keys = {key}};
}

void addCheckPoint(Sheet& sheet, const Ui& ui, const WalkStatus& walk, const PlayStatus& status) {
    const CheckPoint& point = walk.points->at(walk.station);
    const bool reported = (walk.reported >> walk.station & 1U) != 0, last = walk.station + 1 == walk.points->size();
    const bool allChecked = walk.checked + 1ULL == 1ULL << walk.points->size();
    sheet.heading(fmt::format("CHECK {} OF {}", walk.station + 1, walk.points->size()),
                  reported ? "You have reported a defect here" : "", reported ? ink::kWarning : ink::kAccent);
    sheet.bar(pointCells(walk));
    sheet.text(point.name, ink::kText, ui.fonts().bold);
    if (!status.exam) sheet.text("Look for: " + sentence(point.lookFor), ink::kDim);
    const std::string seen = walk.faulty ? sentence(point.defect) : "Nothing is loose, worn, leaking or missing.";
    sheet.text(walk.looked ? "You see: " + seen : "Walking there, and looking...", walk.looked ? ink::kText : ink::kDim,
               ui.fonts().text);
    if (!status.walking) return;
    sheet.cues({menuCue(ui, "Right", "D-right", last && allChecked ? "Back to the seat" : "Next"),
                menuCue(ui, "Left", "D-left", "The one before"),
                menuCue(ui, "Enter", "A", reported ? "Take the report back" : "Report a defect")});
}

void addWalk(Sheet& sheet, const Ui& ui, const PlayStatus& status) {
    const WalkStatus& walk = *status.lesson->walk;
    if (walk.onFoot && !walk.returning) return addCheckPoint(sheet, ui, walk, status);
    sheet.heading("WALK-ROUND", "");
    if (walk.returning) sheet.text("Going back to the seat...", ink::kDim);
    if (!walk.returning && status.walking) sheet.cues({menuCue(ui, "Enter", "A", "Climb down and walk round")});
}

std::optional<WalkMove> walkMove(Ui& ui) {
    if (ui.take(Nav::right) || ui.take(Nav::down)) return WalkMove::on;
    if (ui.take(Nav::left) || ui.take(Nav::up)) return WalkMove::back;
    if (ui.take(Nav::accept)) return WalkMove::report;
    return ui.back() ? std::optional(WalkMove::sit) : std::nullopt;
}

}  // namespace

std::string costOf(const Fault& fault) {
    if (fault.severity == Severity::penalty) return fmt::format("Penalty: {:.0f} points", std::ceil(fault.points));
    return fault.severity == Severity::fail ? "Fail" : "Warning";
}

ImU32 colourOf(Severity severity) {
    return severity == Severity::warning ? ink::kAccent : ink::kWarning;
}

float drawPrompt(const Ui& ui, const ControlsKey& key) {
    const PlayStatus& status = key.status;
    Sheet sheet(ui, middleWidth(ui));
    if (status.lesson->stage < LessonStatus::Stage::over) {
        addStep(sheet, ui, key);
    } else {
        sheet.text(status.score->finished ? "Finished" : "Stopped", status.score->passed ? ink::kGood : ink::kWarning,
                   ui.fonts().heading);
    }
    sheet.draw(ui.panelSize().x / 2, Canvas::kPadding);
    return sheet.height() + Canvas::kPadding / 2;
}

std::optional<WalkMove> layOutLowerCards(Ui& ui, const PlayStatus& status) {
    const LessonStatus& lesson = *status.lesson;
    float floor = ui.panelSize().y - Canvas::kPadding;
    const auto put = [&](const Sheet& sheet, ImU32 stripe) {
        floor -= sheet.height();
        sheet.draw(ui.panelSize().x / 2, floor, stripe);
        floor -= Canvas::kPadding / 2;
    };
    if (lesson.walk) {
        Sheet sheet(ui, middleWidth(ui));
        addWalk(sheet, ui, status);
        put(sheet, 0);
    }
    for (const Fault& fault : lesson.freshFaults) {
        Sheet sheet(ui, middleWidth(ui));
        sheet.heading(fault.title, costOf(fault), colourOf(fault.severity));
        sheet.text(fault.what);
        sheet.text("Instead: " + fault.instead, ink::kGood);
        if (&fault != &lesson.freshFaults.front() && floor - sheet.height() < 0.6F * ui.panelSize().y) break;
        put(sheet, colourOf(fault.severity));
    }
    return status.walking ? walkMove(ui) : std::nullopt;
}

}  // namespace berm
