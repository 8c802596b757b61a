// The part of Terrain that looks inside a column: what soil is where, and how it is cut, laid and compacted.
#include <algorithm>
#include <cmath>

#include "physics/soil/laws.hpp"
#include "physics/terrain/terrain.hpp"

namespace berm {
namespace {

// A skin of loose soil thinner than this leaves the surface partly as strong as the bank, m.
constexpr double kThinSkin = 0.05;

// A packed voxel thinner than this share of a cell is topped up, and not buried, so that stacks stay short.
constexpr double kThinVoxel = 0.25;

// Compaction that would thin a voxel by less than this is not worth its cost, and a steady load comes to an end, m.
constexpr double kLeastSettlement = 1e-6;

double bankCompaction(const Tile& tile, int index, int layer) {
    return layer < std::ssize(tile.bank) && !tile.bank[layer].empty() ? tile.bank[layer][index] : 1.0;
}

}  // namespace

Earth Terrain::looseVoxel(const Tile& tile, int index, int layer) const {
    Earth earth;
    const Mass* mass = &tile.loose[layer].mass[static_cast<std::size_t>(index) * strata_.kinds()];
    for (int kind = 0; kind < strata_.kinds(); ++kind) earth.of[kind] = mass[kind];
    return earth;
}

// The bank soil of one column down to a depth. What a cut yields is the difference of two of these, so it adds up.
Earth Terrain::bankAbove(double depth) const {
    Earth earth;
    for (const Strata::Layer& layer : strata_.layers()) {
        if (layer.top >= depth) break;
        const double volume = (std::min(layer.bottom, depth) - layer.top) * square(site_->cell);
        earth.of[layer.kind] += massOf(volume * strata_.soil(layer.kind).density);
    }
    return earth;
}

// The depth, before any compaction, of the bank soil that is now at `level`.
double Terrain::depthAt(const Tile& tile, int index, double level) const {
    const Column& column = tile.columns[index];
    double depth = column.dug, left = std::max(column.now.bank - level, 0.0);
    for (auto layer = static_cast<int>(depth / site_->cell); layer < std::ssize(tile.bank); ++layer) {
        const double compaction = bankCompaction(tile, index, layer);
        const double thickness = ((layer + 1) * site_->cell - depth) / compaction;
        if (left < thickness) return depth + left * compaction;
        left -= thickness;
        depth = (layer + 1) * site_->cell;
    }
    return depth + left;
}

Material Terrain::materialAt(Cell cell, double level) const {
    const int found = tileIndex(cell);
    if (found < 0) return strata_.bank(strata_.kindAt(site_->height(cell.i, cell.j) - level));
    const Tile& tile = tiles_[found];
    const int index = indexInTile(cell);
    const Column& column = tile.columns[index];
    if (column.stacked > 0 && level > column.now.bank) {
        int layer = column.stacked - 1;
        for (double top = column.now.surface; layer > 0 && level < top - tile.loose[layer].thickness[index]; --layer) {
            top -= tile.loose[layer].thickness[index];
        }
        return strata_.mixture(looseVoxel(tile, index, layer),
                               tile.loose[layer].thickness[index] * square(site_->cell));
    }
    const double depth = depthAt(tile, index, level);
    const double compaction = bankCompaction(tile, index, static_cast<int>(depth / site_->cell));
    const int kind = strata_.kindAt(depth);
    return compaction == 1 ? strata_.bank(kind) : materialOf(strata_.soil(kind), compaction);
}

Material Terrain::surfaceMaterial(Cell cell) const {
    const Levels column = levels(cell);
    const double skin = column.surface - column.bank;
    if (skin <= 0) return materialAt(cell, column.bank);
    const Material loose = materialAt(cell, column.surface - std::min(skin, kThinSkin) / 2);
    if (skin >= kThinSkin) return loose;
    Material both;
    both.add(loose, skin / kThinSkin);
    both.add(materialAt(cell, column.bank), 1 - skin / kThinSkin);
    return both;
}

Earth Terrain::topSoil(Cell cell) const {
    const Column* column = find(cell);
    if (column == nullptr || column->stacked == 0) return {};
    return looseVoxel(tiles_[tileIndex(cell)], indexInTile(cell), column->stacked - 1);
}

double Terrain::topCompaction(Cell cell) const {
    const Column* column = find(cell);
    if (column == nullptr) return 1;
    const Tile& tile = tiles_[tileIndex(cell)];
    const int index = indexInTile(cell);
    if (column->stacked == 0) return bankCompaction(tile, index, static_cast<int>(column->dug / site_->cell));
    const Earth earth = topSoil(cell);
    double inBank = 0;
    for (int kind = 0; kind < strata_.kinds(); ++kind) inBank += kilograms(earth.of[kind]) / strata_.soil(kind).density;
    return inBank / (tile.loose[column->stacked - 1].thickness[index] * square(site_->cell));
}

double Terrain::massAbove(Cell cell, double level) const {
    level = std::max(level, site_->rock);
    const int found = tileIndex(cell);
    if (found < 0) return kilograms(bankAbove(site_->height(cell.i, cell.j) - level).total());
    const Tile& tile = tiles_[found];
    const int index = indexInTile(cell);
    const Column& column = tile.columns[index];
    double mass = 0, top = column.now.surface;
    for (int layer = column.stacked - 1; layer >= 0 && top > level; --layer) {
        const double thickness = tile.loose[layer].thickness[index];
        mass += kilograms(looseVoxel(tile, index, layer).total()) * std::min((top - level) / thickness, 1.0);
        top -= thickness;
    }
    if (level >= column.now.bank) return mass;
    return mass + kilograms(bankAbove(depthAt(tile, index, level)).total() - bankAbove(column.dug).total());
}

void Terrain::cut(Cell cell, double level, Earth& store) {
    level = std::max(level, site_->rock);
    if (!(level < height(cell))) return;
    Tile& tile = touch(cell);
    const int index = indexInTile(cell);
    Column& column = tile.columns[index];
    cutLoose(tile, index, level, store);
    if (level < column.now.bank) cutBank(tile, index, level, store);
    column.now.surface = column.stacked > 0 ? level : column.now.bank;
    tile.changed = true;
    queueWithNeighbours(cell);
}

void Terrain::cutLoose(Tile& tile, int index, double level, Earth& store) const {
    constexpr double kDust = 1e-9;  // m
    Column& column = tile.columns[index];
    for (double top = column.now.surface; column.stacked > 0; --column.stacked) {
        LooseLayer& layer = tile.loose[column.stacked - 1];
        double& thickness = layer.thickness[index];
        const bool whole = level <= column.now.bank || top - level > thickness - kDust;
        const double share = whole ? 1 : std::max(top - level, 0.0) / thickness;
        Mass* mass = &layer.mass[static_cast<std::size_t>(index) * strata_.kinds()];
        for (int kind = 0; kind < strata_.kinds(); ++kind)
            transfer(mass[kind], store.of[kind], shareOf(mass[kind], share));
        top -= thickness;
        thickness *= 1 - share;
        if (!whole) break;
    }
}

void Terrain::cutBank(Tile& tile, int index, double level, Earth& store) {
    Column& column = tile.columns[index];
    const double depth = depthAt(tile, index, level);
    const Earth before = bankAbove(column.dug);
    Earth bank = bankAbove(depth);
    for (int kind = 0; kind < strata_.kinds(); ++kind) {
        loosened_ += transfer(bank.of[kind], store.of[kind], bank.of[kind] - before.of[kind]);
    }
    column.dug = depth;
    column.now.bank = level;
    column.now.datum = level + depth;
    column.crack = 0;
}

void Terrain::fill(Cell cell, Earth& store, double share) {
    const double rise = share * strata_.looseVolume(store) / square(site_->cell);
    if (!(rise > 0)) return;
    Tile& tile = touch(cell);
    const int index = indexInTile(cell);
    if (rise <= site_->cell) {
        stack(tile, index, store, share);
    } else {
        Earth portion;
        transfer(store, portion, share);
        for (auto left = static_cast<int>(std::ceil(rise / site_->cell)); left > 0; --left)
            stack(tile, index, portion, 1.0 / left);
    }
    tile.changed = true;
    queue(cell);
}

// Adds up to a cell's thickness of soil to the top voxel, or starts a new one if that is full or has been packed.
void Terrain::stack(Tile& tile, int index, Earth& store, double share) const {
    Earth added;
    for (int kind = 0; kind < strata_.kinds(); ++kind)
        transfer(store.of[kind], added.of[kind], shareOf(store.of[kind], share));
    const double area = square(site_->cell);
    const double rise = strata_.looseVolume(added) / area;
    if (rise <= 0) return;

    Column& column = tile.columns[index];
    bool closed = true;
    if (column.stacked > 0) {
        const double thickness = tile.loose[column.stacked - 1].thickness[index];
        const auto packed = [&] {
            return strata_.looseVolume(looseVoxel(tile, index, column.stacked - 1)) > 1.001 * thickness * area;
        };
        closed = thickness > kThinVoxel * site_->cell && (thickness + rise / 2 > site_->cell || packed());
    }
    if (closed && column.stacked++ == std::ssize(tile.loose)) {
        tile.loose.push_back(
            {std::vector<double>(kTileArea), std::vector<Mass>(static_cast<std::size_t>(kTileArea) * strata_.kinds())});
    }
    LooseLayer& layer = tile.loose[column.stacked - 1];
    Mass* mass = &layer.mass[static_cast<std::size_t>(index) * strata_.kinds()];
    for (int kind = 0; kind < strata_.kinds(); ++kind) transfer(added.of[kind], mass[kind], added.of[kind]);
    layer.thickness[index] += rise;
    column.now.surface += rise;
}

double Terrain::compact(Cell cell, double pressure, double radius, double most) {
    const Levels before = levels(cell);
    if (!(pressure > 0 && radius > 0 && most > 0) || (before.surface == before.bank && pressure <= leastYield_))
        return 0;
    Tile& tile = touch(cell);
    const int index = indexInTile(cell);
    const double loose = compactLoose(tile, index, pressure, radius, most);
    const double bank = compactBank(tile, index, pressure, radius, most - loose);
    if (loose + bank <= 0) return 0;
    Column& column = tile.columns[index];
    column.now.bank -= bank;
    column.now.datum -= bank;
    column.now.surface = column.stacked > 0 ? column.now.surface - loose - bank : column.now.bank;
    tile.changed = true;
    queueWithNeighbours(cell);
    return loose + bank;
}

// Of a column of loosened soil that has borne `stress`, m.
double Terrain::packedThickness(const Earth& earth, double stress) const {
    double volume = 0;
    for (int kind = 0; kind < strata_.kinds(); ++kind) {
        if (earth.of[kind] == 0) continue;
        const Soil& soil = strata_.soil(kind);
        volume += kilograms(earth.of[kind]) /
                  std::max(soil.density * compactionUnder(soil, stress, true), soil.looseDensity());
    }
    return volume / square(site_->cell);
}

double Terrain::settlement(Cell cell, double pressure, double radius) const {
    const int found = tileIndex(cell), index = indexInTile(cell);
    const Tile* tile = found < 0 ? nullptr : &tiles_[found];
    double below = 0, sunk = 0;  // below the patch, once the soil above has given
    for (int layer = tile != nullptr ? tile->columns[index].stacked - 1 : -1; layer >= 0; --layer) {
        const double thickness = tile->loose[layer].thickness[index];
        const double stress = pressure * stressShare(radius, below + thickness / 2);
        const double packed = std::min(packedThickness(looseVoxel(*tile, index, layer), stress), thickness);
        sunk += thickness - packed;
        below += packed;
    }
    if (pressure <= leastYield_) return sunk > kLeastSettlement ? sunk : 0;

    const double bottom = tile != nullptr ? depthAt(*tile, index, site_->rock) : height(cell) - site_->rock;
    for (double top = tile != nullptr ? tile->columns[index].dug : 0; top < bottom;) {
        const double span = std::min(std::max(radius, below) / 4, bottom - top), middle = top + span / 2;
        const double had = tile != nullptr ? bankCompaction(*tile, index, static_cast<int>(middle / site_->cell)) : 1;
        const double stress = pressure * stressShare(radius, below + span / 2);
        if (stress <= leastYield_ || span <= kLeastSettlement) break;
        const double wanted = std::max(compactionUnder(strata_.soil(strata_.kindAt(middle)), stress), had);
        sunk += span / had - span / wanted;
        below += span / wanted;
        top += span;
    }
    return sunk > kLeastSettlement ? sunk : 0;
}

double Terrain::compactLoose(Tile& tile, int index, double pressure, double radius, double most) const {
    double depth = 0, sunk = 0;
    for (int layer = tile.columns[index].stacked - 1; layer >= 0 && sunk < most; --layer) {
        double& thickness = tile.loose[layer].thickness[index];
        const double stress = pressure * stressShare(radius, depth + thickness / 2);
        const double packed = packedThickness(looseVoxel(tile, index, layer), stress);
        const double loss = std::min(thickness - packed, most - sunk);
        if (loss > kLeastSettlement && packed > 0) {
            thickness -= loss;
            sunk += loss;
        }
        depth += thickness;
    }
    return sunk;
}

double Terrain::compactBank(Tile& tile, int index, double pressure, double radius, double most) const {
    const Column& column = tile.columns[index];
    const double size = site_->cell;
    const double bottom = depthAt(tile, index, site_->rock);
    double depth = column.now.surface - column.now.bank, sunk = 0;
    for (auto layer = static_cast<int>(column.dug / size); layer * size < bottom && sunk < most; ++layer) {
        const double top = std::max(layer * size, column.dug), span = std::min((layer + 1) * size, bottom) - top;
        if (span <= 0) continue;
        const double had = bankCompaction(tile, index, layer);
        const double stress = pressure * stressShare(radius, depth + span / had / 2);
        if (stress <= leastYield_) break;
        depth += span / had;
        const double wanted = compactionUnder(strata_.soil(strata_.kindAt(top + span / 2)), stress);
        if (wanted <= had || span / had - span / wanted <= kLeastSettlement) continue;

        if (layer >= std::ssize(tile.bank)) tile.bank.resize(layer + 1);
        if (tile.bank[layer].empty()) tile.bank[layer].assign(kTileArea, 1);
        float& compaction = tile.bank[layer][index];
        compaction = static_cast<float>(span / std::max(span / wanted, span / had - (most - sunk)));
        sunk += span / had - span / compaction;
    }
    return sunk;
}

Earth Terrain::massGained() const {
    Earth gained;
    for (const Tile& tile : tiles_) {
        for (int index = 0; index < kTileArea; ++index) {
            const Earth dug = bankAbove(tile.columns[index].dug);
            for (int kind = 0; kind < strata_.kinds(); ++kind) gained.of[kind] -= dug.of[kind];
            for (int layer = 0; layer < tile.columns[index].stacked; ++layer) {
                const Earth voxel = looseVoxel(tile, index, layer);
                for (int kind = 0; kind < strata_.kinds(); ++kind) gained.of[kind] += voxel.of[kind];
            }
        }
    }
    return gained;
}

}  // namespace berm
