#include "app/menu/site_file.hpp"

#include <fmt/core.h>

#include <set>

#include "app/files/data_folder.hpp"
#include "app/scenario/equipment_reader.hpp"
#include "app/scenario/machine_file.hpp"
#include "app/scenario/prop_reader.hpp"
#include "app/scenario/soil_file.hpp"
#include "app/scenario/terrain_reader.hpp"
#include "physics/soil/earth.hpp"

namespace berm {
namespace {

const std::vector<std::string_view> kTrades{"excavator", "loader", "dozer", "truck"};

Vec2 readPlace(const JsonValue& value, const Model& model) {
    const Vec2 at = value.vec2({-1e8, 1e8, "m"}) - Vec2(model.origin), extent = model.site->extent();
    if (at.x < 0 || at.y < 0 || at.x > extent.x || at.y > extent.y) {
        value.mustBe("on the terrain, which covers " + describeBounds(model));
    }
    return at;
}

JsonValue startFor(const JsonValue& top, const MachineModel& machine) {
    const auto starts = top.find("starts");
    const auto own = starts ? starts->find(kTrades[static_cast<std::size_t>(tradeOf(machine))]) : std::nullopt;
    return own.value_or(top["start"]);
}

// With no machine in it yet.
PlacedMachine readStart(const JsonValue& start, const Model& model) {
    start.allowKeys({"at", "heading_deg", "job", "loaded_by"});
    PlacedMachine placed{.at = readPlace(start["at"], model),
                         .heading = radians(start.numberOr("heading_deg", {-36000, 36000, "degrees"}, 0))};
    if (const auto job = start.find("job")) {
        job->allowKeys({"from", "to"});
        placed.job = {readPlace((*job)["from"], model), readPlace((*job)["to"], model)};
    }
    return placed;
}

void place(const JsonValue& top, const std::shared_ptr<const MachineModel>& machine, Model& model,
           std::vector<std::string>& notes) {
    const JsonValue start = startFor(top, *machine);
    PlacedMachine placed = readStart(start, model);
    placed.model = machine;
    if (const double past = overhang(placed, *model.site); past > 0) {
        notes.push_back(start.describe(fmt::format(
            "puts the machine {:.2f} m into the wall at the terrain's rim, which will push it back", past)));
    }
    if (!model.machines.empty() && startInEachOther(model.machines[0], placed))
        notes.push_back(start.describe("puts one machine inside the other, and they may stay locked together"));
    model.machines.push_back(std::move(placed));
}

std::shared_ptr<const MachineModel> shippedMachine(const JsonValue& name) {
    const std::vector<std::string> names = shippedNames("assets/machines");
    return readMachineFile(dataFolder() / "assets/machines" /
                           (names[name.choice({names.begin(), names.end()})] + ".json"));
}

void layGround(const JsonValue& terrain, const Soil& soil, Model& model, Scenario& scenario) {
    readTerrain(terrain, model, scenario);
    readStrata(terrain, {}, model, scenario);
    model.soil = soil;
    std::set<std::string> kinds{soil.name};
    for (const SoilLayer& layer : model.layers) kinds.insert(layer.soil.name);
    if (std::ssize(kinds) > kMostSoils) {
        terrain["layers"].fail(
            fmt::format("may have {} different soils, to leave room for the chosen one", kMostSoils - 1));
    }
}

}  // namespace

Trade tradeOf(const MachineModel& machine) {
    if (machine.tools.empty()) return Trade::truck;
    if (machine.swingBody >= 0) return Trade::excavator;
    return machine.tyres.empty() ? Trade::dozer : Trade::loader;
}

void checkSiteKeys(const JsonValue& top) {
    requireFormat(top, 1);
    top.allowKeys({"format", "name", "about", "terrain", "start", "starts", "props"});
    if (const auto soil = top["terrain"].find("soil")) soil->fail("is chosen in the menu; leave it out of a site");
    if (const auto starts = top.find("starts")) starts->allowKeys(kTrades);
    top["start"].allowKeys({"at", "heading_deg", "job"});
}

void checkSiteFile(const JsonValue& top) {
    checkSiteKeys(top);
    Model model;
    Scenario scenario{.file = top.file()};
    for (const char* words : {"name", "about"}) top.textOr(words, "");
    Soil chosen = shippedSoils().begin()->second;
    chosen.name.clear();  // unlike any layer's
    layGround(top["terrain"], chosen, model, scenario);
    readStart(top["start"], model);
    if (const auto starts = top.find("starts")) {
        for (const JsonValue& start : starts->members()) {
            readStart(start, model);
            if (const auto mate = start.find("loaded_by")) shippedMachine(*mate);
        }
    }
    for (const JsonValue& prop : top.itemsOrNone("props", kMostProps)) readProps(prop, model);
}

Outing putOnSite(const JsonValue& top, const std::shared_ptr<const MachineModel>& machine, const Soil& soil) {
    checkSiteKeys(top);
    const auto model = std::make_shared<Model>();
    Outing outing{.scenario = {.file = top.file(), .model = model}};
    model->name = top.textOr("name", top.file().stem().string());
    layGround(top["terrain"], soil, *model, outing.scenario);

    place(top, machine, *model, outing.scenario.notes);
    if (const auto mate = startFor(top, *machine).find("loaded_by")) {
        place(top, shippedMachine(*mate), *model, outing.scenario.notes);
        outing = demonstrated(std::move(outing));
    }
    // An operator, or a truck's own driver, would otherwise have the levers.
    outing.scenario.scripts.resize(model->machines.size());
    outing.takeOver = hasOwnDriver(outing.scenario, 0) || outing.operatorKind;

    for (const JsonValue& prop : top.itemsOrNone("props", kMostProps)) readProps(prop, *model);
    outing.scenario.window = {.columns = model->site->columns, .rows = model->site->rows};
    return outing;
}

Outing demonstrated(Outing outing) {
    const Model& model = *outing.scenario.model;
    if (!model.machines.empty() && demoOperatorCanWork(model)) outing.operatorKind = OperatorKind::demo;
    outing.takeOver = false;
    return outing;
}

}  // namespace berm
