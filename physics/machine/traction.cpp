#include "physics/machine/traction.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr double kStill = 1e-3;       // m/s
constexpr double kLeastAcross = 0.1;  // of the grip
constexpr double kLeastSpin = 0.05;   // the tread speed below which slip is not reported in full, m/s

// Janosi and Hanamoto (1961): the stress is 1 - exp(-j / K) of the strength, and the shear j grows evenly from the
// tread's front to its back, where it is x K. This is the mean along it.
double mobilised(double x) {
    return 1 + std::expm1(-x) / x;
}

// The speed of sliding over the share of the grip that it calls up, m/s. A row with this secant for its compliance
// meets the curve once the sliding is steady. For a locked tread the curve is Coulomb's law.
double slidingPerGrip(const Shear& shear, double sliding) {
    const double treadSpeed = std::abs(shear.treadSpeed);
    if (treadSpeed < kStill) return sliding < kStill ? 0 : sliding;
    const double scale = treadSpeed * shear.modulus / shear.length;
    const double x = std::max(sliding / scale, 1e-3);
    return x * scale / mobilised(x);
}

Row toward(const Shear& shear, const Vec2& way) {
    Row row = shear.along;
    for (Vec3 Row::*part : {&Row::linearA, &Row::angularA, &Row::linearB, &Row::angularB}) {
        row.*part = way.x * (shear.along.*part) + way.y * (shear.across.*part);
    }
    return row;
}

Vec2 leftOf(const Vec2& way) {
    return {-way.y, way.x};
}

void addFriction(Row row, int support, double share, int number, BodySolver& solver) {
    row.key = solver.row(support).key + number;
    row.kind = Row::Kind::velocity;
    row.normalRow = support;
    row.friction = share;
    row.upper = 0;
    solver.add(row);
}

}  // namespace

double shearModulus(const GroundSample& soil) {
    constexpr double kSand = 0.025, kClay = 0.01, kMidway = 20e3;  // m, m, Pa
    return glm::mix(kSand, kClay, soil.cohesion / (soil.cohesion + kMidway));
}

void addShear(const Shear& shear, int support, std::span<const Body> bodies, Tread& tread, BodySolver& solver) {
    const Vec2 slip(rowSpeed(shear.along, bodies), rowSpeed(shear.across, bodies));
    const double sliding = glm::length(slip), most = std::max(1.0, shear.grip * std::max(tread.load, shear.leastLoad));
    tread.slip =
        std::clamp(-slip.x * shear.treadSpeed / square(std::max(std::abs(shear.treadSpeed), kLeastSpin)), 0.0, 1.0);

    // The two rows have separate bounds, so the first lies along the force that is expected. The second is then idle.
    if (sliding > kStill) {
        tread.lead = -slip / sliding;
    } else if (glm::length(tread.force) > std::max(1.0, 0.1 * shear.grip * tread.load)) {
        tread.lead = glm::normalize(tread.force);
    }
    tread.row = solver.rowCount();
    Row first = toward(shear, tread.lead), second = toward(shear, leftOf(tread.lead));
    second.compliance = slidingPerGrip(shear, sliding) / most;
    first.compliance = std::abs(shear.treadSpeed) < kStill ? 0 : second.compliance;

    // A tread that is stuck has, across that force, only the grip that the force leaves it.
    const double used = second.compliance > 0 || tread.load <= 0
                            ? 0
                            : glm::length(tread.force) / std::max(1.0, shear.grip * tread.load);
    addFriction(first, support, shear.grip, 1, solver);
    addFriction(second, support, shear.grip * std::sqrt(std::max(1 - square(used), square(kLeastAcross))), 2, solver);
}

void addDrag(Row row, int support, double share, int number, BodySolver& solver) {
    if (share > 0) addFriction(row, support, share, 3 + number, solver);
}

void readTread(const BodySolver& solver, Tread& tread) {
    if (tread.row < 0) {
        tread = {};
        return;
    }
    const auto row = static_cast<int>(tread.row);
    tread.load = solver.force(solver.row(row).normalRow);
    tread.force = solver.force(row) * tread.lead + solver.force(row + 1) * leftOf(tread.lead);
}

}  // namespace berm
