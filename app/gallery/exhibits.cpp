#include "app/gallery/exhibits.hpp"

#include <algorithm>
#include <cctype>

#include "app/play/page_pictures.hpp"
#include "app/scenario/soil_file.hpp"
#include "app/scenario/weather_reader.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostItems = 1000;
constexpr Range kSeconds{0, 600, "s"};

template <class List, class Name>
std::vector<std::string_view> namesOf(const List& list, const Name& name) {
    std::vector<std::string_view> names(list.size());
    std::transform(list.begin(), list.end(), names.begin(), name);
    return names;
}

std::string readName(const JsonValue& value) {
    const std::string& name = value.text();
    const auto plain = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '-'; };
    if (name.empty() || !std::all_of(name.begin(), name.end(), plain)) value.mustBe("letters, digits and hyphens");
    return name;
}

Shot readShot(const JsonValue& value) {
    Shot shot{.screens = value.booleanOr("three_screens", false) ? 3 : 1};
    if (const auto view = value.find("view")) shot.view = kViews.at(view->choice(namesOf(kViews, viewName)));
    if (const auto seat = value.find("seat")) shot.adjustment.seat = seat->integer(0, kMostItems);
    if (const auto look = value.find("look_deg")) {
        const Vec2 turn = look->vec2({-360, 360, "degrees"});
        shot.adjustment.yaw = radians(turn.x);
        shot.adjustment.pitch = radians(turn.y);
    }
    shot.adjustment.zoom = value.numberOr("zoom", {0.1, 10}, 1);
    if (const auto travel = value.find("travel")) {
        const Vec3 moved = travel->vec3({-1000, 1000, "m"});
        shot.adjustment.travel = {moved.x, moved.y, moved.z};
    }
    if (const auto weather = value.find("weather")) shot.weather = readWeather(*weather);
    if (const auto overlays = value.find("overlays")) {
        shot.overlays = Overlays::bare();
        const auto names = namesOf(kOverlays, [](const OverlayName& entry) { return entry.name; });
        for (const JsonValue& name : overlays->items(0, kOverlays.size()))
            shot.overlays.set(kOverlays.at(name.choice(names)).overlay);
    }
    return shot;
}

Exhibit readExhibit(const JsonValue& value, const std::string& section) {
    value.allowKeys({"name",      "caption",  "each",          "scenario", "soil", "t",
                     "seconds",   "view",     "seat",          "look_deg", "zoom", "travel",
                     "weather",   "overlays", "three_screens", "quality",  "page", "controls",
                     "inspector", "click",    "instructor",    "editor",   "tile", "guidance"});
    Exhibit exhibit{.name = readName(value["name"]),
                    .section = section,
                    .caption = value["caption"].text(),
                    .scenario = value.textOr("scenario", "demo"),
                    .soil = value.textOr("soil", ""),
                    .time = value.numberOr("t", kSeconds, 0),
                    .shot = readShot(value),
                    .seconds = value.numberOr("seconds", kSeconds, 0)};
    if (exhibit.scenario.ends_with(".json")) exhibit.scenario = value["scenario"].existingFile().string();
    if (!exhibit.soil.empty() && !shippedSoils().contains(exhibit.soil)) value["soil"].mustBe("a shipped soil");
    if (const auto quality = value.find("quality")) {
        exhibit.quality = static_cast<Quality>(quality->choice({kQualityNames.begin(), kQualityNames.end()}));
    }
    if (const auto page = value.find("page"))
        exhibit.page = kPageNames.at(page->choice({kPageNames.begin(), kPageNames.end()}));
    if (const auto page = value.find("controls"))
        exhibit.controlsPage = page->choice({"main", "wizard", "trial", "response"});
    if (const auto tab = value.find("inspector")) exhibit.inspectorTab = tab->choice({"picked", "soil", "section"});
    exhibit.instructor = value.booleanOr("instructor", false);
    exhibit.editor = value.booleanOr("editor", false);
    exhibit.guidance = value.booleanOr("guidance", false);
    exhibit.tile = value.booleanOr("tile", false);
    if (const auto click = value.find("click")) exhibit.click = click->vec2({0, 1});
    return exhibit;
}

void addExhibits(const JsonValue& value, const std::string& section, std::vector<Exhibit>& exhibits) {
    const Exhibit pattern = readExhibit(value, section);
    const auto add = [&](std::string_view variety) -> Exhibit& {
        Exhibit exhibit = pattern;
        if (!variety.empty()) {
            exhibit.name.append("-").append(variety);
            exhibit.caption.append(variety);
        }
        if (std::any_of(exhibits.begin(), exhibits.end(),
                        [&](const Exhibit& other) { return other.name == exhibit.name; })) {
            value["name"].fail("is used twice");
        }
        return exhibits.emplace_back(std::move(exhibit));
    };
    const std::optional<JsonValue> each = value.find("each");
    if (!each) {
        add("");
    } else if (each->choice({"soil", "weather"}) == 0) {
        for (const auto& [name, soil] : shippedSoils()) add(name).soil = name;
    } else {
        for (const NamedWeather& named : namedWeathers()) add(named.name).shot.weather = named.weather;
    }
}

Montage readPlate(const JsonValue& value, const std::vector<Exhibit>& exhibits) {
    value.allowKeys({"name", "of", "across"});
    const auto names = namesOf(exhibits, [](const Exhibit& exhibit) { return std::string_view(exhibit.name); });
    Montage plate{.name = readName(value["name"]), .across = value.integerOr("across", 1, 8, 1)};
    for (const JsonValue& name : value["of"].items(1, 64)) {
        const Exhibit& exhibit = exhibits.at(name.choice(names));
        if (exhibit.seconds > 0) name.mustBe("a still picture");
        plate.exhibits.push_back(exhibit.name);
    }
    return plate;
}

}  // namespace

Exhibition readExhibition(const JsonValue& top) {
    requireFormat(top, 1);
    top.allowKeys({"format", "sections", "plates"});
    Exhibition exhibition;
    for (const JsonValue& section : top["sections"].members()) {
        for (const JsonValue& value : section.items(1, kMostItems))
            addExhibits(value, section.key(), exhibition.exhibits);
    }
    for (const JsonValue& value : top.itemsOrNone("plates", kMostItems))
        exhibition.plates.push_back(readPlate(value, exhibition.exhibits));
    return exhibition;
}

Scenario scenarioOf(const Exhibit& exhibit) {
    Scenario scenario = loadScenario(exhibit.scenario);
    if (exhibit.soil.empty()) return scenario;
    auto model = std::make_shared<Model>(*scenario.model);
    model->soil = shippedSoils().at(exhibit.soil);
    scenario.model = std::move(model);
    return scenario;
}

}  // namespace berm
