#include "physics/soil/material.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr double kHardening = radians(15);  // c_psi
constexpr double kLeastStiffness = 0.1;     // of the bank's: the law would reach 0 at w = 0

constexpr double kLooseYield = 1000;  // the stress that spoil bears before it packs, Pa
constexpr double kLumpFriction = radians(30);
constexpr double kSoftLump = 5000;  // the cohesion at which lumps have half of that, Pa

}  // namespace

Material materialOf(const Soil& soil, double compaction, bool loosened) {
    const double gain = compaction - 1;
    // A soil with no friction, such as an undrained clay, gains none either.
    const double hardening = kHardening * gain * std::min(soil.frictionAngle / kHardening, 1.0);
    const double packed = soil.swell > 0 ? 1 + gain * (1 + soil.swell) / soil.swell : gain / (kMostCompaction - 1);
    const double cohesionShare = glm::mix(kLooseCohesionShare, kPackedCohesionShare, std::clamp(packed, 0.0, 1.0));
    // Lumps of stiff clay rub and lodge on each other, however little friction there is inside one.
    const double lumps = loosened ? kLumpFriction * soil.cohesion / (soil.cohesion + kSoftLump) : 0;
    return {
        .density = soil.density * compaction,
        .friction = std::tan(std::max(soil.frictionAngle + hardening, lumps)),
        .cohesion = soil.cohesion * (loosened ? cohesionShare : 1),
        .modulus = soil.youngsModulus * std::max(1 + std::copysign(std::sqrt(std::abs(gain)), gain), kLeastStiffness),
        .dilatancy = soil.dilatancy + hardening};
}

double compactionUnder(const Soil& soil, double stress, bool loosened) {
    if (soil.compressionIndex <= 0 || stress <= 0) return 0;
    const double bank = std::min(1 + soil.compressionIndex * std::log(stress / soil.preconsolidation), kMostCompaction);
    if (!loosened) return bank;
    return std::min(bank, 1 / (1 + soil.swell) + soil.compressionIndex * std::log(stress / kLooseYield));
}

}  // namespace berm
