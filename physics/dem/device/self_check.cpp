#include "physics/dem/device/self_check.hpp"

#include <cmath>

#include "physics/core/hash.hpp"
#include "physics/dem/device/sphere_pipeline.hpp"

namespace berm::dem {
namespace {

constexpr int kAdvances = 3, kStepsEach = 4;
constexpr double kRadius = 0.02;                                 // m
constexpr double kPlaceAllowed = 1e-6, kVelocityAllowed = 1e-4;  // m and m/s, as for the real-time particles
constexpr SphereSettings kSettings{.step = 1e-3, .sweeps = 40};

struct Scene {
    Scene() {
        enclosure.movers = {{.pose = {{0.4, 1.2, 0.5}}, .velocity = {0, 0, 0.3}, .spin = {0.2, 0, 0}},
                            {.pose = {{0, 0, 1}}, .spin = {0, 0.5, 0}}};
        enclosure.barriers = {
            {.friction = 0.4, .rollingResistance = 0.1, .adhesion = 500},
            {.kind = Barrier::Kind::solid,
             .mover = 0,
             .solid = std::make_shared<Solid>(std::vector{roundedBox({0.4, 0.4, 0.1}, 0.005)}),
             .friction = 0.5},
            {.kind = Barrier::Kind::drum, .mover = 1, .normal = {0, 1, 0}, .offset = 2, .friction = 0.3}};
        for (int motion = 0; motion < 6; ++motion) enclosure.release(0, motion, motion < 3 ? 5 : 0.1);

        for (int k = 0; k < 25; ++k) {
            const Vec2 at(0.1 * (k % 5), 0.1 * std::floor(k / 5.0));
            add({at, kRadius}, jitter(), 0);
            add({at, 0.3}, jitter() + Vec3(0, 0, 0.5), 0);
            add(Vec3(at, 0.3) + 2.02 * kRadius * glm::normalize(jitter() + Vec3(0, 0, 1)), jitter(), k % 2);
            add({at + Vec2(0.2, 1), 0.55 + kRadius}, 0.2 * jitter(), 0);
            add({2 - kRadius, 0.1 * k, 1}, jitter() + Vec3(0.5, 0, 0), 0);
        }
        for (int k = 0; k < 216; ++k) {
            const glm::ivec3 site(k % 6, k / 6 % 6, k / 36);
            add(Vec3(-1, 0, 1) + kRadius * (1.99 * Vec3(site) + 0.01 * jitter()), 0.2 * jitter(), 2);
        }
    }

    Vec3 jitter() {
        draws += 3;
        return Vec3(scatter(draws), scatter(draws + 1), scatter(draws + 2)) - 0.5;
    }

    void add(const Vec3& at, const Vec3& velocity, int kind) {
        grains.push_back({.position = at,
                          .velocity = velocity,
                          .spin = Vec3(velocity.y, velocity.z, velocity.x) / kRadius,
                          .radius = kRadius,
                          .id = static_cast<std::uint32_t>(grains.size()),
                          .kind = static_cast<std::uint32_t>(kind)});
    }

    Grains byId() const {
        Grains sorted = grains;
        std::ranges::sort(sorted, {}, &Grain::id);
        return sorted;
    }

    Grains grains;
    std::vector<GrainMaterial> materials{{.rollingResistance = 0.1, .cohesion = 2000},
                                         {.density = 3000, .friction = 0.3},
                                         {.youngsModulus = 1e6, .friction = 0}};
    Enclosure enclosure;
    std::uint64_t draws = 0;
};

void measure(const Scene& ours, const Scene& theirs, SelfCheck& check) {
    const Grains expected = ours.byId(), found = theirs.byId();
    for (std::size_t k = 0; k < expected.size(); ++k) {
        if (found[k].id != expected[k].id) check.fault = "it sorts the grains wrongly";
        SelfCheck::raise(check.worstPlace, glm::distance(expected[k].position, found[k].position));
        SelfCheck::raise(check.worstVelocity, glm::distance(expected[k].velocity, found[k].velocity));
        SelfCheck::raise(check.worstVelocity, kRadius * glm::distance(expected[k].spin, found[k].spin));
    }
    const Mover &box = ours.enclosure.movers[0], &theirBox = theirs.enclosure.movers[0];
    SelfCheck::raise(check.worstPlace, glm::distance(box.pose.position, theirBox.pose.position));
    SelfCheck::raise(check.worstVelocity, glm::distance(box.velocity, theirBox.velocity));
    check.judge("grains", kPlaceAllowed, kVelocityAllowed);
}

void compare(device::Queue& queue, Workers& workers, SelfCheck& check) {
    Scene ours, theirs = ours;
    const std::unique_ptr<GrainSolver> cpu = makeSphereSolver(kSettings);
    spheres::Pipeline device(queue);
    device.send({});
    for (; check.steps < kAdvances * kStepsEach && check.fault.empty(); check.steps += kStepsEach) {
        cpu->advance(ours.grains, ours.materials, ours.enclosure, kStepsEach * kSettings.step, workers);
        const GrainEffort effort = device.advance(kSettings, theirs.grains, theirs.materials, theirs.enclosure,
                                                  kStepsEach, kSettings.step, workers);
        check.particles = theirs.grains.size();
        check.contacts = static_cast<std::size_t>(effort.contacts / kStepsEach);
        measure(ours, theirs, check);
    }
}

}  // namespace

SelfCheck checkSpheres(device::Queue& queue, Workers& workers) {
    return SelfCheck::of([&](SelfCheck& check) { compare(queue, workers, check); });
}

}  // namespace berm::dem
