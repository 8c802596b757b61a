#include "physics/earthmoving/ruts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/earthmoving/subsoil.hpp"

namespace berm {
namespace {

constexpr double kRolling = 0.03;        // m/s: a sole that is slower than this stands
constexpr double kLeastSinkage = 5e-4;   // m
constexpr double kDeepestPass = 0.7;     // of the wheel's radius
constexpr double kSettlingSpeed = 0.15;  // of a standing tyre, m/s
constexpr double kDragLag = 0.2;         // s

// The rut follows the load with this lag, s. If it followed each bounce of a tyre, it would feed the next.
constexpr double kLoadLag = 1;

// A tyre's round meets the ground this many times farther from its axle than its flat ends.
constexpr double kChord = 1.3;

// Lugs and grousers drag a layer of soil along with them, m, but get no bite in a soil as hard as the second, Pa.
constexpr double kTyreLayer = 0.015, kTrackLayer = 0.03;
constexpr double kFirm = 50e3, kHard = 150e3;
constexpr double kElasticSlip = 0.15, kCreep = 0.03;  // soil takes this share of the speed, plus this in m/s, unbroken
constexpr double kLeastDig = 0.002;                   // m

// How the ground gives at one place.
struct Sinkage {
    double depth = 0;     // m
    double pressure = 0;  // with the sole that deep, Pa
    bool shears = false;  // compaction alone does not make the depth
    double work = 0;      // the integral of pressure over depth, J/m^2
};

}  // namespace

// One sole in one step.
class Ruts::Pass {
public:
    Pass(Ruts& ruts, Terrain& terrain, const Sole& sole, double gravity, Rut& rut)
        : ruts_(ruts),
          terrain_(terrain),
          sole_(sole),
          rut_(rut),
          load_(rut.load),
          gravity_(gravity),
          tyre_(sole.kind == Sole::Kind::tyre),
          width_(2 * sole.halfSize.y),
          rim_(rimOf(terrain, sole)),
          band_(Berms::bandFor(terrain, width_)),
          speed_(glm::dot(sole.velocity, sole.along)) {
        // The bed's front never falls back over the ground, or the same soil would be pressed as if by a second pass.
        const double travel = std::abs(speed_) * kStep, clear = 1.3 * std::min(rut.depth, sole.endRadius / 2);
        const double touch = tyre_ ? std::sqrt(square(kChord * rut.flat) + 2 * sole.endRadius * clear)
                                   : sole.halfSize.x + std::sqrt(2 * sole.endRadius * clear);
        reach_ = {std::max(touch + rim_ + travel, rut.reach.x - travel), sole.halfSize.y + rim_};
    }

    // Each column is pressed once, as it enters the bed, and so ahead of the contact that will stand on it.
    void advance() {
        const Sole before{.centre = Vec3(rut_.centre, 0), .along = rut_.along};
        const Vec2 had = rut_.reach;
        const bool rolling = glm::length(sole_.velocity) > kRolling;
        rut_.centre = Vec2(sole_.centre);
        rut_.along = sole_.along;
        rut_.reach = reach_;
        if (had.x == 0 || (!rolling && reach_.x <= had.x && glm::distance(Vec2(before.centre), rut_.centre) < 1e-5))
            return;

        for (std::vector<Place>& places : ruts_.entering_) places.clear();
        forColumnsRound(terrain_, sole_, reach_, [&](Cell cell, const Vec2& local) {
            const Vec2 was = glm::abs(toSole(before, terrain_.centre(cell)));
            if ((was.x < had.x && was.y < had.y) || std::abs(aboveSole(cell)) > sole_.endRadius) return;
            ruts_.entering_[was.x < had.x ? 1 : local.x < 0 ? 0 : 2].push_back({cell, local});
        });
        for (const int end : {-1, 0, 1}) {
            const std::vector<Place>& places = ruts_.entering_[end + 1];
            if (places.empty() || end * speed_ < -kRolling) continue;
            const Sinkage sinkage = press(places);
            if (end * speed_ < kRolling) continue;
            rut_.depth = sinkage.depth;
            rut_.ahead = end * width_ * sinkage.work / load_;  // Bekker's (1956) compaction resistance
        }
    }

    // Backing out of a rut takes no work on the soil ahead.
    void resist() {
        const double tread = speed_ - glm::dot(sole_.slip, sole_.along);
        if (tread * rut_.ahead < 0 && std::abs(tread) > kRolling) rut_.ahead = 0;
        rut_.resistance += (std::abs(rut_.ahead) - rut_.resistance) * kStep / kDragLag;
    }

