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

// A cube one cell on a side. Its loose soil lies on its bank soil, and only a column's top voxel has room to spare.
struct Voxel {
    Mass bank = 0;
    Mass loose = 0;
};

// Two levels of a column, m.
struct Levels {
    double surface = 0;
    double bank = 0;  // the top of the soil that was never disturbed
};

struct Column {
    Levels now;
    Levels standing;           // while it is held: as it stood before the tool cut into it
    std::int32_t top = 0;      // the layer of its highest voxel; layer k starts at z = k * cell
    std::uint32_t heldAt = 0;  // the last step in which a tool held it
    std::uint64_t queued = 0;  // 1 while it waits to have its slope checked
};

inline constexpr int kTileArea = kTileSize * kTileSize;

struct Tile {
    int x = 0, y = 0;
    bool changed = false;  // since it was last handed out for drawing
    std::vector<Column> columns;

    // Layers of kTileArea voxels from `firstLayer` up. One that was never written is empty, and is as the site began.
    int firstLayer = 0;
    std::vector<std::vector<Voxel>> layers;
};

constexpr int indexInTile(Cell cell) {
    return (cell.j & (kTileSize - 1)) * kTileSize + (cell.i & (kTileSize - 1));
}

constexpr Cell cellInTile(const Tile& tile, int index) {
    return {tile.x * kTileSize + index % kTileSize, tile.y * kTileSize + index / kTileSize};
}

}  // namespace berm
