// Laplace's equation over the gaps, solved roughly: each grid starts from the answer on one of half its size, and is
// then relaxed a few times (cascadic multigrid). The work is in proportion to the number of samples.
#include "app/site/smooth_fill.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace berm {
namespace {

constexpr int kSweeps = 10;

// A run of gaps in a row.
struct GapRun {
    int row = 0, first = 0, end = 0;
};

std::vector<GapRun> gapRuns(const HeightGrid& grid) {
    std::vector<GapRun> runs;
    const double* height = grid.heights.data();
    for (int j = 0; j < grid.rows; ++j) {
        for (int i = 0; i < grid.columns; ++i) {
            if (!std::isnan(*height++)) continue;
            if (runs.empty() || runs.back().row != j || runs.back().end != i) runs.push_back({j, i, i});
            ++runs.back().end;
        }
    }
    return runs;
}

// The row that is nearest to j.
double* rowOf(HeightGrid& grid, int j) {
    return &grid.heights[static_cast<std::size_t>(std::clamp(j, 0, grid.rows - 1)) * grid.columns];
}

// Each height is the mean of the measured ones among four.
HeightGrid halved(HeightGrid& grid) {
    HeightGrid half{.columns = (grid.columns + 1) / 2, .rows = (grid.rows + 1) / 2};
    half.heights.reserve(half.lattice().count());
    for (int j = 0; j < grid.rows; j += 2) {
        const double *south = rowOf(grid, j), *north = rowOf(grid, j + 1);
        for (int i = 0; i < grid.columns; i += 2) {
            const int east = std::min(i + 1, grid.columns - 1);
            double sum = 0, count = 0;
            for (const double height : {south[i], south[east], north[i], north[east]}) {
                if (std::isnan(height)) continue;
                sum += height;
                ++count;
            }
            half.heights.push_back(count > 0 ? sum / count : std::nan(""));
        }
    }
    return half;
}

void startFrom(HeightGrid& half, const GapRun& run, HeightGrid& grid) {
    const auto farther = [](int k) { return k / 2 + 2 * (k % 2) - 1; };
    const double *nearRow = rowOf(half, run.row / 2), *farRow = rowOf(half, farther(run.row));
    double* row = rowOf(grid, run.row);
    for (int i = run.first; i < run.end; ++i) {
        const int own = i / 2, next = std::clamp(farther(i), 0, half.columns - 1);
        row[i] = (9 * nearRow[own] + 3 * (nearRow[next] + farRow[own]) + farRow[next]) / 16;
    }
}

// Every other sample, as the squares of one colour on a chessboard, so that the result has no direction.
void relax(HeightGrid& grid, const GapRun& run, int colour) {
    const double *south = rowOf(grid, run.row - 1), *north = rowOf(grid, run.row + 1);
    double* row = rowOf(grid, run.row);
    for (int i = run.first + (run.first + run.row + colour) % 2; i < run.end; i += 2)
        row[i] = (row[i > 0 ? i - 1 : i] + row[i + 1 < grid.columns ? i + 1 : i] + south[i] + north[i]) / 4;
}

// To the nearest measured sample, in steps along rows and columns, and at most `most`.
std::vector<int> distancesToMeasured(const HeightGrid& grid, int most) {
    std::vector<int> steps(grid.heights.size());
    for (std::size_t k = 0; k < steps.size(); ++k) steps[k] = std::isnan(grid.heights[k]) ? most : 0;
    for (int pass = 0; pass < 2; ++pass) {
        int* here = steps.data();
        for (int j = 0; j < grid.rows; ++j) {
            for (int i = 0; i < grid.columns; ++i, ++here) {
                if (i > 0) *here = std::min(*here, here[-1] + 1);
                if (j > 0) *here = std::min(*here, here[-grid.columns] + 1);
            }
        }
        std::reverse(steps.begin(), steps.end());
    }
    return steps;
}

}  // namespace

void fillSmoothly(HeightGrid& grid) {
    const std::vector<GapRun> runs = gapRuns(grid);
    if (runs.empty() || grid.heights.size() == 1) return;
    HeightGrid half = halved(grid);
    fillSmoothly(half);
    for (const GapRun& run : runs) startFrom(half, run, grid);
    for (int pass = 0; pass < 2 * kSweeps; ++pass) {
        for (const GapRun& run : runs) relax(grid, run, pass % 2);
    }
}

void fillFading(HeightGrid& grid, int reach) {
    const std::vector<int> steps = distancesToMeasured(grid, reach);
    for (std::size_t k = 0; k < steps.size(); ++k) {
        if (steps[k] == reach) grid.heights[k] = 0;
    }
    fillSmoothly(grid);
}

}  // namespace berm
