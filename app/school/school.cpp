#include "app/school/school.hpp"

#include <algorithm>
#include <utility>

#include "app/files/input_error.hpp"
#include "app/scenario/user_files.hpp"

namespace berm {

void School::open(Page page) {
    page_ = page;
    opened_ = true;
}

Box School::beginPage(Ui& ui, const std::string& id, const std::string& title, const std::string& subtitle) {
    if (std::exchange(opened_, false)) ui.forgetFocus(id);
    ui.canvas().box({0, 0}, ui.size(), IM_COL32(13, 16, 21, 150));  // or the cab's monitor would show through the text
    return ui.page(id, ui.atlas().legible(title), ui.atlas().legible(subtitle));
}

// Each time, since the editor or another seat may have changed them.
void School::readCourse() {
    const std::vector<std::string> known = course_ ? course_->notes : std::vector<std::string>();
    course_.emplace(exercisesFolder(registrar_.folder()));
    for (const std::string& note : course_->notes) {
        if (std::find(known.begin(), known.end(), note) == known.end()) registrar_.warn(note);
    }
    standings_ = registrar_.standings();
}

void School::showTrainees() {
    readCourse();
    search_.clear();
    trainees_ = registrar_.trainees(search_);
    open(Page::trainees);
}

void School::showCourse(const std::string& focus) {
    readCourse();
    const SyllabusEntry* entry = course_->find(focus);
    if (entry == nullptr) entry = course_->suggestion(standings_);
    focus_ = entry != nullptr ? entry->id : "";
    group_ = entry != nullptr ? entry->group : 0;
    open(Page::course);
}

void School::showBriefing(const SyllabusEntry& entry) {
    try {
        briefed_ = loadScenario(entry.file.string());
        for (const std::string& note : briefed_.notes) registrar_.warn(note);
        open(Page::briefing);
    } catch (const InputError& error) {
        registrar_.warn(error.what());
    }
}

void School::showReminder() {
    briefed_ = registrar_.booking().scenario;
    open(Page::reminder);
}

void School::showResults() {
    readCourse();
    open(Page::results);
}

std::vector<std::filesystem::path> School::pictures() const {
    std::vector<std::filesystem::path> files;
    if (!course_) return files;
    for (const SyllabusEntry& entry : course_->entries) files.push_back(entry.picture);
    return files;
}

SchoolOrders School::layOut(Ui& ui) {
    switch (page_) {
        case Page::trainees:
            layOutTrainees(ui);
            break;
        case Page::course:
            layOutCourse(ui);
            break;
        case Page::briefing:
        case Page::reminder:
            layOutBriefing(ui);
            break;
        case Page::results:
            layOutResults(ui);
            break;
    }
    return std::exchange(orders_, {});
}

void layOutPassage(Ui& ui, float width, const std::string& text, ImU32 colour) {
    constexpr std::size_t kLinesAtOnce = 4;
    constexpr float kIndent = 0.6F;
    const Canvas screen = ui.canvas();
    const std::vector<std::string> lines = screen.wrapped(ui.atlas().legible(text), width - kIndent);
    for (std::size_t first = 0; first < lines.size(); first += kLinesAtOnce) {
        const std::size_t count = std::min(kLinesAtOnce, lines.size() - first);
        const Ui::Spot place = ui.slot(Canvas::kLine * static_cast<float>(count) - Ui::kRowGap, text);
        if (!place.shown) continue;
        const ImVec2 at = place.box.from;
        if (place.focused) screen.box(at, {at.x + 0.15F, place.box.to.y}, ink::kAccent);
        for (std::size_t k = 0; k < count; ++k)
            screen.text({at.x + kIndent, at.y + Canvas::kLine * static_cast<float>(k)}, lines[first + k], colour);
    }
}

}  // namespace berm
