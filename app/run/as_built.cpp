#include "app/run/as_built.hpp"

#include <algorithm>
#include <cmath>

#include "app/files/input_error.hpp"
#include "app/run/terrain_writer.hpp"
#include "app/site/writers.hpp"

namespace berm {

void writeAsBuilt(const World& world, const Scenario& scenario, const std::filesystem::path& file) {
    checkSurfaceName(file);
    std::error_code error;
    if (std::filesystem::equivalent(file, scenario.groundFile, error))
        throw InputError(file.string() + ": is the scenario's own ground; give the as-built surface another name");

    const Model& model = world.model();
    const Site& site = *model.site;
    const SampleWindow window = windowToWrite(world, scenario);
    HeightGrid grid{.columns = window.columns,
                    .rows = window.rows,
                    .first = Vec2(model.origin) + Vec2(window.firstColumn, window.firstRow) * site.cell,
                    .spacing = Vec2(site.cell)};
    grid.heights.reserve(grid.lattice().count());
    for (int j = window.firstRow; j < window.firstRow + window.rows; ++j) {
        for (int i = window.firstColumn; i < window.firstColumn + window.columns; ++i)
            grid.heights.push_back(site.measured(i, j) ? model.origin.z + world.sampleHeight(i, j) : std::nan(""));
    }
    if (std::all_of(grid.heights.begin(), grid.heights.end(), [](double height) { return std::isnan(height); }))
        throw InputError(file.string() + ": would be empty, since the survey has no data inside output.window");
    writeSurface(grid, scenario.georeference ? *scenario.georeference : Georeference(), file);
}

}  // namespace berm
