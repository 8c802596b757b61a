#include "physics/terrain/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace berm {
namespace {

double leastYield(const Strata& strata) {
    double least = kInfinity;
    for (int kind = 0; kind < strata.kinds(); ++kind) {
        if (strata.soil(kind).compressionIndex > 0) least = std::min(least, strata.soil(kind).preconsolidation);
    }
    return least;
}

}  // namespace

Terrain::Terrain(std::shared_ptr<const Site> site, Strata strata)
    : site_(std::move(site)),
      strata_(std::move(strata)),
      leastYield_(leastYield(strata_)),
      blockColumns_((site_->columns - 1) / (kBlockSize * kTileSize) + 1),
      blocks_(static_cast<std::size_t>(blockColumns_) * ((site_->rows - 1) / (kBlockSize * kTileSize) + 1), 0),
      slots_(kBlockSize * kBlockSize, -1) {}

void Terrain::changeSoil(int kind, const Soil& soil) {
    strata_.change(kind, soil);
    leastYield_ = leastYield(strata_);
}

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

Surface Terrain::surface(const Vec2& point) const {
    const SampleSquare square = squareAt(point);
    const Cell corner = square.corner;
    // Most squares lie in one tile, which is then looked up once.
    if ((corner.i + 1) % kTileSize == 0 || (corner.j + 1) % kTileSize == 0)
        return square.surface(site_->cell, [&](Cell cell) { return height(cell); });
    const Column* first = find(corner);
    if (first == nullptr) return square.surface(site_->cell, [&](Cell cell) { return site_->height(cell.i, cell.j); });
    return square.surface(
        site_->cell, [&](Cell cell) { return first[(cell.j - corner.j) * kTileSize + cell.i - corner.i].now.surface; });
}

void Terrain::setCrack(Cell cell, double crack) {
    Tile& tile = touch(cell);
    tile.columns[indexInTile(cell)].crack = static_cast<float>(crack);
    tile.changed = true;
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
    return {std::max(column->standing.surface, column->now.surface), column->standing.bank, column->standing.datum};
}

Levels Terrain::standing(const Vec2& point) const {
    const auto [at, share] = squareAt(point);
    const auto blend = [](const Levels& a, const Levels& b, double toB) {
        return Levels{glm::mix(a.surface, b.surface, toB), glm::mix(a.bank, b.bank, toB),
                      glm::mix(a.datum, b.datum, toB)};
    };
    return blend(blend(standing(at), standing(Cell{at.i + 1, at.j}), share.x),
                 blend(standing(Cell{at.i, at.j + 1}), standing(Cell{at.i + 1, at.j + 1}), share.x), share.y);
}

void Terrain::queue(Cell cell) {
    Column& column = touch(cell).columns[indexInTile(cell)];
    if (std::exchange(column.queued, 1) == 0) queue_.push_back(cell);
}

void Terrain::queueWithNeighbours(Cell cell) {
    if (inner(cell)) {
        Column* middle = &touch(cell).columns[indexInTile(cell)];
        for (const Cell step : {Cell{0, 0}, {-1, 0}, {0, -1}, {1, 0}, {0, 1}}) {
            if (std::exchange(middle[step.j * kTileSize + step.i].queued, 1) == 0)
                queue_.push_back({cell.i + step.i, cell.j + step.j});
        }
        return;
    }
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

void Terrain::forgetChanges() {
    for (Tile& tile : tiles_) tile.changed = false;
}

void Terrain::hash(Hasher& hasher) const {
    for (const Tile& tile : tiles_) {
        hasher.add(Cell{tile.x, tile.y});
        hasher.add(tile.columns);
        for (const LooseLayer& layer : tile.loose) {
            hasher.add(layer.thickness);
            hasher.add(layer.mass);
        }
        for (const std::vector<float>& layer : tile.bank) hasher.add(layer);
    }
    hasher.add(queue_);
    hasher.add(loosened_);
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
    }
    return tile;
}

}  // namespace berm
