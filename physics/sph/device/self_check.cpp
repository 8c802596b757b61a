#include "physics/sph/device/self_check.hpp"

#include "physics/core/hash.hpp"
#include "physics/sph/solver.hpp"

namespace berm::sph {
namespace {

constexpr double kSpacing = 0.025, kDuration = 1.5e-3;           // m and s
constexpr double kPlaceAllowed = 1e-6, kVelocityAllowed = 1e-4;  // m and m/s, as for grains
constexpr std::array kDensities{1600 / kShareOfCube, 1900 / kShareOfCube};

struct Scene {
    Scene() {
        enclosure.movers = {{.pose = {{0.075, 0.075, 0.155}}, .velocity = {0.2, 0, -0.5}, .spin = {0, 1, 0}},
                            {.pose = {{-0.85, 0, 0.075}}, .spin = {0, 0.5, 0}}};
        enclosure.barriers = {
            {.friction = 2},
            {.kind = dem::Barrier::Kind::solid,
             .mover = 0,
             .solid = std::make_shared<Solid>(std::vector{roundedBox({0.08, 0.08, 0.01}, 0.002)}),
             .friction = 0.5,
             .adhesion = 200},
            {.kind = dem::Barrier::Kind::drum, .mover = 1, .normal = {0, 1, 0}, .offset = 1, .friction = 0.3}};
        for (int motion = 0; motion < 6; ++motion) enclosure.release(0, motion, motion < 3 ? 5 : 0.1);
        for (std::uint32_t k = 0; k < 216; ++k) {
            const glm::ivec3 site(k % 6, k / 6 % 6, k / 36);
            particles.push_back({.position = kSpacing * (Vec3(site) + 0.5 + 0.2 * jitter()),
                                 .velocity = site.x == 0 ? Vec3(0) : 0.3 * jitter(),
                                 .radius = kSpacing / 2,
                                 .id = k,
                                 .kind = k % 2});
        }
    }

    Vec3 jitter() {
        draws += 3;
        return Vec3(scatter(draws), scatter(draws + 1), scatter(draws + 2)) - 0.5;
    }

    dem::GrainEffort run(Solver& solver, Workers& workers) {
        for (const dem::Grain& particle : particles) {
            solver.setStress(particle.id, {-900, -700, -1000, 100, -50, 80});
            solver.hold(particle.id, particle.id % 6 == 0);
        }
        const std::array<dem::GrainMaterial, 2> materials{{{.density = kDensities[0]}, {.density = kDensities[1]}}};
        return solver.advance(particles, materials, enclosure, kDuration, workers);
    }

    dem::Grains particles;
    dem::Enclosure enclosure;
    std::uint64_t draws = 0;
};

void compare(Settings settings, device::Queue& queue, Workers& workers, SelfCheck& check) {
    settings.spacing = kSpacing;
    settings.listSteps = 3;
    settings.materials = {{.extraFriction = kExtraFrictionOfBeads}, {.youngsModulus = 1e6, .cohesion = 500}};
    Scene ours, theirs = ours;
    Solver cpu(settings), device(settings, queue);
    ours.run(cpu, workers);
    check.steps += static_cast<int>(theirs.run(device, workers).steps);
    check.particles = theirs.particles.size();
    check.fault = device.backend().fault;

    for (std::size_t k = 0; k < check.particles; ++k) {
        SelfCheck::raise(check.worstPlace, glm::distance(ours.particles[k].position, theirs.particles[k].position));
        SelfCheck::raise(check.worstVelocity, glm::distance(ours.particles[k].velocity, theirs.particles[k].velocity));
    }
    const dem::Mover &plate = ours.enclosure.movers[0], &theirPlate = theirs.enclosure.movers[0];
    SelfCheck::raise(check.worstPlace, glm::distance(plate.pose.position, theirPlate.pose.position));
    SelfCheck::raise(check.worstVelocity, glm::distance(plate.velocity, theirPlate.velocity));
    check.judge("particles", kPlaceAllowed, kVelocityAllowed);
}

}  // namespace

SelfCheck checkContinuum(device::Queue& queue, Workers& workers) {
    return SelfCheck::of([&](SelfCheck& check) {
        compare({}, queue, workers, check);
        if (check.fault.empty())
            compare({.smoothing = Smoothing::cubic, .viscosity = Viscosity::unilateral, .boundary = Boundary::adami},
                    queue, workers, check);
    });
}

}  // namespace berm::sph
