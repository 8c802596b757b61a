#include "app/menu/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "app/files/data_folder.hpp"
#include "app/files/json_files.hpp"
#include "app/files/wording.hpp"
#include "app/menu/site_file.hpp"
#include "app/scenario/machine_file.hpp"
#include "app/scenario/soil_file.hpp"
#include "app/scenario/weather_reader.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOwn = "own/";
constexpr std::size_t kMostListed = 1000;

// "pit-run" makes "Pit run".
std::string asTitle(std::string name) {
    std::replace(name.begin(), name.end(), '-', ' ');
    return capitalised(name);
}

fs::path shippedPicture(std::string_view kind, std::string_view name) {
    return dataFolder() / "assets/pictures" / fmt::format("{}-{}.jpg", kind, name);
}

fs::path pictureBeside(const fs::path& folder, const std::string& name) {
    std::error_code error;
    const fs::path png = folder / (name + ".png");
    return fs::exists(png, error) ? png : folder / (name + ".jpg");
}

void describeMachine(MenuEntry& entry) {
    entry.machine = readMachineFile(entry.file);
    const MachineModel& machine = *entry.machine;
    constexpr std::array<const char*, 4> kWork{"Digs and lifts", "Loads and carries", "Pushes and grades",
                                               "Hauls and tips"};
    entry.title = machine.name;
    entry.detail = fmt::format("{}, on {}", kWork.at(static_cast<std::size_t>(tradeOf(machine))),
                               machine.tyres.empty() ? "tracks" : "tyres");
}

void describeSite(MenuEntry& entry) {
    const JsonValue top = JsonValue::read(entry.file);
    checkSiteKeys(top);
    entry.title = top.textOr("name", entry.title);
    entry.detail = top.textOr("about", "");
}

void describeScenario(MenuEntry& entry) {
    const JsonValue top = JsonValue::read(entry.file);
    requireFormat(top, 1);
    entry.title = top.textOr("name", entry.title);
    const std::vector<JsonValue> machines = top.itemsOrNone("machines", kMostListed);
    if (machines.size() > 2) {
        entry.detail = fmt::format("{} machines", machines.size());
        return;
    }
    for (const JsonValue& machine : machines) {
        entry.detail += (entry.detail.empty() ? "" : " and ") + fs::path(machine["model"].text()).stem().string();
    }
    entry.detail = machines.empty() ? "To watch" : asTitle(entry.detail);
}

MenuEntry soilEntry(const Soil& soil, std::string id, fs::path picture) {
    // How high an upright wall of it stands, by Rankine: 4 c tan(45 deg + phi / 2) / (rho g).
    const double wall = 4 * soil.cohesion * std::tan(kPi / 4 + soil.frictionAngle / 2) / (soil.density * kGravity);
    const char* habit = wall < 0.2 ? "runs freely" : wall < 2.5 ? "crumbles" : "holds together";
    return {.id = std::move(id),
            .title = asTitle(soil.name),
            .detail = fmt::format("{:.1f} t/m\u00B3, {}", soil.density / 1000, habit),
            .picture = std::move(picture),
            .soil = soil};
}

MenuEntry weatherEntry(const NamedWeather& named) {
    const auto minutes = static_cast<int>(std::lround(named.weather.hour * 60));
    return {.id = std::string(named.name),
            .title = asTitle(std::string(named.name)),
            .detail = fmt::format("{:02}:{:02}, {:.0f} % cloud", minutes / 60, minutes % 60, 100 * named.weather.cloud),
            .picture = shippedPicture("weather", named.name)};
}

// By a list of ids, or an object of titles by id.
void arrange(std::vector<MenuEntry>& entries, const JsonValue& order) {
    auto next = entries.begin();
    for (const JsonValue& item : order.isList() ? order.items(0, kMostListed) : order.members()) {
        const std::string& id = order.isList() ? item.text() : item.key();
        const auto found = std::find_if(next, entries.end(), [&](const MenuEntry& entry) { return entry.id == id; });
        if (found == entries.end()) continue;
        if (!order.isList()) found->title = item.text();
        std::rotate(next++, found, found + 1);
    }
}

Act readAct(const JsonValue& value) {
    value.allowKeys({"scenario", "machine", "site", "soil", "weather", "cuts"});
    Act act{
        value.textOr("scenario", ""),
        {value.textOr("machine", ""), value.textOr("site", ""), value.textOr("soil", ""), value.textOr("weather", "")}};
    std::vector<std::string_view> views(kViews.size());
    std::transform(kViews.begin(), kViews.end(), views.begin(), viewName);
    for (const JsonValue& cut : value["cuts"].items(1, kMostListed)) {
        cut.allowKeys({"view", "seconds", "caption"});
        act.cuts.push_back(
            {kViews.at(cut["view"].choice(views)), cut["seconds"].number({1, 3600, "s"}), cut["caption"].text()});
    }
    return act;
}

