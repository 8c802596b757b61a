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

Slopes::Slopes(Terrain& terrain, double gravity) : gravity_(gravity) {
    const double cell = terrain.cellSize();
    const double repose = std::tan(terrain.soil().frictionAngle);
    startDrop_ = (repose + kStartMargin) * cell;
    stopDrop_ = std::max(repose - kStopMargin, 0.0) * cell;
    passes_ =
        std::clamp(static_cast<int>(std::lround(kDiffusivity * kStep / (kShedShare * square(cell)))), 1, kMostPasses);

    const Site& site = terrain.site();
    if (site.heights.empty()) return;
    for (int j = 0; j < site.rows; ++j) {
        for (int i = 0; i < site.columns; ++i) {
            if (fallFrom(terrain, {i, j}).norm > startDrop_ && bankFails(terrain, {i, j})) terrain.queue({i, j});
        }
    }
}

void Slopes::relax(Terrain& terrain) {
    for (int pass = 0; pass < passes_ && !terrain.settled(); ++pass) {
        terrain.takeQueue(cells_);
        for (const Cell cell : cells_) {
            if (!terrain.held(cell)) slide(terrain, cell);
        }
    }
}

Slopes::Fall Slopes::fallFrom(const Terrain& terrain, Cell cell) {
    Fall fall;
    const double height = terrain.height(cell);
    for (std::size_t k = 0; k < kSteps.size(); ++k) {
        const Cell next = cell + kSteps[k];
        if (terrain.contains(next) && !terrain.held(next)) fall.drops[k] = std::max(height - terrain.height(next), 0.0);
    }
    fall.norm =
        std::sqrt(square(std::max(fall.drops[0], fall.drops[1])) + square(std::max(fall.drops[2], fall.drops[3])));
    return fall;
}

// Walks down the face below a column, and tests each point of it as the toe of a slope by Culmann's height.
bool Slopes::bankFails(const Terrain& terrain, Cell cell) const {
    if (terrain.soil().cohesion <= 0) return true;
    const double crest = terrain.height(cell);
    double run = 0;
    for (Fall fall = fallFrom(terrain, cell); fall.norm > startDrop_; fall = fallFrom(terrain, cell)) {
        const auto* steepest = std::max_element(fall.drops.begin(), fall.drops.end());
        run += terrain.cellSize() * *steepest / fall.norm;  // the part of this step that lies down the fall line
        cell = cell + kSteps[steepest - fall.drops.begin()];
        const double drop = crest - terrain.height(cell);
        if (drop > criticalHeight(terrain.soil(), std::atan2(drop, run), gravity_)) return true;
    }
    return false;
}

void Slopes::slide(Terrain& terrain, Cell cell) const {
    const Fall fall = fallFrom(terrain, cell);
    if (fall.norm <= startDrop_) return;
    const double allDrops = fall.drops[0] + fall.drops[1] + fall.drops[2] + fall.drops[3];
    const Levels levels = terrain.levels(cell);
    double level = levels.surface - kShedShare * (fall.norm - stopDrop_) * allDrops / fall.norm;
    if (level < levels.bank && !bankFails(terrain, cell)) {
        constexpr double kDust = 1e-6;  // m
        if (levels.surface - levels.bank < kDust) return;
        level = levels.bank;
    }

    Mass sliding = 0;
    terrain.cut(cell, level, sliding);
    const double whole = kilograms(sliding);
    const auto steepest = std::max_element(fall.drops.begin(), fall.drops.end()) - fall.drops.begin();
    for (int k = 0; k < std::ssize(kSteps); ++k) {
        if (k != steepest && fall.drops[k] > 0) {
            terrain.fill(cell + kSteps[k], sliding, massOf(whole * fall.drops[k] / allDrops));
        }
    }
    terrain.fill(cell + kSteps[steepest], sliding, sliding);
}

}  // namespace berm
