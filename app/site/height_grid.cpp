#include "app/site/height_grid.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

template <class Visit>
void forNeighbours(const HeightGrid& grid, std::size_t k, const Visit& visit) {
    const auto columns = static_cast<std::size_t>(grid.columns);
    if (k % columns > 0) visit(k - 1);
    if (k % columns + 1 < columns) visit(k + 1);
    if (k >= columns) visit(k - columns);
    if (k + columns < grid.heights.size()) visit(k + columns);
}

// NaN if none is known.
double meanOfKnownNeighbours(const HeightGrid& grid, std::size_t k) {
    double sum = 0, count = 0;
    forNeighbours(grid, k, [&](std::size_t n) {
        if (std::isnan(grid.heights[n])) return;
        sum += grid.heights[n];
        ++count;
    });
    return count > 0 ? sum / count : std::nan("");
}

}  // namespace

// A ring at a time, each from the rings before it, so that the result has no direction.
std::size_t fillGaps(HeightGrid& grid) {
    std::vector<double>& heights = grid.heights;
    std::vector<bool> reached(heights.size());
    std::vector<std::size_t> ring, next;
    const auto reachGapsAround = [&](std::size_t k) {
        forNeighbours(grid, k, [&](std::size_t n) {
            if (!std::isnan(heights[n]) || reached[n]) return;
            reached[n] = true;
            next.push_back(n);
        });
    };
    for (std::size_t k = 0; k < heights.size(); ++k) {
        if (!std::isnan(heights[k])) reachGapsAround(k);
    }

    std::size_t filled = 0;
    std::vector<double> means;
    while (!next.empty()) {
        ring.swap(next);
        next.clear();
        means.clear();
        for (const std::size_t k : ring) means.push_back(meanOfKnownNeighbours(grid, k));
        for (std::size_t r = 0; r < ring.size(); ++r) heights[ring[r]] = means[r];
        for (const std::size_t k : ring) reachGapsAround(k);
        filled += ring.size();
    }
    return filled;
}

std::vector<double> resample(const HeightGrid& grid, const Site& site) {
    std::vector<double> heights;
    heights.reserve(static_cast<std::size_t>(site.columns) * site.rows);
    for (int j = 0; j < site.rows; ++j) {
        const double v = j * site.cell / grid.spacing.y;
        const int row = std::min(static_cast<int>(v), grid.rows - 2);
        const double* south = &grid.heights[static_cast<std::size_t>(row) * grid.columns];
        const double* north = south + grid.columns;
        for (int i = 0; i < site.columns; ++i) {
            const double u = i * site.cell / grid.spacing.x;
            const int k = std::min(static_cast<int>(u), grid.columns - 2);
            heights.push_back(
                std::lerp(std::lerp(south[k], south[k + 1], u - k), std::lerp(north[k], north[k + 1], u - k), v - row));
        }
    }
    return heights;
}

}  // namespace berm
