// The pause menu, and the questions that guard the digging.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/files/wording.hpp"
#include "app/menu/menu.hpp"
#include "app/scenario/weather_reader.hpp"

namespace berm {
namespace {

struct Question {
    Page page;
    const char *title, *yes;
};

constexpr std::array<Question, 4> kQuestions{{{Page::askEnd, "End here?", "Yes, show my score"},
                                              {Page::askRestart, "Restart?", "Yes, start again"},
                                              {Page::askLeave, "Leave?", "Yes, to the main menu"},
                                              {Page::askQuit, "Quit?", "Yes, quit Berm"}}};

const char* whatIsKept(const PlayStatus* status) {
    return status != nullptr && status->lesson ? "The exercise ends unfinished." : "The digging is not kept.";
}

void chooseWeather(Ui& ui, Weather& weather) {
    const std::span<const NamedWeather> all = namedWeathers();
    std::vector<std::string> names;
    for (const NamedWeather& named : all) names.push_back(capitalised(named.name));
    const auto find = [&](bool anyHour) {
        const auto matches = [&](NamedWeather named) {
            if (anyHour) named.weather.hour = weather.hour;
            return named.weather == weather;
        };
        return static_cast<std::size_t>(std::find_if(all.begin(), all.end(), matches) - all.begin());
    };
    std::size_t index = find(false) < all.size() ? find(false) : find(true);
    if (index == all.size()) names.emplace_back("As set");
    if (ui.choice("Weather", index, names) && index < all.size()) weather = all[index].weather;

    const auto minutes = static_cast<int>(std::lround(weather.hour * 60));
    ui.slider("Time", weather.hour, 0, 24, 0.5, fmt::format("{:02}:{:02}", minutes / 60, minutes % 60));
}

}  // namespace

Box sidePage(Ui& ui, const std::string& id, const std::string& title) {
    ui.barePage(id);
    ui.cover({{0, 0}, {Menu::kSideWidth, ui.size().y}});
    const Canvas screen = ui.canvas(), heading = screen.in(*ui.fonts().heading);
    screen.box({0, 0}, {Menu::kSideWidth, ui.size().y}, IM_COL32(13, 16, 21, 236));
    screen.box({0.7F, 1.35F}, {1, 2.85F}, ink::kAccent);
    heading.text({1.5F, 1.2F}, title);
    return {{1.5F, 3.7F}, {Menu::kSideWidth - 1.5F, ui.size().y - 3}};
}

void Menu::layOutSceneRows(Ui& ui, const PlayStatus& status) {
    std::vector<std::string> views(kViews.size());
    std::transform(kViews.begin(), kViews.end(), views.begin(), [](View view) { return capitalised(viewName(view)); });
    auto view = static_cast<std::size_t>(status.view);
    if (status.lesson && ui.button("Read the briefing")) orders_.door = Door::briefing;
    if (!status.exam && ui.choice("View", view, views)) orders_.view = kViews.at(view);
    if (!status.lesson) chooseWeather(ui, weather);
    if (status.seats > 1 && ui.button("Next machine", fmt::format("{} of {}", status.seat + 1, status.seats))) {
        orders_.seat = (status.seat + 1) % status.seats;
    }
    if (status.driver && status.demoCanWork) {
        const bool watching = status.driver == Driver::demo || status.driver == Driver::own;
        if (watching        ? ui.button("Take the levers")
            : status.lesson ? ui.button("Show me how", "then no pass")
                            : ui.button("Watch the demo operator"))
            orders_.toggleDemo = orders_.resume = true;
    }
}

void Menu::layOutPause(Ui& ui, const MenuNews& news) {
    if (news.status == nullptr) return;
    if (std::exchange(opened_, false)) ui.forgetFocus("pause");
    ui.column(sidePage(ui, "pause", "Paused"));
    if (ui.mainButton("Resume") || ui.back()) orders_.resume = true;
    ui.space(0.3F);
    layOutSceneRows(ui, *news.status);
    ui.space(0.3F);
    if (ui.button("Controls")) open(Page::controls);
    if (ui.button("Settings")) open(Page::settings);
    const PlayStatus& status = *news.status;
    if (!status.exam && ui.button("Look inside the model")) orders_.inspect = true;
    if (status.lesson && !status.exam && ui.button("Instructor's panel")) orders_.instructor = true;
    ui.space(0.3F);
    if (ui.button("Save the as-built surface")) open(Page::asBuilt);
    if (status.lesson && ui.button("End here")) open(Page::askEnd);
    if (ui.button("Restart")) open(Page::askRestart);
    if (ui.button("Main menu")) open(Page::askLeave);
    if (ui.button("Quit")) open(Page::askQuit);
    ui.hints({{"Enter", "A", "Choose"}, {news.resumeKey, "B", "Resume"}});

    if (news.status->armed == Action::restart) {
        ui.message(fmt::format("Press {} again to restart. {}", news.restartKey, whatIsKept(&status)), true);
    } else if (news.status->armed == Action::quit && !ui.input().byPad) {
        ui.message(fmt::format("Press {} again to quit. {}", news.quitKey, whatIsKept(&status)), true);
    }
}

void Menu::layOutQuestion(Ui& ui, const MenuNews& news) {
    const Page asked = page();
    const Question& question =
        *std::find_if(kQuestions.begin(), kQuestions.end(), [&](const Question& own) { return own.page == asked; });
    // The safe answer has the focus, so that a doubled press does no harm.
    if (std::exchange(opened_, false)) ui.forgetFocus("question");
    ui.column(sidePage(ui, "question", question.title));
    ui.paragraph(whatIsKept(news.status), ink::kText);
    ui.space(0.5F);
    const bool no = ui.mainButton("No, go back");
    const bool yes = ui.button(question.yes);
    ui.hints({{"Enter", "A", "Choose"}, {"Esc", "B", "Back"}});
    if (no || yes || ui.back()) close();
    if (!yes) return;
    orders_.endAttempt = asked == Page::askEnd;
    orders_.restart = asked == Page::askRestart;
    orders_.quit = asked == Page::askQuit;
    if (asked == Page::askLeave) goHome();
}

}  // namespace berm
