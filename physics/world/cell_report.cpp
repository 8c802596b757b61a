#include "physics/world/cell_report.hpp"

#include <algorithm>

#include "physics/soil/laws.hpp"
#include "physics/terrain/terrain.hpp"

namespace berm {

CellReport describeCell(const Terrain& terrain, int i, int j, double gravity) {
    constexpr double kTrackWidth = 0.6, kDust = 1e-6;  // m
    const Site& site = terrain.site();
    const Cell cell{std::clamp(i, 0, site.columns - 1), std::clamp(j, 0, site.rows - 1)};
    const Levels levels = terrain.levels(cell);
    CellReport report{.place = {terrain.centre(cell), levels.surface},
                      .rise = levels.surface - site.height(cell.i, cell.j),
                      .looseDepth = levels.surface - levels.bank,
                      .compaction = terrain.topCompaction(cell),
                      .material = terrain.materialAt(cell, levels.surface)};
    report.bearing = bearingCapacity(report.material, kTrackWidth, gravity);
    for (const Strata::Layer& layer : terrain.strata().layers()) {
        const double top = std::min(levels.datum - layer.top, levels.bank);
        const double bottom = std::max(levels.datum - layer.bottom, site.rock);
        if (top - bottom > kDust) report.layers.push_back({layer.kind, top - bottom});
    }
    const Earth loose = terrain.topSoil(cell);
    report.kind = loose.empty() ? terrain.strata().kindAt(levels.datum - levels.bank) : loose.commonestKind();
    return report;
}

}  // namespace berm
