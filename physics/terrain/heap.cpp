#include "physics/terrain/heap.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr double kFarthestOpenGround = 6;  // m

template <class Visit>
void forCellsWithin(const Terrain& terrain, const Vec2& point, double reach, const Visit& visit) {
    const CellRange range = terrain.cellsWithin(point - reach, point + reach);
    for (int j = range.first.j; j <= range.last.j; ++j) {
        for (int i = range.first.i; i <= range.last.i; ++i) {
            const Vec2 offset = terrain.centre({i, j}) - point;
            const double nearness = 1 - glm::dot(offset, offset) / square(reach);
            if (nearness > 0) visit(Cell{i, j}, nearness);
        }
    }
}

// The nearest column that no tool holds, or failing that the nearest of all.
Cell nearestOpen(const Terrain& terrain, const Vec2& point) {
    Cell best = terrain.nearest(point);
    double reach = 2 * terrain.cellSize();
    while (terrain.held(best) && reach < kFarthestOpenGround + 2 * terrain.cellSize()) {
        double nearest = 0;
        forCellsWithin(terrain, point, reach, [&](Cell cell, double nearness) {
            if (nearness <= nearest || terrain.held(cell)) return;
            nearest = nearness;
            best = cell;
        });
        reach *= 2;
    }
    return best;
}

// Whether a held column lies on the way from `point` to `cell`, or is that cell.
bool screened(const Terrain& terrain, const Vec2& point, Cell cell) {
    const Vec2 way = terrain.centre(cell) - point;
    const int steps = static_cast<int>(1.5 * glm::length(way) / terrain.cellSize()) + 1;
    for (int k = 1; k <= steps; ++k) {
        if (terrain.held(terrain.nearest(point + way * (static_cast<double>(k) / steps)))) return true;
    }
    return false;
}

}  // namespace

bool inToolsHollow(const Terrain& terrain, const Vec3& position, double allowed) {
    bool nearTool = false;
    forCellsWithin(terrain, Vec2(position), 1.5 * terrain.cellSize(),
                   [&](Cell cell, double) { nearTool = nearTool || terrain.held(cell); });
    return nearTool && terrain.height(nearestOpen(terrain, Vec2(position))) > position.z + allowed;
}

void heapUp(Terrain& terrain, const Vec2& point, double radius, Earth& store) {
    const Cell open = nearestOpen(terrain, point);
    const Vec2 middle = open == terrain.nearest(point) ? point : terrain.centre(open);
    const double reach = std::max(radius, 1.2 * terrain.cellSize());
    bool nearTool = false;
    forCellsWithin(terrain, middle, reach, [&](Cell cell, double) { nearTool = nearTool || terrain.held(cell); });
    const auto weight = [&](Cell cell, double nearness) {
        return nearTool && screened(terrain, middle, cell) ? 0 : square(nearness);
    };

    double weights = 0;
    forCellsWithin(terrain, middle, reach, [&](Cell cell, double nearness) { weights += weight(cell, nearness); });
    forCellsWithin(terrain, middle, reach, [&](Cell cell, double nearness) {
        const double own = weight(cell, nearness);
        if (own <= 0) return;
        terrain.fill(cell, store, own < weights ? own / weights : 1);
        weights -= own;
    });
    terrain.fill(open, store);
}

void heapUp(Terrain& terrain, const Vec2& point, double radius, int kind, Mass& store) {
    Earth earth;
    transfer(store, earth.of[kind], store);
    heapUp(terrain, point, radius, earth);
}

}  // namespace berm
