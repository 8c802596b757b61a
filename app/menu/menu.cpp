#include "app/menu/menu.hpp"

#include <algorithm>

#include "app/files/input_error.hpp"

namespace berm {
namespace {

constexpr double kMessageTime = 4, kWarningTime = 15;  // s
constexpr std::size_t kMostMessages = 4;

}  // namespace

bool pauseMenuShown(const PlayStatus& status) {
    return status.paused && status.panelsShown && !status.inspectorShown;
}

Menu::Menu(std::filesystem::path userFolder, Preferences startWith)
    : preferences(std::move(startWith)), userFolder_(std::move(userFolder)) {}

const Catalogue& Menu::catalogue() {
    if (!catalogue_) {
        catalogue_.emplace(userFolder_);
        for (const std::string& note : catalogue_->notes) warn(note);
    }
    return *catalogue_;
}

void Menu::prepare(Ui& ui, const std::vector<std::filesystem::path>& morePictures) {
    std::vector<std::filesystem::path> files = catalogue_ ? catalogue_->pictures() : decltype(files)();
    files.insert(files.end(), morePictures.begin(), morePictures.end());
    if (!files.empty()) ui.atlas().setPictures(std::move(files));
}

void Menu::open(Page page) {
    pages_.push_back(page);
    opened_ = true;
}

void Menu::close() {
    if (!pages_.empty()) pages_.pop_back();
    opened_ = false;
}

bool Menu::tryTo(const std::function<void()>& load) {
    try {
        load();
        return true;
    } catch (const InputError& error) {
        warn(error.what());
        return false;
    }
}

bool Menu::showChoice(const Choice& choice) {
    return tryTo([&] {
        orders_.show = demonstrated(catalogue().outing(choice));
        weather = orders_.show->scenario.weather;
    });
}

void Menu::goHome() {
    pages_.clear();
    open(Page::home);
    idle_ = 0;
    if (showChoice(preferences.choice)) return;
    // A site of the user's own has gone wrong since it was chosen.
    preferences.choice.site.clear();
    orders_.show = demonstrated(catalogue().outing(preferences.choice));
}

void Menu::play(const std::function<Outing()>& load) {
    if (!tryTo([&] { orders_.play = load(); })) return;
    weather = orders_.play->scenario.weather;
    for (const std::string& note : orders_.play->scenario.notes) warn(note);
    pages_.clear();
}

void Menu::followPlay(const PlayStatus& status) {
    if (pages_.empty() && pauseMenuShown(status)) open(Page::pause);
    if (page() == Page::pause && !pauseMenuShown(status)) close();
}

void Menu::countIdleTime(const Ui& ui, const MenuNews& news) {
    const bool waiting = !playing() && page() >= Page::home && page() <= Page::settings;
    idle_ = waiting && !news.touched ? idle_ + ui.input().elapsed : 0;
    quitArmed_ = std::max(quitArmed_ - ui.input().elapsed, 0.0);
    if (preferences.attractDelay > 0 && idle_ >= preferences.attractDelay) startAttract();
}

void Menu::layOut(Ui& ui, const MenuNews& news) {
    if (news.status != nullptr) followPlay(*news.status);
    countIdleTime(ui, news);
    switch (page()) {
        case Page::play:
        case Page::controls:
        case Page::campus:
        case Page::instructor:
        case Page::asBuilt:
        case Page::loading:
            return;
        case Page::home:
            return layOutHome(ui, news);
        case Page::machines:
        case Page::sites:
        case Page::soils:
        case Page::weathers:
            return layOutPicker(ui);
        case Page::scenarios:
            return layOutScenarios(ui);
        case Page::settings:
            return layOutSettings(ui);
        case Page::attract:
            return layOutAttract(ui, news);
        case Page::pause:
            return layOutPause(ui, news);
        case Page::askEnd:
        case Page::askRestart:
        case Page::askLeave:
        case Page::askQuit:
            return layOutQuestion(ui, news);
    }
}

void Menu::tell(std::string text) {
    std::erase_if(messages_, [&](const Message& message) { return message.text == text; });
    if (messages_.size() == kMostMessages) messages_.pop_back();
    messages_.push_back({std::move(text), false, kMessageTime});
}

void Menu::warn(std::string text) {
    warnings_.push_back(text);
    tell(std::move(text));
    messages_.back().warning = true;
    messages_.back().left = kWarningTime;
}

void Menu::dropMessages() {
    std::erase_if(messages_, [](const Message& message) { return !message.warning; });
}

// A frame that was slow to come, such as the first, does not use up a message's time.
void Menu::drawMessages(Ui& ui) {
    for (Message& message : messages_) {
        ui.message(ui.atlas().legible(message.text), message.warning);
        message.left -= std::min(ui.input().elapsed, 1.0);
    }
    std::erase_if(messages_, [](const Message& message) { return message.left <= 0; });
}

}  // namespace berm
