#include "physics/earthmoving/bearing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "physics/soil/laws.hpp"

namespace berm {
namespace {

using Place = Imprint::Place;

// The ground feels a load with this lag, s. Without it, the jolt with which a sinking body stops would sink it again.
constexpr double kLag = 0.25;

// In a step the ground sinks by no more than a share of the sole's elastic depth, so that the body stays on it.
constexpr double kSinkShare = 0.4;
constexpr double kSlowestSinking = 0.02, kFastestSinking = 0.3;  // m/s

// Soil is pushed aside at the full rate under this much more than it can bear, and not at all under the second.
constexpr double kFullOverload = 0.3, kLeastOverload = 0.005;

// Ground that has borne a sole for this many steps is tried again only once in so many.
constexpr int kDoze = 8;

constexpr double kLeastWall = 1e-3;  // m
constexpr std::array<Cell, 4> kNeighbours{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

// Whether soil is on the move beside a track, and above it.
bool soilRunsAt(const Terrain& terrain, const Sole& sole) {
    constexpr double kNear = 1.5, kAbove = 0.03;  // m
    if (sole.endRadius <= 0) return false;
    return std::any_of(terrain.queued().begin(), terrain.queued().end(), [&](Cell cell) {
        const Vec2 outside = glm::abs(toSole(sole, terrain.centre(cell))) - sole.halfSize;
        if (outside.x > kNear || outside.y > kNear) return false;
        const Levels levels = terrain.levels(cell);
        const double plane = sole.centre.z + glm::dot(sole.gradient, terrain.centre(cell) - Vec2(sole.centre));
        return levels.surface > levels.bank && levels.surface > plane + kAbove;
    });
}

// Nothing that falls or slides can get in under a track. A column at a brink stays free to fall away.
void holdAllUnder(Terrain& terrain, const Sole& sole) {
    const Vec2 reach = sole.halfSize + Vec2(sole.endRadius, 0) + 1.5 * terrain.cellSize();
    forColumnsRound(terrain, sole, reach, [&](Cell cell, const Vec2&) {
        const auto brink = [&](Cell step) {
            const Cell next{cell.i + step.i, cell.j + step.j};
            return terrain.contains(next) && terrain.height(cell) - terrain.height(next) > terrain.cellSize() / 2;
        };
        if (std::none_of(kNeighbours.begin(), kNeighbours.end(), brink)) terrain.hold(cell, false);
    });
}

}  // namespace

void Bearing::step(Terrain& terrain, std::span<const Footprint> footprints, double gravity) {
    std::swap(footings_, before_);
    footings_.clear();
    for (std::size_t k = 0; k < footprints.size();) {
        const Sole& sole = footprints[k].sole;
        double load = 0;
        for (; k < footprints.size() && footprints[k].sole.key == sole.key; ++k) load += footprints[k].load;
        if (sole.key == 0) continue;
        const auto known =
            std::find_if(before_.begin(), before_.end(), [&](const Footing& old) { return old.key == sole.key; });
        footings_.push_back(known != before_.end() ? *known : Footing{.key = sole.key});
        bear(terrain, sole, load, gravity, footings_.back());
    }
}

double Bearing::rollingResistance(std::uint64_t sole) const {
    for (const Footing& footing : footings_) {
        if (footing.key == sole) return footing.resistance;
    }
    return 0;
}

void Bearing::bear(Terrain& terrain, const Sole& sole, double load, double gravity, Footing& footing) {
    footing.load += (load - footing.load) * kStep / kLag;
    footing.quiet = footing.quiet < 2 * kDoze - 1 ? footing.quiet + 1 : kDoze;
    const bool pressing = load > 0 && footing.quiet <= kDoze;
    const bool threatened = soilRunsAt(terrain, sole);
    if (!pressing && !threatened && footing.holding == 0) return;

    imprint_.take(terrain, sole);
    if (pressing && !imprint_.columns().empty()) {
        const double pressure = footing.load / imprint_.area();
        const double most = std::clamp(kSinkShare * imprint_.depth(), kSlowestSinking * kStep, kFastestSinking * kStep);
        const double overload = 1 - capacity(terrain, sole, gravity) / pressure;
        const double shear = overload > kLeastOverload ? most * std::min(overload / kFullOverload, 1.0) : 0;
        if (compact(terrain, pressure, most - shear / 2)) footing.quiet = 0;
        if (shear > 0 && pushAside(terrain, sole, shear / 2)) footing.quiet = 0;
    }
    if (threatened) holdAllUnder(terrain, sole);
    footing.holding = holdSides(terrain, sole) || threatened ? 1 : 0;
}

// The stress spreads from the whole area that bears, as if that were round.
bool Bearing::compact(Terrain& terrain, double pressure, double most) const {
    const double radius = std::sqrt(imprint_.area() / kPi);
    double sunk = 0;
    for (const Imprint::Pressed& column : imprint_.columns()) {
        sunk += terrain.compact(column.cell, pressure * column.share, radius, most * column.share);
    }
    return sunk > 0;
}

// Terzaghi (1943): q = c Nc + rho g D Nq + rho g B Ngamma / 2, for the soil within a width below the sole.
double Bearing::capacity(const Terrain& terrain, const Sole& sole, double gravity) const {
    constexpr int kSamples = 4;
    const double width = imprint_.width();
    const Vec2 centre = fromSole(sole, imprint_.centre());
    const Cell cell = terrain.nearest(centre);
    Material soil;
    for (int k = 0; k < kSamples; ++k) {
        soil.add(terrain.materialAt(cell, terrain.height(cell) - width * (k + 0.5) / kSamples), 1.0 / kSamples);
    }

    // D is taken from the ground beyond the berms, on both sides so that a slope cancels out.
    double depth = -terrain.surface(centre).height;
    const double aside = sole.halfSize.y + std::abs(imprint_.centre().y) + imprint_.border() + 1.5 * width;
    for (const double side : {-aside, aside}) {
        depth += terrain.surface(fromSole(sole, imprint_.centre() + Vec2(0, side))).height / 2;
    }

    // Nq = 1 + Nc tan phi, so an overburden acts as itself plus a cohesion (Caquot 1934).
    const double overburden = soil.density * gravity * std::max(depth, 0.0);
    soil.cohesion += overburden * soil.friction;
    return overburden + bearingCapacity(soil, width, gravity);
}

// The soil comes up in berms, one width wide, near where the pressure is. A track leaves none ahead or behind.
bool Bearing::pushAside(Terrain& terrain, const Sole& sole, double depth) {
    const double band = std::max(imprint_.width(), 2 * terrain.cellSize());
    const Vec2 inner = sole.halfSize + Vec2(sole.endRadius, 0) + imprint_.border();
    const double reach = imprint_.area() / imprint_.width() + inner.y + band;
    berms_.clear();
    double weights = 0;
    forColumnsRound(terrain, sole, inner + Vec2(sole.endRadius > 0 ? 0 : band, band),
                    [&](Cell cell, const Vec2& local) {
                        const double out = glm::length(glm::max(glm::abs(local) - inner, 0.0)) / band;
                        const double nearness = 1 - glm::distance(local, imprint_.centre()) / reach;
                        if (out <= 0 || out >= 1 || nearness <= 0 || terrain.held(cell)) return;
                        berms_.push_back({cell, out * square(1 - out) * nearness});
                        weights += berms_.back().weight;
                    });
    if (berms_.empty()) return false;

    Earth earth;
    for (const Imprint::Pressed& column : imprint_.columns()) {
        if (column.place != Place::fringe)
            terrain.cut(column.cell, terrain.height(column.cell) - depth * column.share, earth);
    }
    if (earth.empty()) return false;
    for (const Berm& berm : berms_) {
        terrain.fill(berm.cell, earth, berm.weight < weights ? berm.weight / weights : 1);
        weights -= berm.weight;
    }
    terrain.fill(berms_.back().cell, earth);
    return true;
}

// The body's own sides keep the walls of its print up. If these slid in under it, it would ride up on them for ever.
bool Bearing::holdSides(Terrain& terrain, const Sole& sole) const {
    bool holding = false;
    for (const Imprint::Pressed& column : imprint_.columns()) {
        if (column.place != Place::rim) continue;
        const Cell cell = column.cell;
        const double height = terrain.height(cell);
        const bool track = sole.endRadius > 0;
        const bool sunk = height != terrain.site().height(cell.i, cell.j);
        if (!sunk && !track) continue;
        double wall = 0;
        for (const Cell step : kNeighbours) {
            const Cell next{cell.i + step.i, cell.j + step.j};
            if (!terrain.contains(next) || (!sunk && terrain.height(next) == terrain.levels(next).bank)) continue;
            const double slope = std::max(glm::dot(sole.gradient, terrain.centre(step)), 0.0);
            wall = std::max(wall, terrain.height(next) - height - slope);
        }
        // Soil that rises over a block buries it. A track has no such way to ignore it, and would be lifted.
        if (wall < kLeastWall || (wall > sole.height && !track)) continue;
        terrain.hold(cell, false);
        holding = true;
    }
    return holding;
}

void Bearing::hash(Hasher& hasher) const {
    hasher.add(footings_);
}

}  // namespace berm
