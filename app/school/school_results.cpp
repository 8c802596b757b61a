// How an attempt went, and the ways on from there.
#include <fmt/core.h>

#include <algorithm>

#include "app/files/wording.hpp"
#include "app/recording/take_over.hpp"
#include "app/school/lesson_cards.hpp"
#include "app/school/school.hpp"

namespace berm {
namespace {

constexpr float kSideWidth = 15.5F, kDialWidth = 7.5F, kPartLine = 1.3F;

bool ownPass(const AttemptResult& result) {
    return result.score.passed && result.sitting.counts();
}

// A warning counts only if there is nothing worse.
const Fault& lastMistake(const Score& score) {
    const auto found = std::find_if(score.faults.rbegin(), score.faults.rend(),
                                    [](const Fault& fault) { return fault.severity != Severity::warning; });
    return found == score.faults.rend() ? score.faults.back() : *found;
}

std::string titleOf(const AttemptResult& result) {
    if (result.booking.mode == LessonMode::demonstration) return "Demonstration";
    if (!result.score.finished) return "Not passed";
    if (!result.sitting.counts()) return "Finished";
    return !result.score.passed ? "Not passed" : result.sitting.exam ? "Exam passed" : "Passed";
}

std::string verdictOf(const AttemptResult& result) {
    if (result.booking.mode == LessonMode::demonstration) return "A demonstration is not kept. Now try it yourself.";
    const char* reason = result.sitting.helped      ? "You had help from the demo operator, or the soil was changed"
                         : result.sitting.takenOver ? "It began part of the way through"
                                                    : nullptr;
    if (reason == nullptr) return result.score.verdict;
    return fmt::format("{}{}, so it does not count towards a pass.",
                       result.score.passed ? "" : result.score.verdict + " ", reason);
}

// The total, a bar for each part, and the figures. Returns the height that they take.
float drawMarks(const Ui& ui, const Box& room, const AttemptResult& result) {
    const Score& score = result.score;
    const Canvas screen = ui.canvas().movedBy(room.from), large = screen.in(*ui.fonts().heading);
    const Canvas small = screen.in(*ui.fonts().panel);
    const ImU32 colour = ownPass(result) ? ink::kGood : score.passed ? ink::kAccent : ink::kWarning;
    screen.ring({3, 3}, 2.85F, colour, 0.3F);
    large.text({3, 1.6F}, std::to_string(score.total), colour, kCentre);
    small.text({3, 3.5F}, fmt::format("{:.0f} to pass", score.passMark), ink::kDim, kCentre);

    const float from = kDialWidth + 6, to = std::min(room.width() - 2.4F, from + 22);
    float y = 0;
    for (const ScorePart& part : score.parts) {
        const std::string name = capitalised(part.name);
        const bool marked = part.weight > 0;
        screen.text({kDialWidth, y}, name, marked ? ink::kText : ink::kDim);
        if (marked) {
            screen.box({from, y + 0.3F}, {to, y + 0.75F}, ink::kFaint);
            screen.box({from, y + 0.3F}, {from + (to - from) * static_cast<float>(part.score / 100), y + 0.75F},
                       part.score >= score.passMark ? ink::kGood : ink::kWarning);
            screen.text({to + 2.4F, y}, fmt::format("{:.0f}", part.score), ink::kText, kRight);
        } else {
            small.text({from, y + 0.15F}, "Not marked here", ink::kDim);
        }
        y += kPartLine;
    }
    std::string figures = "Time " + clockText(score.time);
    if (score.parTime > 0) figures += fmt::format(" (par {})", clockText(score.parTime));
    figures += fmt::format("    Fuel {:.2f} L", score.fuel);
    if (score.moved >= 100) figures += fmt::format("    Soil moved {:.1f} t", score.moved / 1000);
    y = std::max(y, 6.2F) + 0.2F;
    small.text({0, y}, small.shortened(figures, room.width()), ink::kDim);
    return y + 1.5F;
}

void layOutFaults(Ui& ui, const Box& room, const Score& score) {
    ui.column(room);
    ui.label("  FAULTS");
    if (score.faults.empty()) layOutPassage(ui, room.width(), "None.", ink::kGood);
    for (const Fault& fault : score.faults) {
        layOutPassage(ui, room.width(), fmt::format("{}  {}", clockText(fault.time), fault.title),
                      colourOf(fault.severity));
        layOutPassage(ui, room.width(), fmt::format("{}. {}", costOf(fault), fault.what));
        layOutPassage(ui, room.width(), "Instead: " + fault.instead, ink::kDim);
        ui.space(0.4F);
    }
}

void layOutAdvice(Ui& ui, const Box& room, const Score& score) {
    ui.column(room);
    ui.label("  TO PRACTISE");
    for (std::size_t k = 0; k < score.practise.size(); ++k) {
        layOutPassage(ui, room.width(), fmt::format("{}. {}", k + 1, score.practise[k].title));
        layOutPassage(ui, room.width(), score.practise[k].text, ink::kDim);
        ui.space(0.4F);
    }
}

}  // namespace

void School::layOutWaysOn(Ui& ui, const AttemptResult& result) {
    const Booking& booking = result.booking;
    const bool watched = booking.mode == LessonMode::demonstration, recorded = !result.sitting.recording.empty();
    const SyllabusEntry* next = booking.trial ? nullptr : course_->after(result.score.exercise);
    const bool onward = ownPass(result) && next != nullptr;
    const auto again = [&](LessonMode mode) {
        orders_.begin = Booking{.scenario = booking.scenario, .mode = mode, .trial = booking.trial};
    };
    const char* retry = watched ? "Practise" : "Retry";

    if (onward && ui.mainButton("Next exercise")) showBriefing(*next);
    if (onward ? ui.button(retry) : ui.mainButton(retry)) again(watched ? LessonMode::practice : booking.mode);
    if (recorded && !result.sitting.exam && !result.score.faults.empty() && ui.button("Retry the last mistake")) {
        orders_.review = true;
        orders_.takeOverAt = std::max(lastMistake(result.score).time - kRunUp, 0.0);
    }
    if (ownPass(result) && !result.sitting.exam && ui.button("Take the exam")) again(LessonMode::exam);
    if (!result.score.passed && !watched && ui.button("Watch the demonstration")) again(LessonMode::demonstration);
    if (recorded && ui.button("Review")) orders_.review = true;
    if (!watched && !registrar_.folder().empty() && ui.button("Report")) registrar_.report();
    if (ui.button("Save the as-built surface")) orders_.asBuilt = true;
    if (!onward && next != nullptr && ui.button("Next exercise")) showBriefing(*next);
    if (!ui.button(booking.trial ? "Back to the editor" : "The course") && !ui.back()) return;
    orders_.leave = booking.trial;
    if (!booking.trial) showCourse(result.score.exercise);
}

void School::layOutResults(Ui& ui) {
    const AttemptResult& result = registrar_.result();
    const Box room = beginPage(ui, "results", fmt::format("{}: {}", titleOf(result), result.score.title), "");
    const float left = room.from.x + kSideWidth + 1.6F;
    ui.column({room.from, {left - 1.6F, room.to.y}});
    layOutWaysOn(ui, result);
    ui.space(0.4F);
    if (result.id != 0) ui.paragraph(ui.atlas().legible("Kept for " + registrar_.traineeName() + "."));

    ui.column({{left, room.from.y}, room.to});
    ui.paragraph(verdictOf(result), ink::kText);
    float y = ui.cursor() + 0.2F;
    y += drawMarks(ui, {{left, y}, room.to}, result);
    const float middle = (left + room.to.x) / 2;
    layOutFaults(ui, {{left - 0.6F, y}, {middle - 0.6F, room.to.y}}, result.score);
    layOutAdvice(ui, {{middle, y}, room.to}, result.score);
    ui.hints({{"Enter", "A", "Choose"}, {"Right", "D-right", "Read on"}, {"Esc", "B", "Back"}});
}

}  // namespace berm
