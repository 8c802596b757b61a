#include "app/lab/earthmoving/kept_runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <nlohmann/json.hpp>

#include "app/files/input_error.hpp"
#include "app/files/output_file.hpp"
#include "app/files/text_file.hpp"
#include "physics/sph/settings.hpp"
#include "physics/world/grain_plan.hpp"

namespace berm::lab {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormat = 1;
constexpr std::size_t kMostMegabytes = 16;
constexpr int kMostBrackets = 100;  // the parser copies nested values by recursion
constexpr std::string_view kDamaged = "it is damaged, or is no run of `berm lab validate`";

constexpr std::array<std::pair<const char*, double Earthmoved::*>, 7> kFigures{{{"particles", &Earthmoved::particles},
                                                                                {"cpu_s", &Earthmoved::cpuTime},
                                                                                {"force", &Earthmoved::force},
                                                                                {"down_force", &Earthmoved::downForce},
                                                                                {"work", &Earthmoved::work},
                                                                                {"loosened", &Earthmoved::loosened},
                                                                                {"load", &Earthmoved::load}}};

struct Curve {
    const char* key;
    std::vector<double> Earthmoved::*values;
    double scale;  // they are kept as whole numbers
};
constexpr std::array<Curve, 3> kCurves{{{"resistance", &Earthmoved::resistance, 1},
                                        {"weight", &Earthmoved::weight, 1},
                                        {"change_mm", &Earthmoved::change, 1e3}}};

std::filesystem::path fileOf(const std::filesystem::path& folder, const EarthmovingTest& test, const Model& model) {
    std::string soil = model.soil.name;
    std::replace_if(
        soil.begin(), soil.end(), [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c < 128; }, '_');
    if (model.grains->continuum)
        return folder / fmt::format("{}-{}-sph-{:.4g}mm.json", test.name, soil, 1e3 * model.grains->diameter);
    return folder / fmt::format("{}-{}-{:g}mm.json", test.name, soil, 1e3 * model.grains->diameter);
}

std::string madeOf(const GrainPlan& plan) {
    if (plan.continuum) {
        const sph::Material& material = plan.continuum->materials.front();
        return fmt::format("continuum {:.4g}", fmt::join(std::array{material.friction, material.extraFriction,
                                                                    material.cohesion, material.youngsModulus},
                                                         " "));
    }
    const dem::GrainRecipe& recipe = plan.recipes.front();
    const dem::GrainMaterial& grain = recipe.material;
    return fmt::format("{} {:.4g}", grain.shape ? "shapes" : "spheres",
                       fmt::join(std::array{grain.friction, grain.rollingResistance, grain.cohesion,
                                            grain.youngsModulus, recipe.solidFraction},
                                 " "));
}

// To a few digits, so that another machine's rounding does not show.
std::string conditionsOf(const EarthmovingTest& test, const Model& model) {
    const Soil& soil = model.soil;
    const ToolShape& tool = test.bin.rig.tool;
    std::vector<double> path;
    for (const Waypoint& point : test.bin.rig.path)
        path.insert(path.end(), {point.time, point.edge.x, point.edge.z, degrees(point.rake)});
    return fmt::format(
        "soil {:.5g}; {}; bin {:.4g}; tool {:.4g}; path {:.4g}",
        fmt::join(std::array{soil.density, degrees(soil.frictionAngle), soil.cohesion}, " "), madeOf(*model.grains),
        fmt::join(std::array{test.bin.size.x, test.bin.size.y, -model.site->rock, test.duration}, " "),
        fmt::join(std::array{tool.width, degrees(tool.frictionAngle), tool.edgeThickness}, " "), fmt::join(path, " "));
}

// Throws Json::exception for a key that is missing or of another type.
Earthmoved runIn(const Json& json) {
    Earthmoved run;
    for (const auto& [key, figure] : kFigures) run.*figure = json.at(key).get<double>();
    for (const auto& [key, values, scale] : kCurves) {
        run.*values = json.at(key).get<std::vector<double>>();
        for (double& value : run.*values) value /= scale;
    }
    return run;
}

}  // namespace

std::optional<Earthmoved> keptRun(const std::filesystem::path& folder, const EarthmovingTest& test,
                                  const Model& model) {
    const std::filesystem::path file = fileOf(folder, test, model);
    if (std::error_code error; !std::filesystem::exists(file, error)) return {};
    const auto refusal = [&](std::string_view fault) {
        return InputError(fmt::format("{}: {}; remove it, or name another folder with --keep", file.string(), fault));
    };
    try {
        const std::string text = readTextFile(file, kMostMegabytes);
        if (std::ranges::count(text, '[') + std::ranges::count(text, '{') > kMostBrackets) throw refusal(kDamaged);
        const Json json = Json::parse(text);
        if (json.at("format") != kFormat) throw refusal(fmt::format("its format is not {}", kFormat));
        if (json.at("conditions") != conditionsOf(test, model))
            throw refusal("it was made with other values of the soil, its grains or the test");
        Earthmoved run = runIn(json);
        if (std::ssize(run.change) != static_cast<std::ptrdiff_t>(model.site->columns) * model.site->rows)
            throw refusal("its heights do not cover the bin");
        if (std::ssize(run.resistance) != std::lround(test.duration / kMeanTime) ||
            run.weight.size() != run.resistance.size())
            throw refusal("its forces do not cover the run");
        return run;
    } catch (const Json::exception&) {
        throw refusal(kDamaged);
    }
}

void requireRoomToKeep(const std::filesystem::path& folder, const EarthmovingTest& test, const Model& model) {
    const OutputFile trial(fileOf(folder, test, model));
}

void keepRun(const std::filesystem::path& folder, const EarthmovingTest& test, const Model& model, Earthmoved& run) {
    Json json{{"format", kFormat}, {"conditions", conditionsOf(test, model)}};
    for (const auto& [key, figure] : kFigures) json[key] = std::round(100 * run.*figure) / 100;
    for (const auto& [key, values, scale] : kCurves) {
        Json& list = json[key] = Json::array();
        for (const double value : run.*values) list.push_back(std::llround(scale * value));
    }
    run = runIn(json);

    std::vector<std::string> lines;
    for (const auto& item : json.items()) lines.push_back(fmt::format(R"("{}": {})", item.key(), item.value().dump()));
    OutputFile file(fileOf(folder, test, model));
    file.write(fmt::format("{{\n  {}\n}}\n", fmt::join(lines, ",\n  ")));
    file.close();
    file.publish();
}

}  // namespace berm::lab
