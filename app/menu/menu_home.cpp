// The main menu, and the pages of pictures that open from it.
#include <algorithm>
#include <array>

#include "app/menu/menu.hpp"

namespace berm {
namespace {

constexpr float kButtonsWidth = 15.5F, kLeastTileWidth = 11;
constexpr double kSecondEscape = 5;  // how long the main menu waits for it, s

struct Picker {
    Page page;
    const char *caption, *title;
    std::vector<MenuEntry> Catalogue::*entries;
    std::string Choice::*chosen;
};

constexpr std::array<Picker, 4> kPickers{{
    {Page::machines, "MACHINE", "Choose a machine", &Catalogue::machines, &Choice::machine},
    {Page::sites, "SITE", "Choose a site", &Catalogue::sites, &Choice::site},
    {Page::soils, "SOIL", "Choose a soil", &Catalogue::soils, &Choice::soil},
    {Page::weathers, "WEATHER", "Choose the weather", &Catalogue::weathers, &Choice::weather},
}};

PictureTile tileFor(const MenuEntry& entry) {
    PictureTile tile{.title = entry.title, .detail = entry.detail, .picture = entry.picture};
    if (entry.soil) {
        const glm::vec3 colour = colourOf(*entry.soil) * 1.25;
        tile.tint = ImGui::ColorConvertFloat4ToU32({colour.r, colour.g, colour.b, 1});
    }
    if (entry.id.starts_with("own/")) tile.caption = "YOUR OWN";
    return tile;
}

// Returns the entry that was pressed, or null.
const MenuEntry* layOutTiles(Ui& ui, const Box& room, const std::vector<MenuEntry>& entries, const MenuEntry* chosen) {
    std::vector<PictureTile> tiles;
    for (const MenuEntry& entry : entries) {
        tiles.push_back(tileFor(entry));
        tiles.back().chosen = &entry == chosen;
    }
    // The fewest across, and so the largest, that need no scrolling.
    const auto fits = [&](int across) {
        const int rows = (static_cast<int>(tiles.size()) + across - 1) / across;
        return (Ui::tileHeight(room.width(), across, true) + Ui::kTileGap) * static_cast<float>(rows) <=
               room.height() + Ui::kTileGap;
    };
    int across = 3;
    while (across < static_cast<int>(room.width() / kLeastTileWidth) && !fits(across)) ++across;

    ui.column(room);
    const std::optional<std::size_t> pressed = ui.tiles(tiles, across);
    ui.hints({{"Enter", "A", "Choose"}, {"Esc", "B", "Back"}});
    return pressed ? &entries[*pressed] : nullptr;
}

void shadeBehindHome(const Ui& ui) {
    constexpr ImU32 kDark = IM_COL32(13, 16, 21, 228), kHalf = IM_COL32(13, 16, 21, 170),
                    kClear = IM_COL32(13, 16, 21, 0);
    const ImVec2 size = ui.size();
    const float edge = Ui::kMargin + kButtonsWidth;
    ui.canvas().fade({{0, 0}, {edge, size.y}}, kDark, kHalf, false);
    ui.canvas().fade({{edge, 0}, {edge + 9, size.y}}, kHalf, kClear, false);
    ui.canvas().fade({{0, size.y - 13}, size}, kClear, kDark, true);
}

}  // namespace

float drawWordmark(const Ui& ui, ImVec2 at) {
    const Canvas screen = ui.canvas().movedBy(at), large = screen.in(*ui.fonts().wordmark);
    const float width = large.text({-0.3F, 0}, "BERM");
    // A berm in section: level ground, then a low bank.
    const float end = width - 0.6F, ground = 4.55F;
    screen.box({0, ground - 0.3F}, {end, ground}, ink::kAccent);
    screen.polygon(
        std::array<ImVec2, 4>{
            {{end - 0.3F, ground}, {end + 1.15F, ground - 1.5F}, {end + 1.95F, ground - 1.5F}, {end + 3.4F, ground}}},
        ink::kAccent);
    screen.text({0, ground + 0.45F}, "Earthmoving simulator", ink::kDim);
    return ground + 1.45F;
}

void Menu::layOutHome(Ui& ui, const MenuNews& news) {
    if (std::exchange(opened_, false)) ui.forgetFocus("home");
    ui.barePage("home");
    shadeBehindHome(ui);
    const ImVec2 size = ui.size();
    const float top = std::clamp(size.y - 35.8F, 0.8F, 2.6F), floor = size.y - 3.2F;
    const float belowName = top + drawWordmark(ui, {Ui::kMargin, top}) + 1;

    constexpr float kButtonsHeight = 2.6F + 9 * (Ui::kRow + Ui::kRowGap) + 0.5F;
    ui.column({{Ui::kMargin, std::max(belowName, floor - kButtonsHeight)}, {Ui::kMargin + kButtonsWidth, floor}});
    if (ui.mainButton("Start") || ui.take(Nav::start)) play([&] { return catalogue().outing(preferences.choice); });
    ui.space(0.5F);
    if (ui.button("Training")) orders_.door = Door::training;
    if (ui.button("Scenarios")) open(Page::scenarios);
    if (ui.button("Your own site")) orders_.door = Door::importer;
    if (ui.button("Watch the demo")) startAttract();
    if (ui.button("Records")) orders_.door = Door::records;
    if (ui.button("Exercise editor")) orders_.door = Door::editor;
    if (ui.button("Controls")) open(Page::controls);
    if (ui.button("Settings")) open(Page::settings);
    if (ui.button("Quit")) orders_.quit = true;
    if (ui.back()) {
        if (!news.escape) ui.focusHere();
        if (news.escape && quitArmed_ > 0) orders_.quit = true;
        if (news.escape) quitArmed_ = kSecondEscape;
    } else if (ui.input().nav != Nav::none || page() != Page::home) {
        quitArmed_ = 0;
    }
    layOutChoices(ui, Ui::kMargin + kButtonsWidth + 1.6F);
    ui.hints(
        {{"Arrows", "D-pad", "Move"}, {"Enter", "A", "Choose"}, {"", "Start", "Start"}, {"F11", "", "Full screen"}});
    if (quitArmed_ > 0) ui.message("Press Esc again to quit.");
}

// What has been chosen, along the bottom.
void Menu::layOutChoices(Ui& ui, float left) {
    std::vector<PictureTile> tiles;
    for (const Picker& picker : kPickers) {
        tiles.push_back(tileFor(entryFor(catalogue().*picker.entries, preferences.choice.*picker.chosen)));
        tiles.back().caption = picker.caption;
        tiles.back().detail.clear();
    }
    const ImVec2 size = ui.size();
    const float right = std::min(size.x - Ui::kMargin, left + 52), floor = size.y - 3.2F;
    ui.column({{left, floor - Ui::tileHeight(right - left, 4, false)}, {right, floor}});
    if (const auto pressed = ui.tiles(tiles, 4)) open(kPickers.at(*pressed).page);
}

void Menu::layOutPicker(Ui& ui) {
    const Picker& picker =
        *std::find_if(kPickers.begin(), kPickers.end(), [&](const Picker& p) { return p.page == page(); });
    if (std::exchange(opened_, false)) ui.forgetFocus(picker.caption);
    const std::vector<MenuEntry>& entries = catalogue().*picker.entries;
    const MenuEntry& chosen = entryFor(entries, preferences.choice.*picker.chosen);
    const MenuEntry* pressed = layOutTiles(ui, ui.page(picker.caption, picker.title), entries, &chosen);
    if (ui.back() || pressed == &chosen) return close();
    if (pressed == nullptr) return;

    Choice choice = preferences.choice;
    choice.*picker.chosen = pressed->id;
    if (page() != Page::weathers && !showChoice(choice)) return;
    preferences.choice = choice;
    weather = weatherFor(choice);
    close();
}

void Menu::layOutScenarios(Ui& ui) {
    const Box room = ui.page("scenarios", "Scenarios");
    if (const MenuEntry* pressed = layOutTiles(ui, room, catalogue().scenarios, nullptr)) {
        play([&] {
            Outing outing = Catalogue::outing(*pressed);
            if (outing.scenario.weather == Weather()) outing.scenario.weather = weatherFor(preferences.choice);
            return outing;
        });
    }
    if (ui.back()) close();
}

}  // namespace berm
