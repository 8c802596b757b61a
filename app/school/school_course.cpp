// Who is training, and the course as it stands for them.
#include <fmt/core.h>

#include <algorithm>

#include "app/school/school.hpp"

namespace berm {
namespace {

constexpr float kSideWidth = 14.5F, kLeastTileWidth = 9.5F;

std::string detailOf(const Trainee& trainee) {
    std::string detail;
    const std::string passed = trainee.attempts > 0 ? fmt::format("{} passed", trainee.passed) : "";
    for (const std::string& part : {trainee.code, trainee.className, passed}) {
        if (!part.empty()) detail += (detail.empty() ? "" : ", ") + part;
    }
    return detail;
}

std::string detailOf(const Standing* standing) {
    if (standing == nullptr) return "Not tried yet";
    if (!standing->best) return "No score yet";
    return fmt::format("{} {}",
                       standing->passedExam ? "Exam passed,"
                       : standing->passed   ? "Passed,"
                                            : "Best so far",
                       *standing->best);
}

// Typing goes there wherever the focus is. Returns whether it has changed.
bool layOutSearch(Ui& ui, std::string& search) {
    const FieldResult field = textField(ui, "Type to search", search);
    if (field.focused || ui.input().typed.empty()) return field.changed;
    search = ui.input().typed;
    ui.focusHere();
    return true;
}

std::string tallyOf(const Syllabus& course, std::size_t group, const std::vector<Standing>& standings) {
    int all = 0, passed = 0;
    for (const SyllabusEntry& entry : course.entries) {
        if (entry.group != group) continue;
        const Standing* standing = standingIn(standings, entry.id);
        ++all;
        passed += standing != nullptr && standing->passed ? 1 : 0;
    }
    return fmt::format("{} of {}", passed, all);
}

}  // namespace

void School::layOutTrainees(Ui& ui) {
    if (newName_.isOpen()) {
        if (newName_.draw(ui) && registrar_.enrol(newName_.text())) showCourse("");
        return;
    }
    const Box room =
        beginPage(ui, "trainees", "Who is training?", "Every attempt is scored, and kept under your name.");
    const float divide = room.from.x + kSideWidth;
    std::optional<Trainee> chosen;

    ui.column({room.from, {divide, room.to.y}});
    if (ui.mainButton("New trainee")) newName_.open("Your name", search_, "As it should be on your reports.");
    if (ui.button("Guest")) chosen = Trainee();
    ui.space(0.4F);
    ui.paragraph("All guests share one record.");

    ui.column({{divide + 1.6F, room.from.y}, {std::min(room.to.x, divide + 36), room.to.y}});
    const bool any = !trainees_.empty() || !search_.empty();
    if (any && layOutSearch(ui, search_)) trainees_ = registrar_.trainees(search_);
    for (const Trainee& trainee : trainees_) {
        if (ui.button(ui.atlas().legible(trainee.name), ui.atlas().legible(detailOf(trainee)))) chosen = trainee;
        const bool usual = trainee.id == registrar_.trainee().id || &trainee == &trainees_.front();
        if (ui.fresh() && usual) ui.focusHere();
    }
    if (trainees_.empty()) ui.paragraph(any ? "Nobody has that name." : "Nobody has trained here yet.");
    ui.hints({{"Enter", "A", "Choose"}, {"Esc", "B", "Back"}});
    orders_.leave = ui.back();
    if (!chosen) return;
    registrar_.signIn(*chosen);
    showCourse("");
}

// Returns the one that has the focus, or null.
const SyllabusEntry* School::layOutExercises(Ui& ui, const Box& room) {
    const SyllabusEntry* next = course_->suggestion(standings_);
    std::vector<const SyllabusEntry*> entries;
    std::vector<PictureTile> tiles;
    for (const SyllabusEntry& entry : course_->entries) {
        if (entry.group != group_) continue;
        const Standing* standing = standingIn(standings_, entry.id);
        entries.push_back(&entry);
        tiles.push_back({.title = ui.atlas().legible(entry.title),
                         .detail = detailOf(standing),
                         .picture = entry.picture,
                         .caption = fmt::format("{}{}", entries.size(), &entry == next ? "  NEXT" : ""),
                         .ticked = standing != nullptr && standing->passed,
                         .suggested = entry.id == focus_});
    }
    ui.column(room);
    const int most = std::max(static_cast<int>(room.width() / kLeastTileWidth), 1);
    if (const auto pressed = ui.tiles(tiles, std::min(most, tiles.size() <= 6 ? 3 : 4)))
        showBriefing(*entries[*pressed]);
    for (std::size_t k = 0; k < tiles.size(); ++k) {
        if (tiles[k].title == ui.focusedText()) return entries[k];
    }
    return nullptr;
}

void School::layOutCourse(Ui& ui) {
    const Box room = beginPage(ui, "course", "Training: " + registrar_.traineeName(), "");
    const float divide = room.from.x + kSideWidth;
    const SyllabusEntry* focused = layOutExercises(ui, {{divide + 1.4F, room.from.y}, room.to});

    const std::size_t groups = course_->groups.size();
    std::optional<std::size_t> group;
    ui.column({room.from, {divide, room.to.y}});
    for (std::size_t k = 0; k < groups; ++k) {
        const float y = ui.cursor();
        if (ui.button(course_->groups[k], tallyOf(*course_, k, standings_))) group = k;
        if (k == group_) ui.canvas().box({room.from.x, y}, {room.from.x + 0.3F, y + Ui::kRow}, ink::kAccent);
    }
    ui.space(0.6F);
    if (groups == 0) ui.paragraph("There are no exercises.");
    if (focused != nullptr) {
        ui.paragraph(ui.atlas().legible(focused->title), ink::kText);
        ui.paragraph(ui.atlas().legible(focused->summary));
        if (focused->own) ui.paragraph("From this PC's own folder.");
    }
    ui.hints({{"Enter", "A", "Choose"}, {"", "RB", "Next machine"}, {"Esc", "B", "Back"}});
    if (groups > 0 && ui.take(Nav::next)) group = (group_ + 1) % groups;
    if (groups > 0 && ui.take(Nav::previous)) group = (group_ + groups - 1) % groups;
    if (group) {
        group_ = *group;
        open(Page::course);
    }
    if (ui.back()) showTrainees();
}

}  // namespace berm
