#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/files/data_folder.hpp"
#include "app/files/output_file.hpp"
#include "app/files/std_error.hpp"
#include "app/files/wording.hpp"
#include "app/menu/site_file.hpp"
#include "app/recording/recording.hpp"
#include "app/scenario/grain_scenario.hpp"
#include "app/scenario/machine_file.hpp"
#include "app/scenario/soil_file.hpp"
#include "app/sheet/range_drawing.hpp"
#include "app/sheet/sheet.hpp"
#include "app/training/exercise.hpp"
#include "app/wizard/profile_file.hpp"

namespace berm {
namespace {

bool hasAny(const JsonValue& top, std::initializer_list<std::string_view> keys) {
    return std::any_of(keys.begin(), keys.end(), [&](std::string_view key) { return top.find(key).has_value(); });
}

std::string counted(std::size_t count, std::string_view thing) {
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

// "topsoil (0.3 m) over dry-sand (1 m) over clay".
std::string describeSoils(const Model& model) {
    std::string text;
    for (const SoilLayer& layer : model.layers)
        text += fmt::format("{} ({:g} m) over ", layer.soil.name, layer.thickness);
    return text + model.soil.name;
}

std::string describeContents(const Model& model) {
    std::string text = counted(model.rigs.size(), "rig") + ", " + counted(model.machines.size(), "machine");
    if (!model.beds.empty()) text += ", " + counted(model.beds.size(), "bed");
    if (!model.blocks.empty()) text += ", " + counted(model.blocks.size(), "block");
    if (!model.props.empty()) text += ", " + counted(model.props.size(), "prop");
    return text;
}

// The file is valid whatever that engine makes of it.
std::string withGrains(const JsonValue& top, bool continuum) {
    const char* engine = continuum ? "sph" : "dem";
    try {
        return fmt::format("with --engine {}, {}", engine,
                           describeGrains(*readGrainScenario(top, false, {continuum}).model));
    } catch (const InputError& refusal) {
        return fmt::format("--engine {} would refuse it: {}", engine, refusal.what());
    }
}

std::string checkScenario(const JsonValue& top) {
    Scenario scenario = readTiltedScenario(top);
    if (Vec2(scenario.model->gravity) != Vec2(0))
        scenario.notes.push_back(top["gravity"].describe("is tilted, so this runs only with --engine dem or sph"));
    if (scenario.model->grain > 0) scenario.notes.push_back(withGrains(top, false));
    if (scenario.model->grain > 0 || top.find("continuum")) scenario.notes.push_back(withGrains(top, true));
    for (const std::string& note : scenario.notes) printAside("note: " + note);
    const Model& model = *scenario.model;
    const Vec2 extent = model.site->extent();
    if (scenario.exercise) {
        return fmt::format(
            "exercise: {} for the {}, on {:g} x {:g} m of {}", counted(scenario.exercise->steps.size(), "step"),
            model.machines[scenario.exercise->machine].model->name, extent.x, extent.y, describeSoils(model));
    }
    return fmt::format("scenario: {:g} x {:g} m of {}, {}, {}", extent.x, extent.y, describeSoils(model),
                       describeContents(model),
                       scenario.duration ? fmt::format("{:g} s", *scenario.duration) : "no duration");
}

enum class Kind { scenario, machine, soils, site, profile, batch };

// A file is known by its keys. One with none that tell is taken for a scenario, the likeliest to be written by hand.
Kind kindOf(const JsonValue& top) {
    if (isControlProfile(top)) return Kind::profile;
    if (top.find("jobs") || (top.find("job") && !top.find("terrain"))) return Kind::batch;
    if (top.find("terrain") && hasAny(top, {"start", "starts"})) return Kind::site;
    if (hasAny(top, {"terrain", "rigs", "machines", "beds", "blocks", "props", "duration", "output", "exercise"}))
        return Kind::scenario;
    if (hasAny(top, {"tool", "levers", "bodies"})) return Kind::machine;
    return top.find("soils") && top.members().size() <= 2 ? Kind::soils : Kind::scenario;
}

// A shipped machine's name comes before a shipped scenario's, and a file before both.
std::filesystem::path findFile(const std::string& name) {
    std::error_code error;
    if (std::filesystem::is_regular_file(name, error) || name.find_first_of("./\\") != std::string::npos) return name;
    const std::vector<std::string> machines = shippedNames("assets/machines");
    if (std::find(machines.begin(), machines.end(), name) != machines.end())
        return dataFolder() / "assets/machines" / (name + ".json");
    std::vector<std::string> names = shippedNames("scenarios");
    for (const std::string& exercise : shippedNames("scenarios/exercises")) names.push_back(exercise);
    if (std::find(names.begin(), names.end(), name) != names.end() ||
        (std::filesystem::exists(name, error) && !std::filesystem::is_directory(name, error)))
        return findScenario(name);
    names.insert(names.end(), machines.begin(), machines.end());
    throw InputError(fmt::format("{} is neither a file nor a shipped scenario or machine; {}", inQuotes(name),
                                 suggest(name, {names.begin(), names.end()})));
}

void checkMachine(const std::filesystem::path& file, const CheckOptions& options) {
    const std::shared_ptr<const MachineModel> model = readMachineFile(file);
    if (!options.range.empty()) {
        OutputFile drawing(options.range);
        drawing.write(drawWorkingRange(*model));
        drawing.close();
        drawing.publish();
    }
    const std::vector<SheetSection> sheet = makeSheet(*model);
    if (!options.json) return fmt::print("{} is a valid machine: {}\n{}", options.file, model->name, sheetText(sheet));
    nlohmann::ordered_json document{{"kind", "machine"}, {"name", model->name}};
    for (const SheetSection& section : sheet) {
        for (const Figure& figure : section.figures) document["sheet"][figure.key] = figure.value;
    }
    fmt::print("{}\n", document.dump(2));
}

// Returns the kind's name for scripts, and what to call the file.
std::pair<std::string, std::string> checkOther(const JsonValue& top, Kind kind) {
    switch (kind) {
        case Kind::soils:
            return {"soils", "soil file: " + counted(readSoilFile(top).size(), "soil")};
        case Kind::site:
            checkSiteFile(top);
            return {"site", "site for the menu"};
        case Kind::profile:
            readControlProfile(top);
            return {"profile", "profile of controls"};
        case Kind::batch:
            return {"batch", "batch file: " + counted(checkBatchFile(top.file()), "job")};
        default:
            return {"scenario", checkScenario(top)};
    }
}

}  // namespace

int checkCommand(const CheckOptions& options) {
    const std::filesystem::path file = findFile(options.file);
    if (isRecording(file)) {
        fmt::print("{}", describeRecording(*Recording::open(file), options.json));
        return 0;
    }
    const JsonValue top = JsonValue::read(file);
    const Kind kind = kindOf(top);
    if (kind == Kind::machine) {
        checkMachine(top.file(), options);
        return 0;
    }
    if (!options.range.empty())
        throw InputError(options.file + ": --range draws a machine, and this is no machine file");
    const auto [name, text] = checkOther(top, kind);
    if (options.json) {
        fmt::print("{{\"kind\": \"{}\"}}\n", name);
    } else {
        fmt::print("{} is a valid {}\n", options.file, text);
    }
    return 0;
}

}  // namespace berm
