#include "app/scenario/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/files/data_folder.hpp"
#include "app/files/sources.hpp"
#include "app/files/wording.hpp"
#include "app/scenario/continuum_reader.hpp"
#include "app/scenario/design_reader.hpp"
#include "app/scenario/equipment_reader.hpp"
#include "app/scenario/exercise_reader.hpp"
#include "app/scenario/grain_scenario.hpp"
#include "app/scenario/prop_reader.hpp"
#include "app/scenario/site_photo.hpp"
#include "app/scenario/soil_file.hpp"
#include "app/scenario/terrain_reader.hpp"
#include "app/scenario/weather_reader.hpp"
#include "app/scenario/worksite_reader.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostRigs = 16, kMostMachines = 16, kMostBeds = 16, kMostBlocks = 64;

SoilLibrary ownSoils(const JsonValue& top) {
    const auto soils = top.find("soils");
    if (!soils) return {};
    return soils->isText() ? readSoilFile(JsonValue::read(soils->existingFile())) : readSoils(*soils);
}

Vec3 readGravity(const JsonValue& value, bool mayTilt) {
    const Vec3 gravity = value.vec3({-100, 100, "m/s^2"});
    if (gravity.x != 0 || gravity.y != 0) {
        if (!mayTilt) value.fail("is tilted, which the real-time model cannot take; give [0, 0, -g], or --engine dem");
        if (gravity.z > -0.1) value.mustBe("[x, y, -g], with g from 0.1 to 100 m/s^2");
    }
    if (gravity.z > -0.1) value.mustBe("[0, 0, -g], with g from 0.1 to 100 m/s^2");
    return gravity;
}

SampleWindow readOutput(const JsonValue& top, const Model& model) {
    if (const auto output = top.find("output")) {
        output->allowKeys({"window"});
        if (const auto window = output->find("window")) return readWindow(*window, model);
    }
    return {.columns = model.site->columns, .rows = model.site->rows};
}

Scenario readWhole(const JsonValue& top, bool mayTilt) {
    const SourceWatch watch(top.file(), top.fileText());
    requireFormat(top, 1);
    if (const auto start = top.find("start"); start && !start->isText() && !top.find("machines") && !top.find("rigs")) {
        start->fail(
            "shows that this is a site for the menu, which has no machine or soil and cannot be run by itself. Put it "
            "in sites/ in the folder of settings, and choose it in the menu");
    }
    top.allowKeys({"format", "name", "duration", "soils", "terrain", "rigs", "machines", "beds", "blocks", "props",
                   "gravity", "particle_budget", "output", "weather", "design", "worksite", "exercise", "continuum"});
    readContinuum(top);  // so that every engine refuses the same files
    const auto model = std::make_shared<Model>();
    Scenario scenario{.file = top.file(), .model = model};

    model->name = top.textOr("name", top.file().stem().string());
    if (const auto duration = top.find("duration")) scenario.duration = duration->number({0, kLongestDuration, "s"});
    if (const auto gravity = top.find("gravity")) model->gravity = readGravity(*gravity, mayTilt);
    model->particleBudget = top.integerOr("particle_budget", 50, 200'000, model->particleBudget);
    const StartingGround ground = readTerrain(top["terrain"], *model, scenario);
    readStrata(top["terrain"], ownSoils(top), *model, scenario);
    for (const JsonValue& rig : top.itemsOrNone("rigs", kMostRigs)) model->rigs.push_back(readRig(rig, *model));
    for (const JsonValue& machine : top.itemsOrNone("machines", kMostMachines)) {
        model->machines.push_back(readPlacedMachine(machine, *model));
        scenario.scripts.push_back(readScript(machine, *model->machines.back().model));
        if (const double past = overhang(model->machines.back(), *model->site); past > 0) {
            scenario.notes.push_back(machine.describe(
                fmt::format("starts {:.2f} m into the wall at the terrain's rim, which will push it back", past)));
        }
        for (std::size_t other = 0; other + 1 < model->machines.size(); ++other) {
            if (!startInEachOther(model->machines[other], model->machines.back())) continue;
            scenario.notes.push_back(
                machine.describe(fmt::format("starts inside machines[{}], and they may stay locked together", other)));
        }
    }
    for (const JsonValue& bed : top.itemsOrNone("beds", kMostBeds)) model->beds.push_back(readBed(bed, *model));
    for (const JsonValue& block : top.itemsOrNone("blocks", kMostBlocks))
        model->blocks.push_back(readBlock(block, *model));
    for (const JsonValue& prop : top.itemsOrNone("props", kMostProps)) readProps(prop, *model);
    if (const auto design = top.find("design"))
        model->worksite.design = readDesign(*design, *model, ground.landform.get(), scenario.notes);
    if (const auto worksite = top.find("worksite")) readWorksite(*worksite, *model);
    if (const auto exercise = top.find("exercise"))
        scenario.exercise = std::make_shared<const Exercise>(readExercise(*exercise, *model));
    scenario.window = readOutput(top, *model);
    if (const auto weather = top.find("weather")) scenario.weather = readWeather(*weather);
    if (const auto photo = top["terrain"].find("photo"))
        ground.site->photo = readSitePhoto(*photo, ground.landform.get(), *model, scenario.notes);
    scenario.sources = watch.sources();
    scenario.sources->check();
    return scenario;
}

}  // namespace

Scenario readScenario(const JsonValue& top) {
    return readWhole(top, false);
}

Scenario readTiltedScenario(const JsonValue& top) {
    return readWhole(top, true);
}

std::filesystem::path findScenario(const std::string& nameOrPath) {
    // A folder of results may well be called "demo", and must not hide the scenario.
    std::error_code error;
    const bool isFile = std::filesystem::exists(nameOrPath, error) && !std::filesystem::is_directory(nameOrPath, error);
    if (isFile || nameOrPath.find_first_of("./\\") != std::string::npos) return nameOrPath;

    std::vector<std::string> shipped;
    for (const char* folder : {"scenarios", "scenarios/exercises"}) {
        for (const std::string& name : shippedNames(folder)) {
            if (name == nameOrPath) return dataFolder() / folder / (name + ".json");
            shipped.push_back(name);
        }
    }
    throw InputError(fmt::format("{} is neither a file nor a shipped scenario; {}", inQuotes(nameOrPath),
                                 suggest(nameOrPath, {shipped.begin(), shipped.end()})));
}

Scenario loadScenario(const std::string& nameOrPath) {
    return readScenario(JsonValue::read(findScenario(nameOrPath)));
}

}  // namespace berm
