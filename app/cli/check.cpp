#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands.hpp"
#include "app/scenario/machine_file.hpp"
#include "app/scenario/soil_file.hpp"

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
    return text;
}

std::string checkScenario(const JsonValue& top) {
    const Scenario scenario = readScenario(top);
    for (const std::string& note : scenario.notes) fmt::print(stderr, "berm: note: {}\n", note);
    const Model& model = *scenario.model;
    const Vec2 extent = model.site->extent();
    return fmt::format("scenario: {:g} x {:g} m of {}, {}, {}", extent.x, extent.y, describeSoils(model),
                       describeContents(model),
                       scenario.duration ? fmt::format("{:g} s", *scenario.duration) : "no duration");
}

// A file is known by its keys. One with none that tell is taken for a scenario, the likeliest to be written by hand.
std::string check(const JsonValue& top) {
    if (hasAny(top, {"terrain", "rigs", "machines", "beds", "blocks", "duration", "output"})) return checkScenario(top);
    if (hasAny(top, {"tool", "levers", "bodies"})) return "machine: " + readMachineFile(top.file())->name;
    if (top.find("soils") && top.members().size() <= 2)
        return "soil file: " + counted(readSoilFile(top).size(), "soil");
    return checkScenario(top);
}

}  // namespace

int checkCommand(const CheckOptions& options) {
    fmt::print("{} is a valid {}\n", options.file, check(JsonValue::read(findScenario(options.file))));
    return 0;
}

}  // namespace berm
