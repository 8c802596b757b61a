// Surveyed heights, as a file has them.
#pragma once

#include <cstddef>
#include <glm/common.hpp>
#include <vector>

#include "physics/terrain/site.hpp"

namespace berm {

// Of a grid that is read, resampled or written. A flat site is not bound by it.
inline constexpr double kMostGridSamples = 50e6;

// A rectangle in plan, m.
struct SiteBox {
    Vec2 low{kInfinity}, high{-kInfinity};

    bool empty() const { return low.x >= high.x || low.y >= high.y; }
    Vec2 size() const { return high - low; }
    Vec2 middle() const { return (low + high) / 2.0; }
    bool holds(const Vec2& point) const { return point == glm::clamp(point, low, high); }
    SiteBox grown(double by) const { return {low - by, high + by}; }
    SiteBox within(const SiteBox& other) const { return {glm::max(low, other.low), glm::min(high, other.high)}; }
    void add(const Vec2& point) { *this = {glm::min(low, point), glm::max(high, point)}; }
};

// Where a grid's samples are. Each is the middle of a cell.
struct Lattice {
    int columns = 0, rows = 0;
    Vec2 first{0};    // the south-west sample, m
    Vec2 spacing{0};  // m

    Vec2 place(int i, int j) const { return first + Vec2(i, j) * spacing; }
    SiteBox edges() const { return {first - spacing / 2.0, place(columns, rows) - spacing / 2.0}; }
    std::size_t count() const { return static_cast<std::size_t>(columns) * rows; }
};

struct HeightGrid {
    int columns = 0, rows = 0;    // two or more
    Vec2 first{0};                // the south-west sample, m
    Vec2 spacing{0};              // m
    std::vector<double> heights;  // by rows from the south, m; NaN where nothing was measured

    Vec2 extent() const { return Vec2(columns - 1, rows - 1) * spacing; }
    Lattice lattice() const { return {columns, rows, first, spacing}; }
    double at(int i, int j) const { return heights[static_cast<std::size_t>(j) * columns + i]; }
};

// Grows the measured ground outward into its gaps, of which it returns the number. One height at least must be known.
std::size_t fillGaps(HeightGrid& grid);

// Bilinear heights for the site's samples, of which the first is the grid's first.
std::vector<double> resample(const HeightGrid& grid, const Site& site);

}  // namespace berm
