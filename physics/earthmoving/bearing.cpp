#include "physics/earthmoving/bearing.hpp"

#include <algorithm>
#include <cmath>

#include "physics/earthmoving/dent.hpp"
#include "physics/earthmoving/subsoil.hpp"

namespace berm {
namespace {

using Place = Imprint::Place;

// The ground feels a load with this lag, s. Without it, the jolt with which a sinking body stops would sink it again.
constexpr double kLag = 0.25;

// In a step the ground sinks by no more than a share of the sole's elastic depth, so that the body stays on it.
constexpr double kSinkShare = 0.4;
constexpr double kSlowestSinking = 0.02, kFastestSinking = 0.3;  // m/s

// Soil is pushed aside at the full rate under this much more than it can bear, and not at all under the second.
// Between them the rate goes as the square root of the excess, so that sinking ends and does not just die away.
constexpr double kFullOverload = 0.3, kLeastOverload = 0.005;
constexpr double kFreshOverload = 0.04;  // what it takes to start soil that has come to rest

// A column under less than this share of the capacity stays put, so that a lump is sheared off and not ridden down.
constexpr double kSpared = 0.7;

// Ground that has borne a sole for this many steps is tried again only once in so many.
constexpr int kDoze = 8;

constexpr int kLongestHop = 30;  // steps: a sole that is off the ground for less keeps its rut in mind

constexpr double kLeastWall = 1e-3;  // m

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

}  // namespace

void Bearing::step(Terrain& terrain, std::span<const Footprint> footprints, double gravity) {
    std::swap(footings_, before_);
    footings_.clear();
    for (const Footprint& print : footprints) {
        if (print.dent.halfSize.x > 0) pressDent(terrain, print, berms_);
    }
    for (std::size_t k = 0; k < footprints.size();) {
        const Sole& sole = footprints[k].sole;
        double load = 0;
        for (; k < footprints.size() && footprints[k].sole.key == sole.key; ++k) load += footprints[k].load;
        if (sole.key == 0) continue;
        const auto known =
            std::find_if(before_.begin(), before_.end(), [&](const Footing& old) { return old.key == sole.key; });
        footings_.push_back(known != before_.end() ? *known : Footing{.key = sole.key});
        footings_.back().away = 0;
        bear(terrain, sole, load, gravity, footings_.back());
    }
    for (Footing& old : before_) {
        const auto same = [&](const Footing& footing) { return footing.key == old.key; };
        old.load = 0;
        if (++old.away < kLongestHop && std::none_of(footings_.begin(), footings_.end(), same))
            footings_.push_back(old);
    }
}

double Bearing::rollingResistance(std::uint64_t sole) const {
    for (const Footing& footing : footings_) {
        if (footing.key == sole) return footing.rut.resistance;
    }
    return 0;
}

void Bearing::bear(Terrain& terrain, const Sole& sole, double load, double gravity, Footing& footing) {
    footing.load += (load - footing.load) * kStep / kLag;
    footing.quiet = footing.quiet < 2 * kDoze - 1 ? footing.quiet + 1 : kDoze;
    const bool pressing = load > 0 && footing.quiet <= kDoze;
    if (sole.endRadius > 0 && ruts_.roll(terrain, sole, load, gravity, pressing, footing.rut)) footing.quiet = 0;
    if (sole.kind == Sole::Kind::tyre) return;

    const bool threatened = soilRunsAt(terrain, sole);
    if (!pressing && !threatened && footing.holding == 0) return;

    imprint_.take(terrain, sole);
    if (pressing && !imprint_.columns().empty()) {
        const double pressure = footing.load / imprint_.area();
        const double most = std::clamp(kSinkShare * imprint_.depth(), kSlowestSinking * kStep, kFastestSinking * kStep);
        const double overload = 1 - capacity(terrain, sole, gravity) / pressure;
        const double shear = overload > (footing.quiet < kDoze ? kLeastOverload : kFreshOverload)
                                 ? most * std::sqrt(std::min(overload / kFullOverload, 1.0))
                                 : 0;
        if (compact(terrain, pressure, most - shear / 2)) footing.quiet = 0;
        if (shear > 0 && pushAside(terrain, sole, shear / 2, kSpared * (1 - overload))) footing.quiet = 0;
    }
    if (threatened) holdUnder(terrain, sole, sole.halfSize + Vec2(sole.endRadius, 0) + 1.5 * terrain.cellSize());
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

double Bearing::capacity(const Terrain& terrain, const Sole& sole, double gravity) const {
    const double width = imprint_.width();
    const Vec2 centre = fromSole(sole, imprint_.centre());

    // D is taken from the ground beyond the berms, on both sides so that a slope cancels out.
    double depth = -terrain.surface(centre).height;
    const double aside = sole.halfSize.y + std::abs(imprint_.centre().y) + std::max(imprint_.border(), 1.5 * width);
    for (const double side : {-aside, aside}) {
        depth += groundBeside(terrain, terrain.nearest(centre), fromSole(sole, imprint_.centre() + Vec2(0, side))) / 2;
    }
    return StripCapacity(soilBelow(terrain, terrain.nearest(centre), kInfinity, width), width, gravity).at(depth);
}

// The soil comes up in berms, one width wide, near where the pressure is. A track leaves none ahead or behind.
bool Bearing::pushAside(Terrain& terrain, const Sole& sole, double depth, double spared) {
    const double band = Berms::bandFor(terrain, imprint_.width());
    const Vec2 inner = sole.halfSize + Vec2(sole.endRadius, 0) + imprint_.border();
    const double reach = imprint_.area() / imprint_.width() + inner.y + band;
    const auto nearness = [&](const Vec2& local) { return 1 - glm::distance(local, imprint_.centre()) / reach; };
    if (!berms_.plan(terrain, sole, inner, band, inner + Vec2(sole.endRadius > 0 ? 0 : band, band), nearness))
        return false;

    Earth earth;
    for (const Imprint::Pressed& column : imprint_.columns()) {
        const double share = (column.share - spared) / (1 - spared);
        if (column.place != Place::fringe) terrain.cut(column.cell, terrain.height(column.cell) - depth * share, earth);
    }
    if (earth.empty()) return false;
    berms_.heap(terrain, earth);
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
