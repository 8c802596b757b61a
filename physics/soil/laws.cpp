#include "physics/soil/laws.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "physics/core/math.hpp"

namespace berm {
namespace {

// Rankine's K = tan^2(45 degrees + phi / 2).
double passiveCoefficient(const Soil& soil) {
    return square(std::tan(kPi / 4 + soil.frictionAngle / 2));
}

}  // namespace

GrainFriction grainFriction(const Soil& soil) {
    struct Point {
        double angleDeg;
        GrainFriction grain;
    };
    // Frictionless, wet-sand-1, sand-1, dirt-1 and gravel-1. Beyond gravel, spheres gain little from more friction.
    static constexpr std::array<Point, 5> kCalibrated{
        {{0, {0, 0}}, {35, {0.3, 0.1}}, {39, {0.3, 0.1}}, {40, {0.4, 0.1}}, {44, {0.4, 0.3}}}};
    const double angle = degrees(soil.frictionAngle);
    for (std::size_t k = 1; k < kCalibrated.size(); ++k) {
        const Point& low = kCalibrated[k - 1];
        const Point& high = kCalibrated[k];
        if (angle > high.angleDeg) continue;
        const double share = (angle - low.angleDeg) / (high.angleDeg - low.angleDeg);
        return {std::lerp(low.grain.sliding, high.grain.sliding, share),
                std::lerp(low.grain.rolling, high.grain.rolling, share)};
    }
    return kCalibrated.back().grain;
}

double criticalHeight(const Soil& soil, double slope, double gravity) {
    if (slope <= soil.frictionAngle) return kInfinity;
    return 4 * soil.cohesion * std::sin(slope) * std::cos(soil.frictionAngle) /
           (soil.density * gravity * (1 - std::cos(slope - soil.frictionAngle)));
}

double bearingCapacity(const Soil& soil, double cohesion, double width, double gravity) {
    // Prandtl and Reissner's Nq and Nc, and Vesic's Ngamma. Nc tends to 2 + pi as phi vanishes.
    const double friction = std::tan(soil.frictionAngle);
    const double nq = std::exp(kPi * friction) * passiveCoefficient(soil);
    const double nc = friction > 1e-6 ? (nq - 1) / friction : 2 + kPi;
    const double nGamma = 2 * (nq + 1) * friction;
    return cohesion * nc + soil.density * gravity * width * nGamma / 2;
}

double passivePressure(const Soil& soil, double cohesion, double depth, double gravity) {
    const double k = passiveCoefficient(soil);
    return soil.density * gravity * depth * k / 2 + 2 * cohesion * std::sqrt(k);
}

}  // namespace berm
