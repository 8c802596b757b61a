#include "app/scenario/terrain_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <set>
#include <utility>

#include "app/scenario/ground_reader.hpp"
#include "app/scenario/ground_shapes.hpp"
#include "app/site/esri_grid.hpp"
#include "physics/soil/earth.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostLayers = 64;
constexpr const char* kUsualSoil = "dirt-1";
constexpr double kSlack = 1e-4;  // of a cell: how far a length may miss a sample through rounding

// Of wide ground, the highest of some places all over it.
double highestOf(const Site& site) {
    if (!site.wide) return site.flat() ? 0 : *std::max_element(site.heights.begin(), site.heights.end());
    double highest = -kInfinity;
    const int every = std::max(site.columns, site.rows) / 100 + 1;
    for (int j = 0; j < site.rows; j += every) {
        for (int i = 0; i < site.columns; i += every) highest = std::max(highest, site.roughHeight(i, j));
    }
    return highest;
}

const Soil& namedSoil(const JsonValue& name, const SoilLibrary& library) {
    std::vector<std::string_view> names;
    for (const auto& entry : library) names.emplace_back(entry.first);
    return library.at(std::string(names[name.choice(names)]));
}

}  // namespace

StartingGround readTerrain(const JsonValue& terrain, Model& model, Scenario& scenario) {
    terrain.allowKeys({"size", "file", "read", "crop", "photo", "cell", "depth", "soil", "layers", "shapes", "grain"});
    model.grain = terrain.numberOr("grain", {1e-4, 10, "m"}, 0);

    StartingGround ground{std::make_shared<Site>()};
    Site& site = *ground.site;
    site.cell = terrain.numberOr("cell", {0.01, 10, "m"}, 0.1);
    const double depth = terrain.numberOr("depth", {0.01, 200, "m"}, 10);
    site.rock = -depth;
    if (terrain.find("size").has_value() == terrain.find("file").has_value())
        terrain.fail(R"(needs either "size" or "file", not both)");
    if (terrain.find("size")) {
        readFlatGround(terrain, site);
    } else {
        ground.landform = readSurveyedGround(terrain, site, model, scenario);
    }
    model.site = ground.site;
    if (const auto shapes = terrain.find("shapes")) shapeSite(*shapes, depth, model, site);
    return ground;
}

void readStrata(const JsonValue& terrain, SoilLibrary own, Model& model, Scenario& scenario) {
    const bool byDefault = own.empty() && !terrain.find("soil");
    own.merge(shippedSoils());
    // A recording brings its own library.
    model.soil = byDefault && own.contains(kUsualSoil) ? own.at(kUsualSoil) : namedSoil(terrain["soil"], own);

    std::set<std::string> kinds{model.soil.name};
    double bottom = 0;
    for (const JsonValue& layer : terrain.itemsOrNone("layers", kMostLayers)) {
        layer.allowKeys({"soil", "thickness"});
        model.layers.push_back({namedSoil(layer["soil"], own), layer["thickness"].number({0.001, 200, "m"})});
        bottom += model.layers.back().thickness;
        kinds.insert(model.layers.back().soil.name);
        if (std::ssize(kinds) > kMostSoils) {
            layer["soil"].fail(fmt::format(
                "is one soil too many; a site may have {} different soils, terrain.soil included", kMostSoils));
        }
    }
    const Site& site = *model.site;
    if (bottom > 0 && bottom >= highestOf(site) - site.rock) {
        scenario.notes.push_back(terrain["layers"].describe(
            fmt::format("are {:g} m thick, and reach the rock at terrain.depth, so the site has no {} beneath them",
                        bottom, model.soil.name)));
    }
}

SampleWindow readWindow(const JsonValue& window, const Model& model) {
    const std::vector<double> edges = window.numbers(4, {-kFarthestCoordinate, kFarthestCoordinate, "m"});
    const Site& site = *model.site;
    const auto inCells = [&](double x, double y) { return (Vec2(x, y) - Vec2(model.origin)) / site.cell; };
    const Vec2 first = glm::max(glm::ceil(inCells(edges[0], edges[1]) - kSlack), Vec2(0));
    const Vec2 last = glm::min(glm::floor(inCells(edges[2], edges[3]) + kSlack), Vec2(site.columns - 1, site.rows - 1));
    if (last.x < first.x || last.y < first.y) {
        window.mustBe("[west, south, east, north] around some of the terrain, which covers " + describeBounds(model));
    }
    return {static_cast<int>(first.x), static_cast<int>(first.y), static_cast<int>(last.x - first.x) + 1,
            static_cast<int>(last.y - first.y) + 1};
}

std::string describeBounds(const Model& model) {
    const Vec2 low(model.origin), high = low + model.site->extent();
    return fmt::format("x {:.12g} to {:.12g} and y {:.12g} to {:.12g}", low.x, high.x, low.y, high.y);
}

}  // namespace berm
