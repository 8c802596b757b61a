#include "app/site/grid_raster.hpp"

#include <fmt/format.h>

#include <atomic>
#include <stdexcept>

#include "app/files/input_error.hpp"
#include "app/site/grid_blocks.hpp"
#include "app/site/grid_tally.hpp"

namespace berm {
namespace {

constexpr int kTurnedPiece = 256;  // samples a side that are resampled at once

HeightGrid emptyBlock(const Lattice& whole, int firstColumn, int firstRow, int columns, int rows) {
    if (std::min({firstColumn, firstRow, columns, rows}) < 0 || firstColumn + columns > whole.columns ||
        firstRow + rows > whole.rows) {
        throw std::logic_error("a block outside the grid was asked for");
    }
    return unmeasured({columns, rows, whole.place(firstColumn, firstRow), whole.spacing});
}

// With the same edges, and `most` samples a side or fewer.
Lattice coarser(const Lattice& fine, int most) {
    const int step = (std::max(fine.columns, fine.rows) - 1) / std::max(most, 2) + 1;
    if (step == 1) return fine;
    const int columns = std::max(2, (fine.columns - 1) / step + 1), rows = std::max(2, (fine.rows - 1) / step + 1);
    const Vec2 spacing = fine.edges().size() / Vec2(columns, rows);
    return {columns, rows, fine.edges().low + spacing / 2.0, spacing};
}

// For each of `count` samples, which of `cells` lies under its middle.
std::vector<int> nearestCells(int count, int cells) {
    std::vector<int> nearest(count);
    for (int k = 0; k < count; ++k) nearest[k] = static_cast<int>((k + 0.5) * cells / count);
    return nearest;
}

// Heights picked evenly from a level, in the file's order. Returns whether there were no fillers among them.
bool pickHeights(const GridSource& source, int level, int width, int height, const OnProgress& progress,
                 std::vector<double>& heights) {
    const ImageLevel shape = source.cells->levels()[level];
    const std::vector<int> xs = nearestCells(width, shape.width), ys = nearestCells(height, shape.height);
    const auto firstFrom = [](const std::vector<int>& cells, int from) {
        return static_cast<int>(std::lower_bound(cells.begin(), cells.end(), from) - cells.begin());
    };
    heights.resize(static_cast<std::size_t>(width) * height);
    std::atomic<bool> clean = true;
    scanCells(*source.cells, level, progress, [&](int, const GridCells& cells, const PixelBox& piece, bool again) {
        const int firstI = firstFrom(xs, piece.x), endI = firstFrom(xs, piece.x + piece.width);
        const int endJ = firstFrom(ys, piece.y + piece.height);
        std::vector<double> row(piece.width);
        for (int j = firstFrom(ys, piece.y); j < endJ && firstI < endI; ++j) {
            cells.read(level, {piece.x, ys[j], piece.width, 1}, again || j + 1 < endJ, row.data());
            for (int i = firstI; i < endI; ++i) {
                const double value = row[xs[i] - piece.x];
                if (source.rule.filler(value) && !source.rule.declared(value)) clean = false;
                heights[static_cast<std::size_t>(j) * width + i] = source.rule.height(value);
            }
        }
    });
    return clean;
}

// An overview that was made with no knowledge of a filler has it blended into the ground, and is of no use.
std::vector<double> coarseHeights(const GridSource& source, int width, int height, const OnProgress& progress) {
    const std::vector<ImageLevel> levels = source.cells->levels();
    int level = std::isnan(source.rule.noData[1]) ? static_cast<int>(levels.size()) - 1 : 0;
    while (level > 0 && (levels[level].width < width || levels[level].height < height)) --level;
    std::vector<double> heights;
    if (level == 0 || !pickHeights(source, level, width, height, {}, heights)) {
        pickHeights(source, 0, width, height, progress, heights);
    }
    return heights;
}

class UprightRaster final : public Raster {
public:
    UprightRaster(GridSource source, const std::optional<Vec2>& first) : source_(std::move(source)) {
        const ImageLevel shape = source_.cells->levels()[0];
        const Vec2 cell(std::abs(source_.transform[1]), std::abs(source_.transform[5]));
        const Vec2 own = first.value_or(ownEdges(source_.transform, shape).low + cell / 2.0);
        lattice_ = {shape.width, shape.height, Vec2(source_.reference.toMetres({own, 0})),
                    cell * source_.reference.scale};
    }

    Lattice lattice() const override { return lattice_; }

