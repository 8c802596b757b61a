#include "physics/terrain/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/soil/laws.hpp"

namespace berm {
namespace {

// A skin of loose soil thinner than this leaves the surface as strong as the bank, m.
constexpr double kThinSkin = 0.05;

int clampedIndex(double index, int last) {
    return index > 0 ? static_cast<int>(std::min(index, static_cast<double>(last))) : 0;  // NaN gives 0
}

}  // namespace

Terrain::Terrain(std::shared_ptr<const Site> site, Soil soil)
    : site_(std::move(site)),
      soil_(std::move(soil)),
      bankPerMetre_(soil_.density * square(site_->cell)),
      loosePerMetre_(soil_.looseDensity() * square(site_->cell)),
      bankRise_(kilograms(1) / bankPerMetre_),
      looseRise_(kilograms(1) / loosePerMetre_),
      blockColumns_((site_->columns - 1) / (kBlockSize * kTileSize) + 1),
      blocks_(static_cast<std::size_t>(blockColumns_) * ((site_->rows - 1) / (kBlockSize * kTileSize) + 1), 0),
      slots_(kBlockSize * kBlockSize, -1) {}

Cell Terrain::nearest(const Vec2& point) const {
    return {clampedIndex(point.x / site_->cell + 0.5, site_->columns - 1),
            clampedIndex(point.y / site_->cell + 0.5, site_->rows - 1)};
}

CellRange Terrain::cellsWithin(const Vec2& low, const Vec2& high) const {
    const Vec2 first = glm::ceil(low / site_->cell);
    const Vec2 end = glm::floor(high / site_->cell) + 1.0;
    return {{clampedIndex(first.x, site_->columns), clampedIndex(first.y, site_->rows)},
            {clampedIndex(end.x, site_->columns) - 1, clampedIndex(end.y, site_->rows) - 1}};
}

Terrain::Square Terrain::squareAt(const Vec2& point) const {
    const Vec2 grid = point / site_->cell;
    const Cell corner{clampedIndex(grid.x, site_->columns - 2), clampedIndex(grid.y, site_->rows - 2)};
    return {corner, glm::clamp(grid - Vec2(corner.i, corner.j), 0.0, 1.0)};
}

Surface Terrain::surface(const Vec2& point) const {
    const auto [at, share] = squareAt(point);
    const double southWest = height(at), southEast = height({at.i + 1, at.j});
    const double northWest = height({at.i, at.j + 1}), northEast = height({at.i + 1, at.j + 1});
    const double south = glm::mix(southWest, southEast, share.x), north = glm::mix(northWest, northEast, share.x);
    const Vec2 rise(glm::mix(southEast - southWest, northEast - northWest, share.y), north - south);
    return {glm::mix(south, north, share.y), rise / site_->cell};
}

double Terrain::surfaceCohesion(Cell cell) const {
    const Levels column = levels(cell);
    const double looseShare = std::min((column.surface - column.bank) / kThinSkin, 1.0);
    return soil_.cohesion * glm::mix(1.0, kLooseCohesionShare, looseShare);
}

void Terrain::cut(Cell cell, double level, Mass& store) {
    level = std::max(level, site_->rock);
    if (!(level < height(cell))) return;
    Tile& tile = touch(cell);
    const int index = indexInTile(cell);
    Column& column = tile.columns[index];

    for (; column.top * site_->cell > level; --column.top) {
        Voxel& whole = voxel(tile, index, column.top);
        transfer(whole.loose, store, whole.loose);
        loosened_ += transfer(whole.bank, store, whole.bank);
    }
    Voxel& top = voxel(tile, index, column.top);
    const double keep = level - column.top * site_->cell;
    transfer(top.loose, store, massOf((thickness(top) - keep) * loosePerMetre_));
    if (top.loose == 0) loosened_ += transfer(top.bank, store, massOf((thickness(top) - keep) * bankPerMetre_));

    column.now.surface = column.top * site_->cell + thickness(top);
    column.now.bank = std::min(column.now.bank, column.now.surface);
    tile.changed = true;
    queueWithNeighbours(cell);
}

void Terrain::fill(Cell cell, Mass& store, Mass amount) {
    amount = std::min(amount, store);
    if (amount <= 0) return;
    Tile& tile = touch(cell);
    const int index = indexInTile(cell);
    Column& column = tile.columns[index];
    for (;; ++column.top) {
        Voxel& top = voxel(tile, index, column.top);
        const Mass room = massOf((site_->cell - thickness(top)) * loosePerMetre_);
        amount -= transfer(store, top.loose, std::min(amount, room));
        column.now.surface = column.top * site_->cell + thickness(top);
        if (amount == 0) break;
    }
    tile.changed = true;
    queue(cell);
}

void Terrain::hold(Cell cell, bool remember) {
    Column& column = touch(cell).columns[indexInTile(cell)];
    if (column.heldAt == step_) return;
    column.standing = remember ? standing(cell) : column.now;
    column.heldAt = step_;
    held_.push_back(cell);
}

void Terrain::beginStep() {
    for (const Cell cell : heldBefore_) {
        if (!held(cell)) queueWithNeighbours(cell);
    }
    std::swap(held_, heldBefore_);
    held_.clear();
    ++step_;
}

Levels Terrain::standing(Cell cell) const {
    const Column* column = find(cell);
    if (column == nullptr) return untouched(cell);
    if (column->heldAt + 1 < step_) return column->now;
    return {std::max(column->standing.surface, column->now.surface), column->standing.bank};
}

Levels Terrain::standing(const Vec2& point) const {
    const auto [at, share] = squareAt(point);
    const auto blend = [](const Levels& a, const Levels& b, double toB) {
        return Levels{glm::mix(a.surface, b.surface, toB), glm::mix(a.bank, b.bank, toB)};
    };
    return blend(blend(standing(at), standing(Cell{at.i + 1, at.j}), share.x),
                 blend(standing(Cell{at.i, at.j + 1}), standing(Cell{at.i + 1, at.j + 1}), share.x), share.y);
}

void Terrain::queue(Cell cell) {
    Column& column = touch(cell).columns[indexInTile(cell)];
    if (std::exchange(column.queued, 1) == 0) queue_.push_back(cell);
}

void Terrain::queueWithNeighbours(Cell cell) {
    queue(cell);
    if (cell.i > 0) queue({cell.i - 1, cell.j});
    if (cell.j > 0) queue({cell.i, cell.j - 1});
    if (cell.i + 1 < site_->columns) queue({cell.i + 1, cell.j});
    if (cell.j + 1 < site_->rows) queue({cell.i, cell.j + 1});
}

void Terrain::takeQueue(std::vector<Cell>& cells) {
    cells.clear();
    std::swap(cells, queue_);
    for (const Cell cell : cells) touch(cell).columns[indexInTile(cell)].queued = 0;
}

Mass Terrain::massGained() const {
    Mass gained = 0;
    for (const Tile& tile : tiles_) {
        int layer = tile.firstLayer;
        for (const std::vector<Voxel>& voxels : tile.layers) {
            for (int index = 0; index < std::ssize(voxels); ++index) {
                gained += voxels[index].bank + voxels[index].loose - startingMass(cellInTile(tile, index), layer);
            }
            ++layer;
        }
    }
    return gained;
}

void Terrain::forgetChanges() {
    for (Tile& tile : tiles_) tile.changed = false;
}

void Terrain::hash(Hasher& hasher) const {
    for (const Tile& tile : tiles_) {
        hasher.add(Cell{tile.x, tile.y});
        hasher.add(tile.columns);
        for (const std::vector<Voxel>& voxels : tile.layers) hasher.add(voxels);
    }
    hasher.add(queue_);
}

Tile& Terrain::touch(Cell cell) {
    const int tile = tileIndex(cell);
    return tile < 0 ? makeTile(cell) : tiles_[tile];
}

Tile& Terrain::makeTile(Cell cell) {
    int& block = blocks_[blockIndex(cell)];
    if (block == 0) {
        block = static_cast<int>(slots_.size());
        slots_.resize(slots_.size() + kBlockSize * kBlockSize, -1);
    }
    slots_[block + indexInBlock(cell)] = static_cast<int>(tiles_.size());
    Tile& tile = tiles_.emplace_back();
    tile.x = cell.i / kTileSize;
    tile.y = cell.j / kTileSize;
    tile.columns.resize(kTileArea);
    for (int index = 0; index < kTileArea; ++index) {
        const Cell inside = cellInTile(tile, index);
        if (!contains(inside)) continue;
        Column& column = tile.columns[index];
        column.now = column.standing = untouched(inside);
        column.top = static_cast<std::int32_t>(std::floor(column.now.surface / site_->cell));
    }
    return tile;
}

Voxel& Terrain::voxel(Tile& tile, int index, int layer) {
    const int slot = layer - tile.firstLayer;
    if (slot < 0 || slot >= std::ssize(tile.layers) || tile.layers[slot].empty()) makeLayer(tile, layer);
    return tile.layers[layer - tile.firstLayer][index];
}

void Terrain::makeLayer(Tile& tile, int layer) {
    if (tile.layers.empty()) tile.firstLayer = layer;
    if (layer < tile.firstLayer) {
        tile.layers.insert(tile.layers.begin(), tile.firstLayer - layer, {});
        tile.firstLayer = layer;
    }
    const int slot = layer - tile.firstLayer;
    if (slot >= std::ssize(tile.layers)) tile.layers.resize(slot + 1);
    std::vector<Voxel>& voxels = tile.layers[slot];
    voxels.resize(kTileArea);
    for (int index = 0; index < kTileArea; ++index) voxels[index].bank = startingMass(cellInTile(tile, index), layer);
}

Mass Terrain::startingMass(Cell cell, int layer) const {
    if (!contains(cell)) return 0;
    const double filled = std::clamp(site_->height(cell.i, cell.j) - layer * site_->cell, 0.0, site_->cell);
    return massOf(filled * bankPerMetre_);
}

double Terrain::thickness(const Voxel& voxel) const {
    return static_cast<double>(voxel.bank) * bankRise_ + static_cast<double>(voxel.loose) * looseRise_;
}

}  // namespace berm
