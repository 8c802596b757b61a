#include "app/scenario/terrain_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <set>
#include <utility>

#include "app/files/wording.hpp"
#include "app/scenario/design_reader.hpp"
#include "app/site/esri_grid.hpp"
#include "physics/soil/earth.hpp"

namespace berm {
namespace {

constexpr double kMostCellsASide = 100'000;
constexpr std::size_t kMostLayers = 64;
constexpr double kSlack = 1e-4;  // of a cell: how far a length may miss a sample through rounding

// `cells` are whole numbers. The blame goes to the cell's size if that was given, or else to the terrain.
void setSampleCounts(const Vec2& cells, const JsonValue& terrain, Site& site) {
    if (std::min(cells.x, cells.y) < 1 || std::max(cells.x, cells.y) > kMostCellsASide) {
        terrain.find("cell").value_or(terrain).fail(fmt::format("gives {} x {} cells of {} m; a side must have 1 to {}",
                                                                cells.x, cells.y, site.cell, kMostCellsASide));
    }
    site.columns = static_cast<int>(cells.x) + 1;
    site.rows = static_cast<int>(cells.y) + 1;
}

void takeHeights(HeightGrid grid, const JsonValue& terrain, Site& site) {
    setSampleCounts(glm::floor(grid.extent() / site.cell + kSlack), terrain, site);
    if (static_cast<double>(site.columns) * site.rows > kMostGridSamples) {
        terrain.find("cell").value_or(terrain).fail(
            fmt::format("gives {} x {} samples of the file at {} m; at most {} are allowed, so set a larger \"cell\"",
                        site.columns, site.rows, site.cell, kMostGridSamples));
    }
    site.heights = grid.spacing == Vec2(site.cell) ? std::move(grid.heights) : resample(grid, site);
}

// Returns the origin. Local heights start near 0, so that floats hold them well on a mountain too.
Vec3 readGround(const JsonValue& terrain, Site& site, Scenario& scenario) {
    scenario.groundFile = terrain["file"].existingFile();
    const std::string extension = lowerCase(scenario.groundFile.extension().string());
    for (const char* other : {".tif", ".tiff", ".png", ".xml", ".csv", ".xyz"}) {
        if (extension == other)
            terrain["file"].unsupported(
                "it reads only ESRI ASCII grids (.asc); `gdal_translate -of AAIGrid` makes one from a raster");
    }
    HeightGrid grid = readEsriGrid(scenario.groundFile);
    if (const std::size_t gaps = fillGaps(grid); gaps > 0) {
        scenario.notes.push_back(
            fmt::format("{}: {} of {} heights are missing, and were filled from the nearest ground",
                        scenario.groundFile.string(), gaps, grid.heights.size()));
    }
    const Vec2 first = grid.first;
    takeHeights(std::move(grid), terrain, site);

    const double lowest = *std::min_element(site.heights.begin(), site.heights.end());
    const double datum = std::trunc(lowest);
    for (double& height : site.heights) height -= datum;
    site.rock += lowest - datum;
    return {first, datum};
}

const Soil& namedSoil(const JsonValue& name, const SoilLibrary& library) {
    std::vector<std::string_view> names;
    for (const auto& entry : library) names.emplace_back(entry.first);
    return library.at(std::string(names[name.choice(names)]));
}

}  // namespace

void readTerrain(const JsonValue& terrain, Model& model, Scenario& scenario) {
    if (const auto grain = terrain.find("grain")) grain->unsupported("it is for the dem and sph engines");
    terrain.allowKeys({"size", "file", "cell", "depth", "soil", "layers", "shapes"});

    const auto site = std::make_shared<Site>();
    site->cell = terrain.numberOr("cell", {0.01, 10, "m"}, 0.1);
    site->rock = -terrain.numberOr("depth", {0.01, 200, "m"}, 10);
    const auto size = terrain.find("size");
    if (size.has_value() == terrain.find("file").has_value())
        terrain.fail(R"(needs either "size" or "file", not both)");
    if (size) {
        setSampleCounts(glm::round(size->vec2({0.1, 10'000, "m"}) / site->cell), terrain, *site);
    } else {
        model.origin = readGround(terrain, *site, scenario);
    }
    model.site = site;
    if (const auto shapes = terrain.find("shapes")) shapeGround(*shapes, model);
}

void readStrata(const JsonValue& terrain, SoilLibrary own, Model& model, Scenario& scenario) {
    const bool byDefault = own.empty() && !terrain.find("soil");
    own.merge(shippedSoils());
    model.soil = byDefault ? own.at("dirt-1") : namedSoil(terrain["soil"], own);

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
    const double highest = site.heights.empty() ? 0 : *std::max_element(site.heights.begin(), site.heights.end());
    if (bottom >= highest - site.rock) {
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
