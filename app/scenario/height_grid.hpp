// Surveyed heights, as a file has them.
#pragma once

#include <cstddef>
#include <vector>

#include "physics/terrain/site.hpp"

namespace berm {

// Of a grid that is read, resampled or written. A flat site is not bound by it.
inline constexpr double kMostGridSamples = 50e6;

struct HeightGrid {
    int columns = 0, rows = 0;    // two or more
    Vec2 first{0};                // the south-west sample, m
    Vec2 spacing{0};              // m
    std::vector<double> heights;  // by rows from the south, m; NaN where nothing was measured

    Vec2 extent() const { return Vec2(columns - 1, rows - 1) * spacing; }
};

// Grows the measured ground outward into its gaps, of which it returns the number. One height at least must be known.
std::size_t fillGaps(HeightGrid& grid);

// Bilinear heights for the site's samples, of which the first is the grid's first.
std::vector<double> resample(const HeightGrid& grid, const Site& site);

}  // namespace berm
