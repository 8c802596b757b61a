// What an exercise teaches and asks, and the ways to take it.
#include <fmt/core.h>

#include <algorithm>

#include "app/files/wording.hpp"
#include "app/school/school.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

constexpr float kSideWidth = 17, kReadingWidth = 40;

struct Way {
    LessonMode mode;
    const char *name, *help;
};

constexpr std::array<Way, 4> kWays{{
    {LessonMode::practice, "Practise", "Markers and hints guide you, and each fault is explained as it happens."},
    {LessonMode::ghost, "Follow the ghost", "A see-through machine does each step before you, and waits for you."},
    {LessonMode::demonstration, "Watch the demonstration", "The demo operator does it all, and you see its levers."},
    {LessonMode::exam, "Exam", "From the cab, with only the task. You learn of any faults at the end."},
}};

void layOutReading(Ui& ui, const Box& room, const Exercise& exercise) {
    ui.column(room);
    for (const std::string& paragraph : exercise.briefing) {
        layOutPassage(ui, room.width(), paragraph);
        ui.space(0.5F);
    }
    ui.label("  THE STEPS");
    for (std::size_t k = 0; k < exercise.steps.size(); ++k)
        layOutPassage(ui, room.width(), fmt::format("{}. {}", k + 1, exercise.steps[k].prompt), ink::kDim);
}

std::string factsOf(const Scenario& scenario, const Standing* standing) {
    const Exercise& exercise = *scenario.exercise;
    std::string facts =
        fmt::format("{}\nPass mark {:.0f}\nTime limit {}", scenario.model->machines[exercise.machine].model->name,
                    exercise.passMark, clockText(exercise.timeLimit));
    if (exercise.parTime > 0) facts += ", par " + clockText(exercise.parTime);
    if (standing != nullptr && standing->best) facts += fmt::format("\nYour best {}", *standing->best);
    return facts;
}

}  // namespace

void School::layOutModes(Ui& ui) {
    std::string help;
    for (const Way& way : kWays) {
        if (way.mode == LessonMode::practice ? ui.mainButton(way.name) : ui.button(way.name))
            orders_.begin = Booking{.scenario = briefed_, .mode = way.mode};
        if (ui.focused()) help = way.help;
    }
    ui.space(0.4F);
    ui.paragraph(factsOf(briefed_, standingIn(standings_, briefed_.exercise->id)), ink::kAccent);
    ui.paragraph(help);
}

void School::layOutBriefing(Ui& ui) {
    const Exercise& exercise = *briefed_.exercise;
    const Box room = beginPage(ui, "briefing", exercise.title, exercise.summary);
    const float divide = room.from.x + kSideWidth;
    const bool reminder = page_ == Page::reminder;
    ui.column({room.from, {divide, room.to.y}});
    if (reminder) {
        orders_.leave = ui.mainButton("Back");
        ui.paragraph(factsOf(briefed_, nullptr), ink::kAccent);
    } else {
        layOutModes(ui);
    }
    layOutReading(ui, {{divide + 1.6F, room.from.y}, {std::min(room.to.x, divide + 1.6F + kReadingWidth), room.to.y}},
                  exercise);
    ui.hints({{"Enter", "A", "Choose"}, {"Right", "D-right", "Read on"}, {"Esc", "B", "Back"}});
    if (!ui.back()) return;
    orders_.leave = reminder;
    if (!reminder) showCourse(exercise.id);
}

}  // namespace berm
