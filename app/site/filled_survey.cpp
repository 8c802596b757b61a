#include "app/site/filled_survey.hpp"

#include <algorithm>
#include <cmath>

#include "app/site/smooth_fill.hpp"

namespace berm {
namespace {

// Gaps are filled a square at a time, each with a margin that is wider than the bend at a gap's edge. What lies beyond
// the margin then has next to no say, and neighbouring squares meet.
constexpr int kSquare = 128, kMargin = 64, kBend = 48;  // samples
constexpr std::size_t kMostSquares = 128;               // 17 MB
constexpr double kLongestRough = 2048;                  // samples

}  // namespace

std::vector<bool> gapsOf(const HeightGrid& grid) {
    std::vector<bool> missing(hasGaps(grid) ? grid.heights.size() : 0);
    for (std::size_t k = 0; k < missing.size(); ++k) missing[k] = std::isnan(grid.heights[k]);
    return missing;
}

double FilledGrid::heightAt(const Vec2& index) const {
    const double u = std::clamp(index.x, 0.0, grid.columns - 1.0), v = std::clamp(index.y, 0.0, grid.rows - 1.0);
    const int i = static_cast<int>(u), j = static_cast<int>(v), east = u > i ? 1 : 0;
    const double* south = &grid.heights[static_cast<std::size_t>(j) * grid.columns + i];
    const double* north = v > j ? south + grid.columns : south;
    const double below = south[0] + (u - i) * (south[east] - south[0]);
    return below + (v - j) * (north[0] + (u - i) * (north[east] - north[0]) - below);
}

bool FilledGrid::missingAt(const Vec2& index) const {
    if (missing.empty()) return false;
    const auto nearest = [](double place, int count) {
        return static_cast<std::size_t>(std::clamp(place + 0.5, 0.0, count - 1.0));
    };
    return missing[nearest(index.y, grid.rows) * grid.columns + nearest(index.x, grid.columns)];
}

FilledSurvey::FilledSurvey(std::shared_ptr<const Raster> raster, const GridBlock& window, std::size_t mostHeld,
                           double roughSamples)
    : raster_(std::move(raster)), window_(window), filled_(kMostSquares) {
    if (window.count() <= mostHeld) {
        rough_.grid = heightsIn(*raster_, window);
        roughFirst_ = -Vec2(window.first);
        raster_.reset();
    } else {
        readRough(roughSamples);
    }
    anyMeasured_ = hasHeights(rough_.grid);
    rough_.missing = gapsOf(rough_.grid);
    if (anyMeasured_) fillSmoothly(rough_.grid);
}

void FilledSurvey::readRough(double samples) {
    const Lattice lattice = raster_->lattice();
    const double share = std::sqrt(samples / static_cast<double>(window_.count()));
    const double most = std::clamp(share * std::max(lattice.columns, lattice.rows), 2.0, kLongestRough);
    const HeightGrid whole = raster_->overview(static_cast<int>(most), {});

    roughStep_ = lattice.spacing / whole.spacing;
    roughFirst_ = (lattice.first - whole.first) / whole.spacing;
    const auto sampleAt = [&](const glm::ivec2& index, double round) {
        return glm::ivec2(glm::clamp(roughIndex(index) + round, Vec2(0), Vec2(whole.columns - 1, whole.rows - 1)));
    };
    const GridBlock part{sampleAt(window_.first, 0), sampleAt(window_.end - 1, 1) + 1};
    rough_.grid = unmeasured(latticeIn(whole.lattice(), part));
    copyHeights(whole, GridBlock::allOf(whole.lattice()), rough_.grid, part);
    roughFirst_ -= Vec2(part.first);
}

FilledGrid FilledSurvey::read(const GridBlock& block) const {
    FilledGrid part{heightsIn(*raster_, block)};
    part.missing = gapsOf(part.grid);
    if (part.missing.empty()) return part;
    block.forEachSquare(kSquare, [&](const glm::ivec2& place) {
        const std::shared_ptr<const HeightGrid> square = filled_.get(place, [&] { return filledSquare(place); });
        copyHeights(*square, GridBlock::square(place, kSquare).within(window_), part.grid, block);
    });
    return part;
}

HeightGrid FilledSurvey::filledSquare(const glm::ivec2& place) const {
    const GridBlock square = GridBlock::square(place, kSquare).within(window_);
    HeightGrid grid = heightsIn(*raster_, square);
    if (!hasGaps(grid)) return grid;

    const GridBlock around = GridBlock::square(place, kSquare).grown(kMargin).within(window_);
    HeightGrid above = heightsIn(*raster_, around);  // the coarse copy
    const bool bends = hasHeights(above);
    for (int j = around.first.y; bends && j < around.end.y; ++j) {
        for (int i = around.first.x; i < around.end.x; ++i)
            above.heights[around.indexOf(i, j)] -= rough_.heightAt(roughIndex({i, j}));
    }
    if (bends) fillFading(above, kBend);
    for (int j = square.first.y; j < square.end.y; ++j) {
        for (int i = square.first.x; i < square.end.x; ++i) {
            double& height = grid.heights[square.indexOf(i, j)];
            if (std::isnan(height))
                height = rough_.heightAt(roughIndex({i, j})) + (bends ? above.heights[around.indexOf(i, j)] : 0);
        }
    }
    return grid;
}

}  // namespace berm
