#include "physics/particles/device/self_check.hpp"

#include <cmath>

#include "physics/particles/device/device_solver.hpp"
#include "physics/particles/solver.hpp"

namespace berm {
namespace {

constexpr int kSide = 10, kSteps = 12;
constexpr double kRadius = 0.05;                                 // m
constexpr double kPlaceAllowed = 1e-6, kVelocityAllowed = 1e-4;  // m and m/s: some units in a float's last place

Particles lattice() {
    Particles particles;
    for (std::uint64_t k = 0; k < kSide * kSide * kSide; ++k) {
        const glm::u64vec3 site(k % kSide, k / kSide % kSide, k / kSide / kSide);
        const Vec3 jitter(scatter(4 * k), scatter(4 * k + 1), scatter(4 * k + 2));
        const double radius = kRadius * (0.8 + 0.2 * scatter(4 * k + 3));
        particles.add((1.85 * Vec3(site) + 0.9 + 0.2 * jitter) * kRadius, {-0.3, 0, -0.5}, radius);
        particles.mass.back() = massOf(8000 * radius * radius * radius);
        particles.kind.back() = k / 7 % 2;
    }
    return particles;
}

void compare(device::Queue& queue, Workers& workers, SelfCheck& check) {
    const std::array<Wall, 2> walls{{{{0, 0, 1}, 0, 0.5}, {{1, 0, 0}, 0, 0.3}}};
    Plate plate{.pose = {Vec3(0.45)},
                .velocity = {0.5, 0, 0},
                .spin = {0, 1, 0},
                .corners = {Vec2(-0.3, -0.2), {0.3, -0.2}, {0, 0.3}},
                .cornerCount = 3,
                .friction = 0.4};
    const ParticleSettings settings{.materials = {{.friction = 0.5, .rollingResistance = 0.1},
                                                  {.friction = 0.3, .cohesion = 5000, .looseCohesion = 500}},
                                    .clodSize = 0.3,
                                    .deviceOrder = true};
    Particles ours = lattice(), theirs = ours;
    ParticleSolver cpu;
    meso::DeviceSolver device(queue);
    for (; check.steps < kSteps && check.fault.empty(); ++check.steps) {
        cpu.step(ours, {.walls = walls, .plates = {&plate, 1}}, settings, workers);
        device.step(theirs, {.walls = walls, .plates = {&plate, 1}}, settings, workers);
        plate.pose = {plate.pose.position + plate.velocity * kStep,
                      glm::angleAxis(kStep, plate.spin) * plate.pose.rotation};
        check.particles = theirs.size();
        check.contacts = device.contactCount();
        if (theirs.id != ours.id || theirs.mass != ours.mass) {
            check.fault = "it sorts the particles wrongly";
        } else if (check.contacts != cpu.contactCount()) {
            check.fault = "it finds " + std::to_string(check.contacts) + " contacts where the CPU finds " +
                          std::to_string(cpu.contactCount());
        } else {
            for (std::size_t i = 0; i < ours.size(); ++i) {
                SelfCheck::raise(check.worstPlace, glm::distance(ours.position(i), theirs.position(i)));
                SelfCheck::raise(check.worstVelocity, glm::distance(ours.velocity(i), theirs.velocity(i)));
            }
            check.judge("particles", kPlaceAllowed, kVelocityAllowed);
        }
    }
}

}  // namespace

SelfCheck checkParticles(device::Queue& queue, Workers& workers) {
    return SelfCheck::of([&](SelfCheck& check) { compare(queue, workers, check); });
}

}  // namespace berm
