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

void School::brief(Scenario scenario) {
    briefed_ = std::move(scenario);
    for (const std::string& note : briefed_.notes) registrar_.warn(note);
    open(Page::briefing);
}

void School::showBriefing(const SyllabusEntry& entry) {
    if (entry.surveyed) {
        awaited_ = entry.title;
        return loading_.start(
            "Loading the site",
            [this, file = entry.file](const Errand::Report&) -> Errand::Finish {
                return [this, scenario = loadScenario(file.string())] { brief(scenario); };
            },
            [this](const std::string& message) { registrar_.warn(message); });
    }
    try {
        brief(loadScenario(entry.file.string()));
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
    loading_.poll();
    if (loading_.busy()) {
        waited_ += ui.input().elapsed;
        if (layOutWaiting(ui, awaited_, loading_, waited_)) loading_.cancel();
        return {};
    }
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

}  // namespace berm
