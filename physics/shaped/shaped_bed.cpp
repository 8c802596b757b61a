#include "physics/shaped/shaped_bed.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/core/hash.hpp"
#include "physics/shaped/shaped_solver.hpp"

namespace berm::dem {
namespace {

// Growth goes by rounds of a few steps, after each of which the grains lose half their speed.
constexpr double kQuickGrowth = 1.03, kSlowGrowth = 1.01, kSlowFrom = 0.85;
constexpr int kStepsToGrow = 40;

// They make room while a little too large, so that what overlap is left goes when they shrink to their own size.
constexpr double kOvergrown = 1.004;
constexpr int kStepsToSettle = 100, kMostSettlings = 12;

// SplitMix64 (Steele, Lea and Flood 2014), in 0 to 1.
double uniform(std::uint64_t& state) {
    return scatter(std::exchange(state, state + 0x9E3779B97F4A7C15U));
}

Enclosure stillAndSmooth(Enclosure enclosure) {
    enclosure.gravity = Vec3(0);
    enclosure.mobility.clear();
    for (Mover& mover : enclosure.movers) mover = {mover.pose};
    for (Barrier& barrier : enclosure.barriers) barrier.friction = barrier.surfaceEnergy = barrier.compliance = 0;
    return enclosure;
}

}  // namespace

// A point drawn evenly from the unit ball in four dimensions points along an even turn.
void turnAtRandom(Grains& grains, std::uint64_t seed) {
    for (Grain& grain : grains) {
        std::uint64_t state = seed * 0xD1342543DE82EF95U + (std::uint64_t{grain.id} << 32U);
        do {
            for (int k = 0; k < 4; ++k) grain.turn[k] = 2 * uniform(state) - 1;
        } while (glm::length(grain.turn) > 1 || glm::length(grain.turn) < 0.1);
        grain.turn = glm::normalize(grain.turn);
    }
}

void inscribe(Grains& grains, const GrainShape& shape, std::uint64_t seed) {
    turnAtRandom(grains, seed);
    for (Grain& grain : grains) grain.radius /= shape.reach;
}

void growShapes(Grains& grains, const std::shared_ptr<const GrainShape>& shape, const Enclosure& enclosure,
                std::uint64_t seed, Workers& workers, Backend backend) {
    if (grains.empty() || !shape || shape->swing == 0) return;
    turnAtRandom(grains, seed);
    std::vector<double> radii(std::ranges::max(grains, {}, &Grain::id).id + std::size_t{1});
    for (const Grain& grain : grains) radii[grain.id] = grain.radius;

    // With no weight, only the overlap sets the pace. This stress presses a grain in by a twentieth of its radius.
    const GrainMaterial material{.friction = 0, .shape = shape, .restitution = 0.5};
    const std::vector materials(std::ranges::max(grains, {}, &Grain::kind).kind + std::size_t{1}, material);
    const double smallest = std::ranges::min(grains, {}, &Grain::radius).radius;
    const double step = stableStep(material, smallest, 0, 1.3e-3 * material.youngsModulus);
    const std::unique_ptr<GrainSolver> solver = makeShapedSolver({step, backend});
    Enclosure bounds = stillAndSmooth(enclosure);
    const auto resize = [&](double scale, double keptSpeed) {
        for (Grain& grain : grains) {
            grain.radius = radii[grain.id] * scale;
            grain.velocity *= keptSpeed;
            grain.spin *= keptSpeed;
        }
    };

    for (double scale = kQuickGrowth / shape->reach; scale < 1;
         scale *= scale < kSlowFrom ? kQuickGrowth : kSlowGrowth) {
        resize(scale, 0.5);
        solver->advance(grains, materials, bounds, kStepsToGrow * step, workers);
    }
    for (int k = 0; k < kMostSettlings; ++k) {
        resize(kOvergrown, 0.5);
        if (solver->advance(grains, materials, bounds, kStepsToSettle * step, workers).contacts == 0) break;
    }
    resize(1, 0);
}

}  // namespace berm::dem
