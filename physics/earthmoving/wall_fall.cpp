#include "physics/earthmoving/wall_fall.hpp"

#include <algorithm>
#include <cmath>

#include "physics/earthmoving/wall_spot.hpp"
#include "physics/terrain/heap.hpp"

namespace berm {
namespace {

// These two keep a step within a few milliseconds.
constexpr double kMostParticles = 4500;  // of all kinds, after a fall; more if they are fine
constexpr double kMostColumns = 1500;    // cut in one step

constexpr double kStartSpeed = 0.5;  // down the plane, m/s. Slower particles would count as resting, and merge at once
constexpr double kSizeSpread = 0.07;
constexpr double kNarrowestBand = 3;  // particles

// The kind that most of a column is at a level.
int kindAt(const Terrain& terrain, Cell cell, double level) {
    const Levels levels = terrain.levels(cell);
    if (level <= levels.bank) return terrain.strata().kindAt(levels.datum - level);
    return terrain.topSoil(cell).commonestKind();
}

}  // namespace

double WallFall::release(const WallWedge& wedge, double from, Terrain& terrain, LooseSoil& loose,
                         std::span<const Footprint> footprints) {
    const double cell = terrain.cellSize(), spacing = 2 * loose.sizes.greatestRadius();
    double run = cell;
    for (const WallWedge::Section& section : wedge.sections) run = std::max(run, section.back - section.toe);
    double to = std::min(from + std::max(kMostColumns * square(cell) / run, cell), wedge.length / 2);
    findPieces(wedge, from, to, terrain, footprints);

    // In a close packing each particle takes spacing^3 / sqrt 2.
    const std::size_t most =
        std::min(loose.mostParticles, static_cast<std::size_t>(kMostParticles * loose.sizes.fineness()));
    const std::size_t room = most - std::min(loose.particles.size(), most);
    double wanted = 0;
    for (const Piece& piece : pieces_)
        wanted += (piece.top - piece.bottom) * square(cell / spacing) * std::sqrt(2) / spacing;
    if (wanted > static_cast<double>(room)) {
        const double width = (to - from) * static_cast<double>(room) / wanted;
        if (width < kNarrowestBand * spacing) {
            slump(wedge, terrain);
            return to;
        }
        to = from + width;
        findPieces(wedge, from, to, terrain, footprints);
    }
    if (!pieces_.empty()) breakUp(wedge, terrain, loose, room);
    return to;
}

// Also wipes out the cracks, which are about to become the wall's new edge.
void WallFall::findPieces(const WallWedge& wedge, double from, double to, Terrain& terrain,
                          std::span<const Footprint> footprints) {
    const double margin = 1.5 * terrain.cellSize();  // for the zigzag of a face between the sections
    Vec2 low(kInfinity), high(-kInfinity);
    for (const WallWedge::Section& section : wedge.sections) {
        for (const double into : {section.toe - margin, section.back + margin}) {
            low = glm::min(low, glm::min(wedge.point(into, from), wedge.point(into, to)));
            high = glm::max(high, glm::max(wedge.point(into, from), wedge.point(into, to)));
        }
    }
    pieces_.clear();
    const CellRange range = terrain.cellsWithin(low, high);
    for (int j = range.first.j; j <= range.last.j; ++j) {
        for (int i = range.first.i; i <= range.last.i; ++i) {
            const Vec2 place = wedge.place(terrain.centre({i, j}));
            if (place.y < from || place.y >= to) continue;
            const WallWedge::Section section = wedge.sectionAt(place.y);
            if (!section.slides() || place.x < section.toe - margin || place.x > section.back + margin) continue;
            if (terrain.crack({i, j}) > 0) terrain.setCrack({i, j}, 0);
            const double bottom = section.level + std::max(place.x - section.toe, 0.0) * wedge.rise;
            const Levels levels = terrain.levels({i, j});
            // Loose soil slides by itself.
            if (levels.bank > bottom && !heldByTool(terrain, footprints, {i, j}))
                pieces_.push_back({{i, j}, bottom, levels.surface});
        }
    }
}

// The points of a face-centred cubic lattice that lie in the pieces: those of a plain one whose indices have an even
// sum. Each sphere is shrunk a little, and shifted by no more than it shrank, so none can touch another.
void WallFall::findSeats(const Terrain& terrain, double spacing) {
    const double pitch = spacing / std::sqrt(2);
    const auto indexAt = [&](double coordinate) { return static_cast<std::int64_t>(std::ceil(coordinate / pitch)); };
    seats_.clear();
    for (const Piece& piece : pieces_) {
        const Vec2 low = (Vec2(piece.cell.i, piece.cell.j) - 0.5) * terrain.cellSize();
        const Vec2 high = (Vec2(piece.cell.i, piece.cell.j) + 0.5) * terrain.cellSize();
        const std::int64_t lowest = indexAt(piece.bottom), end = indexAt(piece.top - spacing / 2);
        for (std::int64_t y = indexAt(low.y); y < indexAt(high.y); ++y) {
            for (std::int64_t x = indexAt(low.x); x < indexAt(high.x); ++x) {
                for (std::int64_t z = (x + y + lowest) % 2 == 0 ? lowest : lowest + 1; z < end; z += 2) {
                    const std::uint64_t key = 4 * static_cast<std::uint64_t>((x * 1000003 + y) * 10007 + z);
                    const double shrink = kSizeSpread * scatter(key) * spacing / 2;
                    const Vec3 shift = Vec3(scatter(key + 1), scatter(key + 2), scatter(key + 3)) - 0.5;
                    const Vec3 position = Vec3(x, y, z) * pitch + shift * shrink;
                    seats_.push_back({position, spacing / 2 - shrink, kindAt(terrain, piece.cell, position.z)});
                }
            }
        }
    }
}

void WallFall::breakUp(const WallWedge& wedge, Terrain& terrain, LooseSoil& loose, std::size_t room) {
    const double spacing = 2 * loose.sizes.greatestRadius();
    findSeats(terrain, spacing);
    Earth soil;
    double depths = 0;
    for (const Piece& piece : pieces_) {
        terrain.cut(piece.cell, piece.bottom, soil);
        depths += piece.top - piece.bottom;
    }

    index_.build(loose.particles, spacing);
    std::erase_if(seats_, [&](const Seat& seat) {
        const Vec2 plan(seat.position), toRim = glm::min(plan, terrain.site().extent() - plan);
        if (std::min({toRim.x, toRim.y, seat.position.z - terrain.surface(plan).height}) < seat.radius) return true;
        if (loose.particles.size() == 0) return false;
        const auto near = index_.near(loose.particles, seat.position, neighbours_);
        return std::any_of(near.begin(), near.end(), [&](const ParticleIndex::Neighbour& other) {
            return glm::length(other.offset) < seat.radius + loose.particles.radius[other.particle];
        });
    });
    seats_.resize(std::min(seats_.size(), room));

    const Vec3 velocity = -kStartSpeed * glm::normalize(Vec3(wedge.inward, wedge.rise));
    for (const Seat& seat : seats_) {
        if (soil.of[seat.kind] >= loose.sizes.massAt(seat.radius, seat.kind))
            loose.makeParticle(seat.position, velocity, seat.radius, seat.kind, soil.of[seat.kind]);
    }

    // Soil that swells has more mass than particles fit in its place. The rest rides down on top of them, fluidized.
    // Lower down it would soon join the ground, which would rise and swallow them.
    for (const Piece& piece : pieces_) {
        const double depth = piece.top - piece.bottom;
        const Vec3 top(terrain.centre(piece.cell), piece.top - std::min(depth, spacing) / 2);
        loose.fluidize(top, 0, soil, &piece == &pieces_.back() || depth >= depths ? 1 : depth / depths);
        depths -= depth;
    }
}

// Loosens the pieces where they stand. What they swell by would lift the crest, so it is laid before the toe.
void WallFall::slump(const WallWedge& wedge, Terrain& terrain) const {
    const double cell = terrain.cellSize();
    for (const Piece& piece : pieces_) {
        Earth soil;
        terrain.cut(piece.cell, piece.bottom, soil);
        const double volume = terrain.strata().looseVolume(soil);
        if (volume <= 0) continue;
        terrain.fill(piece.cell, soil, std::min((piece.top - piece.bottom) * square(cell) / volume, 1.0));
        if (soil.empty()) continue;
        const Vec2 place = wedge.place(terrain.centre(piece.cell));
        const WallWedge::Section section = wedge.sectionAt(place.y);
        const Vec2 before = wedge.point(section.toe - 3 * cell - std::abs(place.x - section.toe) / 2, place.y);
        const bool open = terrain.surface(before).height < piece.top - cell;  // not a trench's other side
        heapUp(terrain, open ? before : terrain.centre(piece.cell), cell, soil);
    }
}

}  // namespace berm
