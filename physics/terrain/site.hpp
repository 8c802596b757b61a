// The ground as it was loaded, before anything is dug.
#pragma once

#include <cstddef>
#include <vector>

#include "physics/core/math.hpp"

namespace berm {

// Resting soil is kept, and handed out for drawing, in square tiles of this many samples a side.
inline constexpr int kTileSize = 32;

// Sample (i, j) is at (i, j) * cell, in local axes.
struct Site {
    int columns = 2, rows = 2;    // samples along x and y, two or more
    double cell = 0.1;            // m
    double rock = -10;            // height of the soil's bottom, m
    std::vector<double> heights;  // by rows from the south; empty for ground that is flat at z = 0

    double height(int i, int j) const {
        return heights.empty() ? 0.0 : heights[static_cast<std::size_t>(j) * columns + i];
    }
    Vec2 extent() const { return Vec2(columns - 1, rows - 1) * cell; }
};

}  // namespace berm
