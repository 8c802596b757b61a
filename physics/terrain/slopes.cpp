#include "physics/terrain/slopes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "physics/soil/laws.hpp"

namespace berm {
namespace {

constexpr std::array<Cell, 4> kSteps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

// A slide starts a little above the friction angle and aims a little below it, as real ones do. That is also what ends
// it: without the margin the last excess would trickle away for ever. Both are gradients, about 0.15 and 0.5 degrees.
constexpr double kStartMargin = 0.004;
constexpr double kStopMargin = 0.012;

// The share of its excess that a column sheds to one neighbour in a pass. At 0.2 a lone peak just fails to overshoot.
constexpr double kShedShare = 0.2;

// The excess spreads with this diffusivity, m^2/s, so that a heap of a few metres takes a few seconds to settle.
constexpr double kDiffusivity = 0.24;
constexpr int kMostPasses = 8;

// In one step. The rest go first in the next, so a very large slide takes longer and does not stall the step.
constexpr std::size_t kMostColumns = 12000;

// Soil that stands upright to fewer cells than this would fail in wedges too thin for the grid, so it crumbles.
constexpr double kLeastWall = 3;

// Wide ground is reviewed this far from a tool or a sole, which is more than a machine reaches.
constexpr double kNearWork = 16;  // m
constexpr int kMostTilesNear = 8;

bool insertNew(std::vector<int>& sorted, int value) {
    const auto at = std::lower_bound(sorted.begin(), sorted.end(), value);
    if (at != sorted.end() && *at == value) return false;
    sorted.insert(at, value);
    return true;
}

Cell operator+(Cell a, Cell b) {
    return {a.i + b.i, a.j + b.j};
}

}  // namespace

// How far the ground drops from a column to each neighbour, m, and the norm of its downhill gradient times the cell.
// Limiting the norm, and not each drop, is what makes cones round.
struct Slopes::Fall {
    std::array<double, 4> drops{};
    double norm = 0;
};

Slopes::Slopes(Terrain& terrain, double gravity, bool shaken)
    : gravity_(gravity),
      shaken_(shaken),
      passes_(
          std::clamp(static_cast<int>(std::lround(kDiffusivity * kStep / (kShedShare * square(terrain.cellSize())))), 1,
                     kMostPasses)) {
    review(terrain);
}

void Slopes::review(Terrain& terrain) {
    const double cell = terrain.cellSize();
    double least = kInfinity;
    anyFirm_ = false;
    for (int kind = 0; kind < terrain.strata().kinds(); ++kind) {
        least = std::min(least, flowingFriction(terrain.strata().loose(kind)));
        firm_[kind] = criticalHeight(terrain.strata().bank(kind), kPi / 2, gravity_) > kLeastWall * cell;
        anyFirm_ = anyFirm_ || firm_[kind];
    }
    leastDrop_ = (least + kStartMargin) * cell;
    steepAtStart_.clear();
    approached_.clear();
    reviewed_.clear();

    const Site& site = terrain.site();
    if (!site.heights.empty()) return reviewBlock(terrain, {0, 0}, std::max(site.columns, site.rows));
    // A flat site is steep only where it has been touched, and that takes in the neighbours of a changed column.
    std::vector<Cell> corners;  // a review may make more tiles
    for (const Tile& tile : terrain.tiles()) corners.push_back(cellInTile(tile, 0));
    for (const Cell first : corners) reviewBlock(terrain, first, kTileSize);
}

void Slopes::approach(Terrain& terrain, const Vec2& point) {
    const Site& site = terrain.site();
    if (!site.wide) return;
    const int across = (site.columns - 1) / kTileSize + 1, up = (site.rows - 1) / kTileSize + 1;
    const Cell at = terrain.nearest(point), middle{at.i / kTileSize, at.j / kTileSize};
    if (!insertNew(approached_, middle.j * across + middle.i)) return;
    const int reach = std::min(static_cast<int>(std::ceil(kNearWork / (kTileSize * site.cell))), kMostTilesNear);
    for (int y = std::max(middle.j - reach, 0); y <= std::min(middle.j + reach, up - 1); ++y) {
        for (int x = std::max(middle.i - reach, 0); x <= std::min(middle.i + reach, across - 1); ++x) {
            if (insertNew(reviewed_, y * across + x)) reviewBlock(terrain, {x * kTileSize, y * kTileSize}, kTileSize);
        }
    }
}

void Slopes::reviewBlock(Terrain& terrain, Cell first, int side) {
    const Cell end{std::min(first.i + side, terrain.site().columns), std::min(first.j + side, terrain.site().rows)};
    for (int j = first.j; j < end.j; ++j) {
        for (int i = first.i; i < end.i; ++i) reviewColumn(terrain, {i, j});
    }
}

void Slopes::reviewColumn(Terrain& terrain, Cell cell) {
    const double drop = fallFrom(terrain, cell).norm;
    if (drop <= leastDrop_) return;
    if (anyFirm_) steepAtStart_.push_back(cell);
    const Levels levels = terrain.levels(cell);
    if (drop <= (reposeAt(terrain, cell, levels) + kStartMargin) * terrain.cellSize()) return;
    if (levels.surface > levels.bank || (firmLevel(terrain, cell) < levels.bank && bankCrumbles(terrain, cell)))
        terrain.queue(cell);
}

void Slopes::relax(Terrain& terrain) {
    visited_.clear();
    std::size_t left = kMostColumns;
    for (int pass = 0; pass < passes_ && left > 0 && !terrain.settled(); ++pass) {
        terrain.takeQueue(cells_);
        for (std::size_t k = left; k < cells_.size(); ++k) terrain.queue(cells_[k]);
        cells_.resize(std::min(cells_.size(), left));
        left -= cells_.size();
        if (anyFirm_) visited_.insert(visited_.end(), cells_.begin(), cells_.end());
        for (const Cell cell : cells_) {
            if (!terrain.held(cell)) slide(terrain, cell);
        }
    }
    if (!stood_.empty() && (terrain.settled() || ++stepsSinceRecheck_ >= kStepsPerSecond)) recheckBanks(terrain);
}

// A slide anywhere on a face may weaken a column that stood. Left unchecked, it would hang until a crumb landed on it.
void Slopes::recheckBanks(Terrain& terrain) {
    if (std::exchange(slid_, false)) {
        for (const Cell cell : stood_) terrain.queue(cell);
    }
    stood_.clear();
    stepsSinceRecheck_ = 0;
}

double Slopes::firmLevel(const Terrain& terrain, Cell cell) const {
    constexpr double kDust = 1e-6;  // m
    const Levels levels = terrain.levels(cell);
    for (const Strata::Layer& layer : terrain.strata().layers()) {
        if (!firm_[layer.kind] || levels.datum - layer.bottom > levels.bank - kDust) continue;
        const double top = levels.datum - layer.top;
        return top > levels.bank - kDust ? levels.bank : std::max(top, terrain.site().rock);
    }
    return terrain.site().rock;
}

Slopes::Fall Slopes::fallFrom(const Terrain& terrain, Cell cell, double Levels::*level) const {
    Fall fall;
    const auto dropTo = [&](std::size_t k, double from, double to) {
        return std::max(from - to - glm::dot(tilt_, terrain.centre(kSteps[k])), 0.0);
    };
    if (const Column* column = terrain.innerColumn(cell)) {
        for (std::size_t k = 0; k < kSteps.size(); ++k) {
            const Column& next = column[kSteps[k].j * kTileSize + kSteps[k].i];
            fall.drops[k] = terrain.holds(next) ? 0 : dropTo(k, column->now.*level, next.now.*level);
        }
    } else {
        const double height = terrain.levels(cell).*level;
        for (std::size_t k = 0; k < kSteps.size(); ++k) {
            const Cell next = cell + kSteps[k];
            if (terrain.contains(next) && !terrain.held(next))
                fall.drops[k] = dropTo(k, height, terrain.levels(next).*level);
        }
    }
    fall.norm =
        std::sqrt(square(std::max(fall.drops[0], fall.drops[1])) + square(std::max(fall.drops[2], fall.drops[3])));
    return fall;
}

double Slopes::reposeAt(const Terrain& terrain, Cell cell, const Levels& levels) const {
    const Material soil = terrain.materialAt(cell, levels.surface);
    if (levels.surface <= levels.bank) return soil.friction;
    // Spoil on a steep bank slides off it as a sheet, whatever its cohesion.
    const double friction = flowingFriction(soil);
    if (shaken_ || soil.cohesion <= 0 || fallFrom(terrain, cell, &Levels::bank).norm > friction * terrain.cellSize())
        return friction;
    return steepestSpoil(soil, levels.surface - levels.bank, gravity_);
}

// For soil that is not firm. Walks down the face below a column, and tests each point of it as the toe of a slope by
// Culmann's height. The walk follows the bank and not the loose soil on it, so crumbs can only make a face safer.
bool Slopes::bankCrumbles(const Terrain& terrain, Cell cell) const {
    const Material soil = terrain.materialAt(cell, terrain.levels(cell).bank);
    if (soil.cohesion <= 0) return true;
    const double startDrop = (soil.friction + kStartMargin) * terrain.cellSize();
    const double crest = terrain.levels(cell).bank;
    double run = 0;
    for (Fall fall = fallFrom(terrain, cell, &Levels::bank); fall.norm > startDrop;
         fall = fallFrom(terrain, cell, &Levels::bank)) {
        const auto* steepest = std::max_element(fall.drops.begin(), fall.drops.end());
        run += terrain.cellSize() * *steepest / fall.norm;  // the part of this step that lies down the fall line
        cell = cell + kSteps[steepest - fall.drops.begin()];
        const double drop = crest - terrain.height(cell);
        if (drop > criticalHeight(soil, std::atan2(drop, run), gravity_)) return true;
    }
    return false;
}

// A face that has lost some of its foot is steeper from every column above.
void Slopes::queueFaceAbove(Terrain& terrain, Cell cell) const {
    for (double rise = kInfinity; rise > leastDrop_ / 2;) {
        const Cell from = cell;
        rise = 0;
        for (const Cell step : kSteps) {
            if (!terrain.contains(from + step)) continue;
            const double own = terrain.levels(from + step).bank - terrain.levels(from).bank;
            if (own > 0) terrain.queue(from + step);
            if (own <= rise) continue;
            rise = own;
            cell = from + step;
        }
    }
}

void Slopes::slide(Terrain& terrain, Cell cell) {
    const Fall fall = fallFrom(terrain, cell);
    if (fall.norm <= leastDrop_) return;
    const Levels levels = terrain.levels(cell);
    const double repose = reposeAt(terrain, cell, levels);
    if (fall.norm <= (repose + kStartMargin) * terrain.cellSize()) return;
    const double excess = fall.norm - std::max(repose - kStopMargin, 0.0) * terrain.cellSize();
    double allDrops = fall.drops[0] + fall.drops[1] + fall.drops[2] + fall.drops[3];
    double level = std::max(levels.surface - kShedShare * excess * allDrops / fall.norm, terrain.site().rock);
    // The bank under a skin of spoil stands at its own angle.
    if (level < levels.bank && levels.surface > levels.bank) {
        const double peak = terrain.materialAt(cell, levels.bank).friction;
        if (fall.norm - (levels.surface - levels.bank) <= (peak + kStartMargin) * terrain.cellSize())
            level = levels.bank;
    }
    if (level < levels.bank) level = std::max(level, firmLevel(terrain, cell));
    if (level < levels.bank && !bankCrumbles(terrain, cell)) {
        level = levels.bank;
        stood_.push_back(cell);
    }
    if (level >= levels.surface) return;

    if (level < levels.bank && terrain.materialAt(cell, level).cohesion > 0) queueFaceAbove(terrain, cell);
    slid_ = true;
    Earth sliding;
    terrain.cut(cell, level, sliding);
    const auto steepest = std::max_element(fall.drops.begin(), fall.drops.end()) - fall.drops.begin();
    for (int k = 0; k < std::ssize(kSteps); ++k) {
        if (k == steepest || fall.drops[k] <= 0) continue;
        terrain.fill(cell + kSteps[k], sliding, fall.drops[k] / allDrops);
        allDrops -= fall.drops[k];
    }
    terrain.fill(cell + kSteps[steepest], sliding);
}

}  // namespace berm
