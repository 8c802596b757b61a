#include "physics/earthmoving/imprint.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

// The ground is a bed of springs (Winkler 1867): each column bears in proportion to how far the sole is into it. That
// depth counts as at least this much, m, so that ground which is nearly flat is evenly pressed.
constexpr double kLeastGive = 0.04;

constexpr double kFringe = 0.1;     // of the sole's width, and at least a cell
constexpr double kLeastArea = 0.2;  // of its width squared: the load never stands on a point

double soleHeight(const Sole& sole, const Vec2& local) {
    const double round = std::clamp(std::abs(local.x) - sole.halfSize.x, 0.0, sole.endRadius);
    return sole.centre.z + glm::dot(sole.gradient, fromSole(sole, local) - Vec2(sole.centre)) + sole.endRadius -
           std::sqrt(square(sole.endRadius) - square(round));
}

}  // namespace

void holdUnder(Terrain& terrain, const Sole& sole, const Vec2& reach) {
    // A step in the floor of a tyre's rut is no brink. If it were left free, the berms would pour in along it.
    const auto inOwnRut = [&](Cell cell) {
        const Vec2 local = toSole(sole, terrain.centre(cell));
        return sole.kind == Sole::Kind::tyre && std::abs(local.x) < reach.x && std::abs(local.y) < reach.y &&
               terrain.height(cell) > soleHeight(sole, {0, local.y}) - sole.endRadius;
    };
    forColumnsRound(terrain, sole, reach, [&](Cell cell, const Vec2&) {
        const double brink = terrain.height(cell) - terrain.cellSize() / 2;
        const auto drops = [&](Cell step) {
            const Cell next{cell.i + step.i, cell.j + step.j};
            return terrain.contains(next) && terrain.height(next) < brink && !inOwnRut(next);
        };
        if (std::none_of(kNeighbours.begin(), kNeighbours.end(), drops)) terrain.hold(cell, false);
    });
}

void Imprint::take(const Terrain& terrain, const Sole& sole) {
    const double breadth = 2 * std::min(sole.halfSize.x, sole.halfSize.y);
    const double rim = rimOf(terrain, sole);
    const double fringe = std::max(terrain.cellSize(), kFringe * breadth);
    const Vec2 outline = sole.halfSize + Vec2(sole.endRadius, 0);
    border_ = rim + fringe;

    columns_.clear();
    depth_ = -kInfinity;
    int underFlat = 0;
    forColumnsRound(terrain, sole, outline + border_, [&](Cell cell, const Vec2& local) {
        Pressed column{.cell = cell, .depth = terrain.height(cell) - soleHeight(sole, local)};
        const Vec2 beyond = glm::abs(local) - outline;
        const double outside = std::max(beyond.x, beyond.y);
        if (outside > 0) {
            // A wall beside the sole counts only as far as its foot reaches under it.
            const Vec2 edge = glm::clamp(local, -outline, outline);
            column.depth =
                std::min(column.depth, terrain.surface(fromSole(sole, edge)).height - soleHeight(sole, edge));
            column.place = outside < rim ? Place::rim : Place::fringe;
            column.share = std::min(1 - (outside - rim) / fringe, 1.0);
        }
        if (column.place != Place::fringe) {
            depth_ = std::max(depth_, column.depth);
            if (sole.endRadius == 0 || std::abs(local.x) < sole.halfSize.x) ++underFlat;
        }
        columns_.push_back(column);
    });
    if (underFlat == 0) {
        columns_.clear();
        return;
    }

    const double give = std::max(depth_, kLeastGive);
    double shares = 0;
    Vec2 moment(0);
    for (Pressed& column : columns_) {
        column.share *= std::clamp(1 + (column.depth - depth_) / give, 0.0, 1.0);
        if (column.place == Place::fringe) continue;
        shares += column.share;
        moment += column.share * terrain.centre(column.cell);
    }
    std::erase_if(columns_, [](const Pressed& column) { return column.share <= 0; });

    // The rim must not make the sole seem larger on a coarse grid, so the columns share out its true area.
    area_ = std::max(4 * sole.halfSize.x * sole.halfSize.y * shares / underFlat, kLeastArea * square(breadth));
    width_ = std::min(breadth, std::sqrt(area_));
    centre_ = toSole(sole, moment / shares);
}

}  // namespace berm
