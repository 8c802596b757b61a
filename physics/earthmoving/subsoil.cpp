#include "physics/earthmoving/subsoil.hpp"

#include <algorithm>
#include <cmath>

#include "physics/soil/laws.hpp"

namespace berm {

Material soilBelow(const Terrain& terrain, Cell cell, double level, double width) {
    constexpr int kSamples = 4;
    const Levels levels = terrain.levels(cell);
    const Strata& strata = terrain.strata();
    Material soil;
    for (int k = 0; k < kSamples; ++k) {
        const double at = std::min(level, levels.surface) - width * (k + 0.5) / kSamples;
        soil.add(at > levels.bank ? terrain.materialAt(cell, at) : strata.bank(strata.kindAt(levels.datum - at)),
                 1.0 / kSamples);
    }
    return soil;
}

double groundBeside(const Terrain& terrain, Cell under, const Vec2& point) {
    constexpr double kMostThinning = 4;  // of a layer of spoil, by the sole that stands in it
    const Levels own = terrain.levels(under), beside = terrain.standing(point);
    return std::min(beside.surface, beside.bank + kMostThinning * (own.surface - own.bank));
}

// Terzaghi (1943): q = c Nc + rho g B Ngamma / 2 + rho g D Nq, and the cohesion on the two sunken sides, 2 c D / B.
// Nq = 1 + Nc tan phi, so an overburden acts as itself plus a cohesion (Caquot 1934).
StripCapacity::StripCapacity(const Material& soil, double width, double gravity)
    : atSurface(bearingCapacity(soil, width, gravity)) {
    const double nc = bearingCapacity({.friction = soil.friction, .cohesion = 1}, width, gravity);
    perDepth = soil.density * gravity * (1 + nc * soil.friction) + 2 * soil.cohesion / width;
}

void CompactionCurve::take(const Terrain& terrain, Cell cell, double radius) {
    constexpr double kLeast = 500, kMost = 5e6;  // Pa
    constexpr int kHalvings = 10;
    double firm = kLeast, giving = kMost;
    for (int k = 0; k < kHalvings; ++k) {
        const double middle = std::sqrt(firm * giving);
        (terrain.settlement(cell, middle, radius) > 0 ? giving : firm) = middle;
    }
    least_ = giving < kMost ? firm : kInfinity;
    ratio_ = std::pow(kMost / firm, 1.0 / (kPoints - 1));
    for (int k = 1; k < kPoints; ++k) settlement_[k] = terrain.settlement(cell, firm * std::pow(ratio_, k), radius);
}

double CompactionCurve::pressureFor(double settlement) const {
    const auto* above =
        std::find_if(settlement_.begin() + 1, settlement_.end(), [&](double reached) { return reached > settlement; });
    if (above == settlement_.end()) return kInfinity;
    const double share = (settlement - above[-1]) / (*above - above[-1]);
    return least_ * std::pow(ratio_, static_cast<double>(above - settlement_.begin() - 1) + share);
}

}  // namespace berm
