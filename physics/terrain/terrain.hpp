// The resting soil. Tiles are made on first touch, so the cost follows the soil that moves and not the site's size.
#pragma once

#include <memory>
#include <vector>

#include "physics/core/hash.hpp"
#include "physics/soil/strata.hpp"
#include "physics/terrain/surface.hpp"

namespace berm {

// The cells from `first` to `last`, both included. Empty when last is below first.
struct CellRange {
    Cell first, last;
};

class Terrain {
public:
    Terrain(std::shared_ptr<const Site> site, Strata strata);

    const Site& site() const { return *site_; }
    const Strata& strata() const { return strata_; }
    void changeSoil(int kind, const Soil& soil);  // of the same density
    double cellSize() const { return site_->cell; }
    Vec2 centre(Cell cell) const { return Vec2(cell.i, cell.j) * site_->cell; }
    bool contains(Cell cell) const {
        return cell.i >= 0 && cell.j >= 0 && cell.i < site_->columns && cell.j < site_->rows;
    }
    Cell nearest(const Vec2& point) const;
    CellRange cellsWithin(const Vec2& low, const Vec2& high) const;

    Levels levels(Cell cell) const {
        const Column* column = find(cell);
        return column != nullptr ? column->now : untouched(cell);
    }
    double height(Cell cell) const { return levels(cell).surface; }

    // Bilinear between samples. Beyond the rim, the nearest point of the site.
    Surface surface(const Vec2& point) const;

    // A column whose neighbours all lie in its own tile, at 1 and kTileSize columns either way. Null for any other,
    // and where nothing has been touched.
    const Column* innerColumn(Cell cell) const { return inner(cell) ? find(cell) : nullptr; }

    // The soil in a column at a height. Above the surface, the soil at the surface.
    Material materialAt(Cell cell, double level) const;

    // The soil that a contact with a column meets. A thin loose skin hides the bank only in part.
    Material surfaceMaterial(Cell cell) const;

    // The soil in a column's top voxel if that is loose, and its compaction w whether it is or not.
    Earth topSoil(Cell cell) const;
    double topCompaction(Cell cell) const;

    // What cut() would take, kg.
    double massAbove(Cell cell, double level) const;

    // Lowers a column to `level`, but not into the rock, and moves its soil to `store`.
    void cut(Cell cell, double level, Earth& store);

    // Raises a column with `share` of `store`, which lies loose.
    void fill(Cell cell, Earth& store, double share = 1);

    // Compacts a column that is under a patch of `radius` m which bears `pressure` Pa. The stress spreads and fades
    // with depth. Returns how far the column sinks, m; it stops at `most`, so that a load can be let down gradually.
    double compact(Cell cell, double pressure, double radius, double most = kInfinity);

    // How far compact() would sink it in the end, m, reckoned in slices that are thin for the patch.
    double settlement(Cell cell, double pressure, double radius) const;

    double crack(Cell cell) const {
        const Column* column = find(cell);
        return column != nullptr ? column->crack : 0;
    }
    void setCrack(Cell cell, double crack);

    // All the bank soil that was ever cut or that slid.
    Mass loosened() const { return loosened_; }

    // A tool, or the soil in its active zone, holds the columns that it covers: nothing slides onto them or off them.
    // A hold lasts for one step. Columns that are held step after step with `remember` keep their standing levels.
    void hold(Cell cell, bool remember);
    bool held(Cell cell) const {
        const Column* column = find(cell);
        return column != nullptr && holds(*column);
    }
    bool holds(const Column& column) const { return column.heldAt == step_; }
    void beginStep();

    // The ground as it stood before the present zones cut into it.
    Levels standing(Cell cell) const;
    Levels standing(const Vec2& point) const;

    // Columns whose slope may have changed wait in a queue. takeQueue() swaps it for the empty `cells`.
    void queue(Cell cell);
    void takeQueue(std::vector<Cell>& cells);
    std::span<const Cell> queued() const { return queue_; }
    bool settled() const { return queue_.empty(); }

    // The soil of each kind, counted afresh from the columns and voxels, less what there was at the start.
    Earth massGained() const;

    const std::vector<Tile>& tiles() const { return tiles_; }
    void forgetChanges();
    void hash(Hasher& hasher) const;

private:
    static constexpr int kBlockSize = 32;  // tiles a side in a block of the two-level index

    int blockIndex(Cell cell) const {
        constexpr unsigned kSpan = kBlockSize * kTileSize;
        return static_cast<int>(static_cast<unsigned>(cell.j) / kSpan * blockColumns_ +
                                static_cast<unsigned>(cell.i) / kSpan);
    }
    static int indexInBlock(Cell cell) {
        return static_cast<int>(static_cast<unsigned>(cell.j) / kTileSize % kBlockSize * kBlockSize +
                                static_cast<unsigned>(cell.i) / kTileSize % kBlockSize);
    }
    int tileIndex(Cell cell) const { return slots_[blocks_[blockIndex(cell)] + indexInBlock(cell)]; }
    const Column* find(Cell cell) const {
        const int tile = tileIndex(cell);
        return tile < 0 ? nullptr : &tiles_[tile].columns[indexInTile(cell)];
    }
    bool inner(Cell cell) const {
        const auto within = [](int index, int count) {
            return static_cast<unsigned>(index - 1) % kTileSize < kTileSize - 2 && index + 1 < count;
        };
        return within(cell.i, site_->columns) && within(cell.j, site_->rows);
    }
    Levels untouched(Cell cell) const {
        const double start = site_->height(cell.i, cell.j);
        return {start, start, start};
    }

    SampleSquare squareAt(const Vec2& point) const { return {point, site_->cell, site_->columns, site_->rows}; }
    Tile& touch(Cell cell);
    Tile& makeTile(Cell cell);
    void queueWithNeighbours(Cell cell);

    // These are in voxels.cpp.
    Earth looseVoxel(const Tile& tile, int index, int layer) const;
    Earth bankAbove(double depth) const;
    double depthAt(const Tile& tile, int index, double level) const;
    void cutLoose(Tile& tile, int index, double level, Earth& store) const;
    void cutBank(Tile& tile, int index, double level, Earth& store);
    void stack(Tile& tile, int index, Earth& store, double share) const;
    double packedThickness(const Earth& earth, double stress) const;
    double compactLoose(Tile& tile, int index, double pressure, double radius, double most) const;
    double compactBank(Tile& tile, int index, double pressure, double radius, double most) const;

    std::shared_ptr<const Site> site_;
    Strata strata_;
    double leastYield_;  // no bank soil compacts under less than this stress, Pa

    int blockColumns_;
    std::vector<int> blocks_;  // where each block starts in slots_; untouched blocks share the empty one at 0
    std::vector<int> slots_;   // indices into tiles_, or -1
    std::vector<Tile> tiles_;
    Mass loosened_ = 0;

    std::uint32_t step_ = 2;  // so that a heldAt of 0 is neither this step nor the last
    std::vector<Cell> held_, heldBefore_, queue_;
};

}  // namespace berm
