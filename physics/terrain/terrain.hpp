// The resting soil. Tiles are made on first touch, so the cost follows the soil that moves and not the site's size.
#pragma once

#include <memory>
#include <vector>

#include "physics/core/hash.hpp"
#include "physics/soil/soil.hpp"
#include "physics/terrain/tile.hpp"

namespace berm {

struct Surface {
    double height = 0;  // m
    Vec2 gradient{0};

    Vec3 normal() const { return glm::normalize(Vec3(-gradient, 1)); }
};

// The cells from `first` to `last`, both included. Empty when last is below first.
struct CellRange {
    Cell first, last;
};

class Terrain {
public:
    Terrain(std::shared_ptr<const Site> site, Soil soil);

    const Site& site() const { return *site_; }
    const Soil& soil() const { return soil_; }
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

    // The soil's cohesion at the surface of a column, Pa.
    double surfaceCohesion(Cell cell) const;

    // Lowers a column to `level`, but not into the rock, and moves its soil to `store`.
    void cut(Cell cell, double level, Mass& store);

    // Raises a column with loose soil from `store`.
    void fill(Cell cell, Mass& store, Mass amount);

    // All the bank soil that was ever cut or that slid.
    Mass loosened() const { return loosened_; }

    // The mass of one metre of a column, kg.
    double bankPerMetre() const { return bankPerMetre_; }
    double loosePerMetre() const { return loosePerMetre_; }

    // A tool, or the soil in its active zone, holds the columns that it covers: nothing slides onto them or off them.
    // A hold lasts for one step. Columns that are held step after step with `remember` keep their standing levels.
    void hold(Cell cell, bool remember);
    bool held(Cell cell) const {
        const Column* column = find(cell);
        return column != nullptr && column->heldAt == step_;
    }
    void beginStep();

    // The ground as it stood before the present zones cut into it.
    Levels standing(Cell cell) const;
    Levels standing(const Vec2& point) const;

    // Columns whose slope may have changed wait in a queue. takeQueue() swaps it for the empty `cells`.
    void queue(Cell cell);
    void takeQueue(std::vector<Cell>& cells);
    bool settled() const { return queue_.empty(); }

    // The voxels' mass, counted afresh, less what they held at the start.
    Mass massGained() const;

    const std::vector<Tile>& tiles() const { return tiles_; }
    void forgetChanges();
    void hash(Hasher& hasher) const;

private:
    static constexpr int kBlockSize = 32;  // tiles a side in a block of the two-level index

    // The four samples round a point, and its place between them.
    struct Square {
        Cell corner;
        Vec2 share;
    };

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
    Levels untouched(Cell cell) const {
        const double start = site_->height(cell.i, cell.j);
        return {start, start};
    }

    Square squareAt(const Vec2& point) const;
    Tile& touch(Cell cell);
    Tile& makeTile(Cell cell);
    Voxel& voxel(Tile& tile, int index, int layer);
    void makeLayer(Tile& tile, int layer);
    Mass startingMass(Cell cell, int layer) const;
    double thickness(const Voxel& voxel) const;
    void queueWithNeighbours(Cell cell);

    std::shared_ptr<const Site> site_;
    Soil soil_;
    double bankPerMetre_, loosePerMetre_;
    double bankRise_, looseRise_;  // m of a column for each unit of Mass

    int blockColumns_;
    std::vector<int> blocks_;  // where each block starts in slots_; untouched blocks share the empty one at 0
    std::vector<int> slots_;   // indices into tiles_, or -1
    std::vector<Tile> tiles_;
    Mass loosened_ = 0;

    std::uint32_t step_ = 2;  // so that a heldAt of 0 is neither this step nor the last
    std::vector<Cell> held_, heldBefore_, queue_;
};

}  // namespace berm
