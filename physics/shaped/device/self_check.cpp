#include "physics/shaped/device/self_check.hpp"

#include <cmath>

#include "physics/core/hash.hpp"
#include "physics/shaped/device/pipeline.hpp"
#include "physics/shaped/shaped_bed.hpp"

namespace berm::dem {
namespace {

constexpr std::uint32_t kSide = 6;
constexpr int kAdvances = 3, kStepsEach = 20;
constexpr double kRadius = 0.01, kLength = 2e-5;  // m; and of a step, s

// In m and m/s. The contacts change the grains' speeds by metres a second, and a float has seven figures.
constexpr double kPlaceAllowed = 1e-7, kVelocityAllowed = 1e-3;

struct Pressing {
    Pressing() {
        for (const char* name : {"sphere", "three-sphere", "cube"})
            materials.push_back({.youngsModulus = 1e7, .shape = namedShape(name), .surfaceEnergy = 0.5});
        for (std::uint32_t k = 0; k < kSide * kSide * kSide; ++k) {
            const Vec3 at = 2.1 * kRadius * (Vec3(glm::uvec3(k % kSide, k / kSide % kSide, k / kSide / kSide)) - 2.5);
            grains.push_back({.position = at,
                              .velocity = Vec3(scatter(3 * k), scatter(3 * k + 1), scatter(3 * k + 2)) - 0.5,
                              .radius = kRadius,
                              .id = k,
                              .kind = k / 2 % 3});
        }
        turnAtRandom(grains, 1);
        enclosure.movers = {{.spin = {0, 3, 0}}, {.pose = {{0, 0, 6.7 * kRadius}}, .velocity = {0, 0, -1}}};
        for (int motion = 0; motion < 6; ++motion) enclosure.release(1, motion, 1);
        const auto paddle = std::make_shared<Solid>(std::vector{roundedBox(Vec3(8, 8, 1) * kRadius, 0.2 * kRadius)});
        enclosure.barriers = {
            wall({0, 0, 1}, -6.2 * kRadius, 0.5),
            {.kind = Barrier::Kind::drum, .mover = 0, .normal = {0, 1, 0}, .offset = 8.4 * kRadius, .friction = 0.5},
            {.kind = Barrier::Kind::solid, .mover = 1, .solid = paddle, .friction = 0.5}};
    }

    std::vector<GrainMaterial> materials;
    Grains grains;
    Enclosure enclosure;
};

void compare(device::Queue& queue, Workers& workers, SelfCheck& check) {
    Pressing ours, theirs = ours;
    const ShapedSettings settings{kLength};
    const std::unique_ptr<GrainSolver> cpu = makeShapedSolver(settings);
    shaped::Pipeline pipeline(queue);
    pipeline.send({});
    for (int k = 0; k < kAdvances; ++k) {
        cpu->advance(ours.grains, ours.materials, ours.enclosure, kStepsEach * kLength, workers);
        const GrainEffort effort =
            pipeline.advance(settings, theirs.grains, theirs.materials, theirs.enclosure, kStepsEach, kLength, workers);
        check.steps += kStepsEach;
        check.particles = theirs.grains.size();
        check.contacts = static_cast<std::size_t>(effort.contacts / kStepsEach);
    }
    for (const Grain& grain : ours.grains) {
        const Grain& other = theirs.grains[grain.id];
        SelfCheck::raise(check.worstPlace, glm::distance(grain.position, other.position));
        SelfCheck::raise(check.worstVelocity, glm::distance(grain.velocity, other.velocity));
        SelfCheck::raise(check.worstVelocity, glm::distance(grain.spin, other.spin) * kRadius);
    }
    SelfCheck::raise(check.worstVelocity,
                     glm::distance(ours.enclosure.movers[1].velocity, theirs.enclosure.movers[1].velocity));
    check.judge("shaped grains", kPlaceAllowed, kVelocityAllowed);
}

}  // namespace

SelfCheck checkShapedGrains(device::Queue& queue, Workers& workers) {
    return SelfCheck::of([&](SelfCheck& check) { compare(queue, workers, check); });
}

}  // namespace berm::dem