    // A tyre that stands meets no fresh ground, so its whole bed goes down, gently.
    bool settle() {
        if (!tyre_ || std::abs(speed_) > 5 * kRolling) return false;
        const Cell middle = terrain_.nearest(Vec2(sole_.centre));
        Sinkage sinkage = sinkageAt(middle, true);
        if (sinkage.depth < kLeastSinkage) return false;
        sinkage.depth = std::min(sinkage.depth, kSettlingSpeed * kStep);
        sinkage.shears = sinkage.shears && planSides(0, reach_.x);

        // The bed's ends are pressed to their full depth as it grows, and wait there for the middle.
        const double before = terrain_.height(middle), top = aboveSole(middle), below = belowSurroundings(middle);
        Earth earth;
        forColumnsRound(terrain_, sole_, reach_, [&](Cell cell, const Vec2&) {
            const double depth = sinkage.depth - std::max(hollowAt(cell, top, below), 0.0);
            if (depth > 0) lower(cell, sinkage, terrain_.height(cell) - depth, depth, earth);
        });
        ruts_.berms_.heap(terrain_, earth);
        rut_.depth += before - terrain_.height(middle);
        return terrain_.height(middle) < before;
    }

    // The layer that the tread drags along leaves at the end of the sole, so the sole sinks by that layer for each
    // length of itself that it slips. Up to its axle, it is only flinging what falls in.
    void dig() {
        const double slip = glm::length(sole_.slip), past = slip - kElasticSlip * std::abs(speed_) - kCreep;
        if (past <= 0) return;
        const Vec2 way = toSole(sole_, Vec2(sole_.centre) + sole_.slip / slip);
        const Cell middle = terrain_.nearest(Vec2(sole_.centre));
        const double bite = std::clamp((kHard - terrain_.surfaceMaterial(middle).cohesion) / (kHard - kFirm), 0.0, 1.0);
        const double length = tyre_ ? contactLength(rut_.depth) : 2 * rut_.flat;
        // Sideways, the bars slide along their own grooves.
        rut_.owed += bite * (tyre_ ? kTyreLayer : kTrackLayer) * past * kStep * std::abs(way.x) / length;
        if (rut_.owed < kLeastDig) return;

        const double depth = std::exchange(rut_.owed, 0);
        const auto behind = [&](const Vec2& local) { return local.x * way.x > 0 ? 1.0 : 0.0; };
        const double throwOut = std::max(band_, sole_.endRadius);
        if (belowSurroundings(middle) > sole_.endRadius ||
            !ruts_.berms_.plan(terrain_, sole_, outline(), throwOut, outline() + Vec2(throwOut, 0), behind))
            return;
        const double floor = terrain_.surface(Vec2(sole_.centre)).height - sole_.centre.z - depth;
        Earth earth;
        forColumnsRound(terrain_, sole_, reach_, [&](Cell cell, const Vec2& local) {
            const double round = std::clamp(std::abs(local.x) - rut_.flat - rim_, 0.0, sole_.endRadius);
            const double lift = sole_.endRadius - std::sqrt(square(sole_.endRadius) - square(round));
            const double over = aboveSole(cell) - floor - lift;
            terrain_.cut(cell, terrain_.height(cell) - std::min(over, 2 * depth), earth);
        });
        ruts_.berms_.heap(terrain_, earth);
        rut_.depth += depth;
    }

    // The walls of a shallower rut are too low to slide.
    void holdBed() const {
        if (rut_.depth > 0.1 * terrain_.cellSize()) holdUnder(terrain_, sole_, outline());
    }

private:
    // The bed, and all that the wheels overhang. Soil that piled up in there would chock them as if it were rock.
    Vec2 outline() const { return {std::max(reach_.x, (tyre_ ? 0 : rut_.flat) + sole_.endRadius + rim_), reach_.y}; }

    double aboveSole(Cell cell) const {
        return terrain_.height(cell) - sole_.centre.z -
               glm::dot(sole_.gradient, terrain_.centre(cell) - Vec2(sole_.centre));
    }

    // Measured from the ground beyond the berms, on both sides so that a slope cancels out.
    double belowSurroundings(Cell cell) const {
        const Vec2 local = toSole(sole_, terrain_.centre(cell));
        const double aside = reach_.y + band_ + terrain_.cellSize();
        const auto side = [&](double y) { return groundBeside(terrain_, cell, fromSole(sole_, {local.x, y})); };
        return glm::mix(side(-aside), side(aside), 0.5 + local.y / (2 * aside)) - terrain_.height(cell);
    }

    // How far a column lies under one that is `top` above the sole and `below` the ground around, m. It must be low by
    // both measures: judged by the sole alone, a rut that once leaned would lean for ever.
    double hollowAt(Cell cell, double top, double below) const {
        return std::min(top - aboveSole(cell), belowSurroundings(cell) - below);
    }

    // The front of the wheel bears too, as far up as it is in the soil.
    double contactLength(double sinkage) const {
        const double flat = rut_.flat, arc = 2 * sole_.endRadius * sinkage;
        return tyre_ ? flat + std::sqrt(square(flat) + arc) : 2 * flat + std::sqrt(arc);
    }
    double radiusUnder(double pressure) const { return std::sqrt(load_ / (pressure * kPi)); }

