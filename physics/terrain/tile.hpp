// A square of resting soil: a heightfield, and the voxels under it that hold the mass.
#pragma once

#include <cstdint>
#include <vector>

#include "physics/core/mass.hpp"
#include "physics/terrain/site.hpp"

namespace berm {

// A height sample, and the column of soil one cell square that stands on it.
struct Cell {
    int i = 0, j = 0;
    bool operator==(const Cell&) const = default;
};

// The levels of a column, m.
struct Levels {
    double surface = 0;
    double bank = 0;   // the top of the soil that was never dug
    double datum = 0;  // the layers of that soil lie at their depths below this. It sinks as they are compacted
};

// Bank soil, with a stack of loose voxels on it.
struct Column {
    Levels now;
    Levels standing;           // while it is held: as it stood before the tool cut into it
    double dug = 0;            // the depth of bank soil that it has lost, measured before any compaction, m
    std::int32_t stacked = 0;  // loose voxels
    std::uint32_t heldAt = 0;  // the last step in which a tool held it
    std::uint32_t queued = 0;  // 1 while it waits to have its slope checked
    float crack = 0;           // from 0 to 1, at which the wall that it is on falls
};

inline constexpr int kTileArea = kTileSize * kTileSize;

// One voxel of loose soil for each column of a tile. A voxel is about a cell thick, and less as it is compacted.
struct LooseLayer {
    std::vector<double> thickness;  // m
    std::vector<Mass> mass;         // column by column, of each kind
};

// Voxels move with their soil, so compaction thins them and no mass passes between them.
struct Tile {
    int x = 0, y = 0;
    bool changed = false;  // since it was last handed out for drawing
    std::vector<Column> columns;
    std::vector<LooseLayer> loose;  // from the bank up

    // The compaction of the bank's voxels, from the starting surface down. A layer that is missing or empty is all 1.
    std::vector<std::vector<float>> bank;
};

constexpr int indexInTile(Cell cell) {
    return (cell.j & (kTileSize - 1)) * kTileSize + (cell.i & (kTileSize - 1));
}

constexpr Cell cellInTile(const Tile& tile, int index) {
    return {tile.x * kTileSize + index % kTileSize, tile.y * kTileSize + index / kTileSize};
}

}  // namespace berm
