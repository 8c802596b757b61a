#include "app/run/terrain_writer.hpp"

#include <fmt/format.h>

#include <iterator>

#include "app/files/input_error.hpp"
#include "app/site/height_grid.hpp"

namespace berm {

void checkWindowSize(const Scenario& scenario) {
    const SampleWindow& window = scenario.window;
    if (static_cast<double>(window.columns) * window.rows <= kMostGridSamples) return;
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