    HeightGrid read(int firstColumn, int firstRow, int columns, int rows) const override {
        HeightGrid block = emptyBlock(lattice_, firstColumn, firstRow, columns, rows);
        if (block.heights.empty()) return block;
        const PixelBox box{eastFirst() ? lattice_.columns - firstColumn - columns : firstColumn,
                           northFirst() ? lattice_.rows - firstRow - rows : firstRow, columns, rows};
        source_.cells->read(0, box, true, block.heights.data());
        for (double& value : block.heights) value = source_.rule.height(value);
        startFromSouthWest(block);
        return block;
    }

    HeightGrid overview(int most, const OnProgress& progress) const override {
        const Lattice coarse = coarser(lattice_, most);
        HeightGrid grid{coarse.columns, coarse.rows, coarse.first, coarse.spacing,
                        coarseHeights(source_, coarse.columns, coarse.rows, progress)};
        startFromSouthWest(grid);
        return grid;
    }

    Tally tally(const OnProgress& progress) const override {
        return tallyGrid(source_, std::max(lattice_.spacing.x, lattice_.spacing.y), progress);
    }

private:
    bool eastFirst() const { return source_.transform[1] < 0; }
    bool northFirst() const { return source_.transform[5] < 0; }

    void startFromSouthWest(HeightGrid& grid) const {
        const auto row = [&](int j) { return grid.heights.begin() + static_cast<std::ptrdiff_t>(j) * grid.columns; };
        for (int j = 0; northFirst() && j < grid.rows / 2; ++j) {
            std::swap_ranges(row(j), row(j + 1), row(grid.rows - 1 - j));
        }
        for (int j = 0; eastFirst() && j < grid.rows; ++j) std::reverse(row(j), row(j + 1));
    }

    GridSource source_;
    Lattice lattice_;
};

// Heights in a file's order, over a box of its cells.
struct CellPatch {
    PixelBox box;
    std::vector<double> heights;

    double at(int x, int y) const {
        x -= box.x;
        y -= box.y;
        if (x < 0 || y < 0 || x >= box.width || y >= box.height) return std::nan("");
        return heights[static_cast<std::size_t>(y) * box.width + x];
    }

    // Bilinear, and beside a gap the height of the cell itself.
    double between(const Vec2& cell) const {
        // Where cells are sheared nearly flat, a place may be more of them away than an int can count.
        if (!(glm::length(cell) < 1e9)) return std::nan("");
        const Vec2 corner = glm::floor(cell - 0.5), t = cell - 0.5 - corner;
        const int x = static_cast<int>(corner.x), y = static_cast<int>(corner.y);
        const double height =
            glm::mix(glm::mix(at(x, y), at(x + 1, y), t.x), glm::mix(at(x, y + 1), at(x + 1, y + 1), t.x), t.y);
        return std::isnan(height) ? at(x + (t.x < 0.5 ? 0 : 1), y + (t.y < 0.5 ? 0 : 1)) : height;
    }
};

class TurnedRaster final : public Raster {
public:
    explicit TurnedRaster(GridSource source) : source_(std::move(source)), shape_(source_.cells->levels()[0]) {
        const GeoTransform& t = source_.transform;
        const Vec2 scale = source_.reference.scale;
        const double spacing = std::min(glm::length(Vec2(t[1], t[4]) * scale), glm::length(Vec2(t[2], t[5]) * scale));
        if (!(spacing > 0)) throw InputError(fmt::format("{}: its cells have no size", source_.file.string()));
        const SiteBox own = ownEdges(t, shape_);
        const Vec2 counts = glm::max(glm::ceil(own.size() * scale / spacing - 1e-6), 2.0);
        if (!(counts.x <= 1e6 && counts.y <= 1e6)) {
            throw InputError(fmt::format("{}: turned north up it would have {} x {} cells; export it north up",
                                         source_.file.string(), counts.x, counts.y));
        }
        lattice_ = {static_cast<int>(counts.x), static_cast<int>(counts.y),
                    Vec2(source_.reference.toMetres({own.low, 0})) + spacing / 2, Vec2(spacing)};
    }

    Lattice lattice() const override { return lattice_; }