    // The depth at which the pressure, which falls as more of the wheel bears, is what the soil can take.
    Sinkage sinkageAt(Cell cell, bool standing) const {
        const double below = belowSurroundings(cell), already = standing ? std::max(below, rut_.depth) : 0;
        const auto pressureAt = [&](double depth) { return load_ / (width_ * contactLength(already + depth)); };
        const auto settlement = [&](double pressure) {
            return terrain_.settlement(cell, pressure, radiusUnder(pressure));
        };
        const double narrow = std::min(width_, 2 * rut_.flat), height = terrain_.height(cell);
        const StripCapacity capacity(soilBelow(terrain_, cell, height, narrow), narrow, gravity_);
        const double deepest = std::min(kDeepestPass * sole_.endRadius - already, height - terrain_.site().rock);

        double sheared = 0;
        if (pressureAt(0) > capacity.at(below) && deepest > 0) {
            for (double stride = deepest / 2; stride > 1e-5; stride /= 2) {
                if (pressureAt(sheared + stride) > capacity.at(below + sheared + stride)) sheared += stride;
            }
        }
        double packed = settlement(pressureAt(sheared));
        if (packed <= sheared) {
            return {sheared, pressureAt(sheared), sheared > 0,
                    sheared * (std::min(capacity.at(below), pressureAt(sheared)) + pressureAt(sheared)) / 2};
        }
        for (int k = 0; k < 2; ++k) packed = (packed + 2 * settlement(pressureAt(packed))) / 3;
        const double pressure = pressureAt(packed);
        return {packed, pressure, false, pressure * (5 * packed - 4 * settlement(pressure / 2)) / 6};  // by Simpson
    }

    // The highest column in the sole's own path bears first, and none is cut below the floor that it gives.
    Sinkage press(const std::vector<Place>& places) {
        const auto rank = [&](const Place& place) {
            return std::pair(std::abs(place.local.y) < sole_.halfSize.y, aboveSole(place.cell));
        };
        const Place& highest = *std::max_element(places.begin(), places.end(),
                                                 [&](const Place& a, const Place& b) { return rank(a) < rank(b); });
        Sinkage sinkage = sinkageAt(highest.cell, false);
        if (sinkage.depth < kLeastSinkage) return {};

        // The berms rise beside the bed, and not ahead of it, where they would run into the sole's way.
        const double half = std::abs(speed_) * kStep + 2 * terrain_.cellSize();
        const double along = std::copysign(1.0, highest.local.x) * std::min(std::abs(highest.local.x), reach_.x - half);
        sinkage.shears = sinkage.shears && planSides(along, half);

        const double top = aboveSole(highest.cell), below = belowSurroundings(highest.cell);
        Earth earth;
        for (const Place& place : places) {
            const double depth = sinkage.depth - std::max(hollowAt(place.cell, top, below), -sinkage.depth);
            lower(place.cell, sinkage, terrain_.height(place.cell) - depth, kInfinity, earth);
        }
        ruts_.berms_.heap(terrain_, earth);
        return sinkage;
    }

    void lower(Cell cell, const Sinkage& sinkage, double floor, double most, Earth& earth) {
        if (sinkage.shears) most = std::min(most, terrain_.height(cell) - floor);
        // As the upper soil thins, the lower comes nearer to the load and gives a little more.
        const double radius = radiusUnder(sinkage.pressure),
                     first = terrain_.compact(cell, sinkage.pressure, radius, most);
        if (first > 0) terrain_.compact(cell, sinkage.pressure, radius, most - first);
        if (sinkage.shears) terrain_.cut(cell, floor, earth);
    }

    // Berms on both sides of the bed, within `half` of a place along it.
    bool planSides(double along, double half) {
        const Sole stretch{.centre = Vec3(fromSole(sole_, {along, 0}), 0), .along = sole_.along};
        return ruts_.berms_.plan(terrain_, stretch, {half, reach_.y}, band_, {half, reach_.y + band_},
                                 [&](const Vec2& local) { return 1 - std::abs(local.x) / half; });
    }

    Ruts& ruts_;
    Terrain& terrain_;
    const Sole& sole_;
    Rut& rut_;
    double load_, gravity_;
    bool tyre_;
    double width_, rim_, band_;  // m
    double speed_;               // along the sole, m/s
    Vec2 reach_{0};              // of the bed, m
};

bool Ruts::roll(Terrain& terrain, const Sole& sole, double load, double gravity, bool settling, Rut& rut) {
    rut.age = std::min(rut.age + kStep, kLoadLag);
    rut.load += (load - rut.load) * kStep / rut.age;
    rut.flat += (sole.halfSize.x - rut.flat) * kStep / rut.age;
    if (rut.load < 1) return false;
    Pass pass(*this, terrain, sole, gravity, rut);
    pass.advance();
    pass.resist();
    const bool settled = settling && pass.settle();
    pass.dig();
    pass.holdBed();
    return settled;
}

}  // namespace berm
