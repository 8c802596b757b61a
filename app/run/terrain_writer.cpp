#include "app/run/terrain_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "app/files/input_error.hpp"
#include "app/site/height_grid.hpp"

namespace berm {
namespace {

constexpr double kMargin = 10;  // round the work, m

bool fits(const SampleWindow& window) {
    return static_cast<double>(window.columns) * window.rows <= kMostGridSamples;
}

// `box` is counted in samples.
SampleWindow windowOver(const SiteBox& box, const Site& site) {
    const Vec2 most(site.columns - 1, site.rows - 1);
    const glm::ivec2 first(glm::clamp(box.low, Vec2(0), most)), last(glm::clamp(glm::ceil(box.high), Vec2(0), most));
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

SiteBox changedSamples(const World& world) {
    SiteBox box;
    World::TilesSeen none;
    for (const auto& tile : world.tilesChanged(none)) {
        box.add(Vec2(tile->x, tile->y) * (1.0 * kTileSize));
        box.add(Vec2(tile->x + 1, tile->y + 1) * (1.0 * kTileSize) - 1.0);
    }
    return box;
}

// Where the tools and the machines are; the middle of the site if there are none.
std::vector<Vec2> workPlaces(const World& world) {
    std::vector<Vec2> places;
    for (const auto& tool : world.readings().tools) places.emplace_back(tool.pose.position);
    for (const auto& machine : world.readings().machines) places.emplace_back(machine.position);
    if (places.empty()) places.push_back(world.model().site->extent() / 2.0);
    return places;
}

}  // namespace

SampleWindow windowToWrite(const World& world, const Scenario& scenario) {
    if (fits(scenario.window)) return scenario.window;
    const Site& site = *world.model().site;
    const std::vector<Vec2> places = workPlaces(world);
    SiteBox box = changedSamples(world);
    for (const Vec2& place : places) box.add(place / site.cell);
    box = box.grown(kMargin / site.cell);
    if (fits(windowOver(box, site))) return windowOver(box, site);
    // Work that is spread wider than a file can hold is cut down to the first tool's.
    const Vec2 middle = glm::clamp(places.front(), Vec2(0), site.extent()) / site.cell;
    return windowOver(box.within(SiteBox{middle, middle}.grown(std::sqrt(kMostGridSamples) / 4)), site);
}

bool fetchGround(const Site& site, const SampleWindow& window) {
    bool measured = true;
    for (int j = 0; site.wide && j < window.rows + kTileSize; j += kTileSize) {
        for (int i = 0; i < window.columns + kTileSize; i += kTileSize) {
            const int column = window.firstColumn + std::min(i, window.columns - 1);
            const int row = window.firstRow + std::min(j, window.rows - 1);
            site.height(column, row);
            measured = measured && site.measured(column, row);
        }
    }
    return measured;
}

void checkWindowSize(const Scenario& scenario) {
    const SampleWindow& window = scenario.window;
    const Site& site = *scenario.model->site;
    if (fits(window) || (site.wide && window.columns == site.columns && window.rows == site.rows)) return;
    throw InputError(fmt::format(
        "{}: terrain.asc would hold {} x {} heights, and at most {} are allowed; set output.window to the part that "
        "you need, as \"output\": {{\"window\": [west, south, east, north]}}",
        scenario.file.string(), window.columns, window.rows, kMostGridSamples));
}

void writeTerrain(const World& world, const SampleWindow& window, OutputFile& file) {
    const Vec3& origin = world.model().origin;
    const double cell = world.model().site->cell;
    file.write(fmt::format(
        "ncols {}\nnrows {}\nxllcenter {:.15g}\nyllcenter {:.15g}\ncellsize {}\nNODATA_value -9999\n", window.columns,
        window.rows, origin.x + window.firstColumn * cell, origin.y + window.firstRow * cell, cell));
    std::string row;
    for (int j = window.firstRow + window.rows - 1; j >= window.firstRow; --j) {
        row.clear();
        for (int i = window.firstColumn; i < window.firstColumn + window.columns; ++i) {
            fmt::format_to(std::back_inserter(row), "{:.6f} ", origin.z + world.sampleHeight(i, j));
        }
        row.back() = '\n';
        file.write(row);
    }
}

}  // namespace berm