    HeightGrid read(int firstColumn, int firstRow, int columns, int rows) const override {
        HeightGrid block = emptyBlock(lattice_, firstColumn, firstRow, columns, rows);
        for (int y = 0; y < rows; y += kTurnedPiece) {
            for (int x = 0; x < columns; x += kTurnedPiece) {
                const int width = std::min(kTurnedPiece, columns - x), height = std::min(kTurnedPiece, rows - y);
                const CellPatch patch = patchUnder({firstColumn + x, firstRow + y, width, height});
                for (int j = y; j < y + height; ++j) {
                    for (int i = x; i < x + width; ++i) {
                        block.heights[static_cast<std::size_t>(j) * columns + i] =
                            patch.between(cellAt(lattice_.place(firstColumn + i, firstRow + j)));
                    }
                }
            }
        }
        return block;
    }

    HeightGrid overview(int most, const OnProgress& progress) const override {
        HeightGrid grid = unmeasured(coarser(lattice_, most));
        const PixelBox box{0, 0, std::min(shape_.width, 2 * most), std::min(shape_.height, 2 * most)};
        const CellPatch patch{box, coarseHeights(source_, box.width, box.height, progress)};
        const Vec2 shrink = Vec2(box.width, box.height) / Vec2(shape_.width, shape_.height);
        for (int j = 0; j < grid.rows; ++j) {
            for (int i = 0; i < grid.columns; ++i) {
                grid.heights[static_cast<std::size_t>(j) * grid.columns + i] =
                    patch.between(cellAt(grid.lattice().place(i, j)) * shrink);
            }
        }
        return grid;
    }

    // The heights are the file's own. The samples that are missing follow from the area that is measured.
    Tally tally(const OnProgress& progress) const override {
        Tally tally = tallyGrid(source_, lattice_.spacing.x, progress);
        const Vec2 scale = source_.reference.scale / lattice_.spacing;
        const double measured =
            (1.0 * shape_.width * shape_.height - tally.missing) * std::abs(determinant()) * scale.x * scale.y;
        tally.missing = std::max<std::int64_t>(0, std::llround(lattice_.count() - measured));
        return tally;
    }

private:
    double determinant() const {
        return source_.transform[1] * source_.transform[5] - source_.transform[2] * source_.transform[4];
    }

    Vec2 cellAt(const Vec2& place) const {
        const GeoTransform& t = source_.transform;
        const Vec2 own = Vec2(source_.reference.toOwn({place, 0})) - Vec2(t[0], t[3]);
        return Vec2(t[5] * own.x - t[2] * own.y, t[1] * own.y - t[4] * own.x) / determinant();
    }

    CellPatch patchUnder(const PixelBox& samples) const {
        SiteBox cells;
        for (const int j : {samples.y, samples.y + samples.height}) {
            for (const int i : {samples.x, samples.x + samples.width}) cells.add(cellAt(lattice_.place(i, j)));
        }
        cells = cells.grown(2).within({Vec2(0), Vec2(shape_.width, shape_.height)});
        if (cells.empty()) return {};
        const glm::ivec2 low(cells.low), size = glm::ivec2(glm::ceil(cells.high)) - low;
        CellPatch patch{{low.x, low.y, size.x, size.y}};
        patch.heights.resize(patch.box.count());
        source_.cells->read(0, patch.box, true, patch.heights.data());
        for (double& value : patch.heights) value = source_.rule.height(value);
        return patch;
    }

    GridSource source_;
    ImageLevel shape_;
    Lattice lattice_;
};

}  // namespace

bool isUpright(const GeoTransform& t, const ImageLevel& shape) {
    return std::abs(t[2]) * shape.height < 0.01 * std::abs(t[1]) &&
           std::abs(t[4]) * shape.width < 0.01 * std::abs(t[5]);
}

SiteBox ownEdges(const GeoTransform& t, const ImageLevel& shape) {
    SiteBox edges;
    for (const int y : {0, shape.height}) {
        for (const int x : {0, shape.width}) edges.add({t[0] + t[1] * x + t[2] * y, t[3] + t[4] * x + t[5] * y});
    }
    return edges;
}

// No survey has cells under a millimetre.
bool looksLikeDegrees(const GeoTransform& transform, const SiteBox& edges) {
    return std::hypot(transform[1], transform[4]) < 0.001 && edges.low.x >= -180.01 && edges.high.x <= 360.01 &&
           edges.low.y >= -90.01 && edges.high.y <= 90.01;
}

std::shared_ptr<const Raster> makeRaster(GridSource source, const std::optional<Vec2>& first) {
    if (isUpright(source.transform, source.cells->levels()[0])) {
        return std::make_shared<UprightRaster>(std::move(source), first);
    }
    return std::make_shared<TurnedRaster>(std::move(source));
}

}  // namespace berm
