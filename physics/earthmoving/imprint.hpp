// The columns under a rigid sole, and how they share its load.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/collision/footprint.hpp"
#include "physics/terrain/terrain.hpp"

namespace berm {

inline constexpr std::array<Cell, 4> kNeighbours{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

// A sole's own axes in plan: x along it and y across, from its centre.
inline Vec2 toSole(const Sole& sole, const Vec2& point) {
    const Vec2 offset = point - Vec2(sole.centre);
    return {glm::dot(offset, sole.along), sole.along.x * offset.y - sole.along.y * offset.x};
}
inline Vec2 fromSole(const Sole& sole, const Vec2& local) {
    return Vec2(sole.centre) + local.x * sole.along + local.y * Vec2(-sole.along.y, sole.along.x);
}

// Visits each column within `reach` of the sole's centre along its two axes, and gives its place in them.
template <class Visit>
void forColumnsRound(const Terrain& terrain, const Sole& sole, const Vec2& reach, const Visit& visit) {
    const Vec2 turn = glm::abs(sole.along);
    const Vec2 box(turn.x * reach.x + turn.y * reach.y, turn.y * reach.x + turn.x * reach.y);
    const CellRange range = terrain.cellsWithin(Vec2(sole.centre) - box, Vec2(sole.centre) + box);
    for (int j = range.first.j; j <= range.last.j; ++j) {
        for (int i = range.first.i; i <= range.last.i; ++i) {
            const Vec2 local = toSole(sole, terrain.centre({i, j}));
            if (std::abs(local.x) < reach.x && std::abs(local.y) < reach.y) visit(Cell{i, j}, local);
        }
    }
}

// How far beyond a sole's edge the columns lie that the surface under it is drawn from, m.
inline double rimOf(const Terrain& terrain, const Sole& sole) {
    return terrain.cellSize() * (std::abs(sole.along.x) + std::abs(sole.along.y));
}

// Nothing that falls or slides can get in within `reach` of its centre. A column at a brink stays free to fall away.
void holdUnder(Terrain& terrain, const Sole& sole, const Vec2& reach);

class Imprint {
public:
    // The surface between samples is drawn from the four round it, so a sole also rests on a rim of columns just
    // outside it. Beyond those lies a fringe, in which the stress fades out.
    enum class Place { inside, rim, fringe };

    struct Pressed {
        Cell cell;
        Place place = Place::inside;
        double depth = 0;  // of the sole in the ground, m
        double share = 1;  // of the peak pressure
    };

    void take(const Terrain& terrain, const Sole& sole);

    std::span<const Pressed> columns() const { return columns_; }  // those that bear
    double depth() const { return depth_; }                        // the greatest, m
    double area() const { return area_; }                          // the load over the peak pressure, m^2
    double width() const { return width_; }                        // of that area, m
    Vec2 centre() const { return centre_; }                        // of the pressure, in the sole's axes
    double border() const { return border_; }                      // from the sole's edge to the fringe's, m

private:
    std::vector<Pressed> columns_;
    double depth_ = 0, area_ = 0, width_ = 0, border_ = 0;
    Vec2 centre_{0};
};

}  // namespace berm