class Lister {
public:
    Lister(fs::path userFolder, std::vector<std::string>& notes) : userFolder_(std::move(userFolder)), notes_(notes) {}

    std::vector<MenuEntry> list(const std::string& kind, const fs::path& shipped, void (*describe)(MenuEntry&)) const {
        std::vector<MenuEntry> entries;
        const auto add = [&](const fs::path& file, bool own) {
            const std::string name = file.stem().string();
            MenuEntry entry{.id = own ? std::string(kOwn) + name : name,
                            .title = asTitle(name),
                            .file = file,
                            .picture = own ? pictureBeside(file.parent_path(), name) : shippedPicture(kind, name)};
            describe(entry);
            entries.push_back(std::move(entry));
        };
        for (const fs::path& file : jsonFilesIn(dataFolder() / shipped)) orNote([&] { add(file, false); });
        if (entries.empty())
            throw std::runtime_error((dataFolder() / shipped).string() + " has no " + kind + " to offer");
        for (const fs::path& file : ownFiles(kind + "s")) orNote([&] { add(file, true); });
        return entries;
    }

    std::vector<MenuEntry> soils(const JsonValue& order) const {
        std::vector<MenuEntry> entries;
        for (const auto& [name, soil] : shippedSoils()) {
            // Those with no friction are for tests, and bear no machine.
            if (soil.frictionAngle > 0) entries.push_back(soilEntry(soil, name, shippedPicture("soil", name)));
        }
        const auto firstShipped = static_cast<std::ptrdiff_t>(std::min(order.members().size(), entries.size()));
        arrange(entries, order);
        std::vector<MenuEntry> own;
        for (const fs::path& file : ownFiles("soils")) {
            orNote([&] {
                for (const auto& [name, soil] : readSoilFile(JsonValue::read(file))) {
                    own.push_back(soilEntry(soil, std::string(kOwn) + name, pictureBeside(file.parent_path(), name)));
                    own.back().file = file;
                }
            });
        }
        entries.insert(entries.begin() + firstShipped, own.begin(), own.end());
        return entries;
    }

private:
    std::vector<fs::path> ownFiles(const std::string& folder) const {
        return userFolder_.empty() ? std::vector<fs::path>() : jsonFilesIn(userFolder_ / folder);
    }

    void orNote(const std::function<void()>& read) const {
        try {
            read();
        } catch (const InputError& error) {
            notes_.push_back(fmt::format("Left out of the menu: {}", error.what()));
        }
    }

    fs::path userFolder_;
    std::vector<std::string>& notes_;
};

}  // namespace

Catalogue::Catalogue(const fs::path& userFolder) {
    const JsonValue top = JsonValue::read(dataFolder() / "assets/menu.json");
    requireFormat(top, 1);
    top.allowKeys({"format", "machines", "sites", "soils", "scenarios", "attract"});
    const Lister lister(userFolder, notes);
    machines = lister.list("machine", "assets/machines", describeMachine);
    sites = lister.list("site", "assets/sites", describeSite);
    scenarios = lister.list("scenario", "scenarios", describeScenario);
    soils = lister.soils(top["soils"]);
    arrange(machines, top["machines"]);
    arrange(sites, top["sites"]);
    arrange(scenarios, top["scenarios"]);
    for (const NamedWeather& named : namedWeathers()) weathers.push_back(weatherEntry(named));
    for (const JsonValue& act : top["attract"].items(1, kMostListed)) acts.push_back(readAct(act));
}

std::vector<fs::path> Catalogue::pictures() const {
    std::vector<fs::path> files;
    for (const std::vector<MenuEntry>* entries : {&machines, &sites, &soils, &weathers, &scenarios}) {
        for (const MenuEntry& entry : *entries) files.push_back(entry.picture);
    }
    return files;
}

Outing Catalogue::outing(const Choice& choice) const {
    Outing made = putOnSite(JsonValue::read(entryFor(sites, choice.site).file),
                            entryFor(machines, choice.machine).machine, entryFor(soils, choice.soil).soil.value());
    made.scenario.weather = weatherFor(choice);
    return made;
}

Outing Catalogue::outing(const MenuEntry& scenario) {
    return {.scenario = readScenario(JsonValue::read(scenario.file))};
}

Outing Catalogue::outing(const Act& act) const {
    Outing made = demonstrated(act.scenario.empty() ? outing(act.choice) : outing(entryFor(scenarios, act.scenario)));
    made.scenario.weather = weatherFor(act.choice);
    made.view = act.cuts.front().view;
    return made;
}

const MenuEntry& entryFor(const std::vector<MenuEntry>& entries, const std::string& id) {
    const auto found =
        std::find_if(entries.begin(), entries.end(), [&](const MenuEntry& entry) { return entry.id == id; });
    return found == entries.end() ? entries.front() : *found;
}

Weather weatherFor(const Choice& choice) {
    return findWeather(choice.weather).value_or(Weather());
}

}  // namespace berm
