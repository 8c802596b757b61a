// The continuum on a device, beside the CPU.
#include <gtest/gtest.h>

#include "physics/sph/device/self_check.hpp"
#include "tests/physics/device/backends.hpp"
#include "tests/physics/device/padding.hpp"
#include "tests/physics/sph/lump.hpp"

namespace berm::sph::test {
namespace {

BERM_ON_EACH_DEVICE(DeviceContinuum);

// A bed with a held end, a fixed post, and a box that is thrown at it and is free to turn.
Lump struck(Backend backend, Settings settings = {}) {
    settings.backend = backend;
    Lump bed(kSand, settings);
    bed.add(Vec3(0), {11, 7, 5});
    for (dem::Grain& particle : bed.particles) {
        const auto weight = static_cast<float>(kDensity * kGravity * (particle.position.z - 0.125));
        bed.continuum().setStress(particle.id, {weight, weight, weight});
        bed.continuum().hold(particle.id, particle.id % 11 < 2);
    }
    bed.enclosure = {.movers = {{.pose = {{0.13, 0.09, 0.155}}, .velocity = {0.8, 0, -1}, .spin = {0, 3, 0}}},
                     .barriers = dem::bin(Vec3(0), {1, 0.175, 1})};
    bed.addSolid(roundedBox({0.05, 0.05, 0.2}, 0.002, {{0.3, 0.09, 0.1}}), 0.3);
    bed.addSolid(roundedBox({0.08, 0.08, 0.06}, 0.01), 0.4, 0);
    for (int motion = 0; motion < 6; ++motion) bed.enclosure.release(0, motion, motion < 3 ? 4 : 0.02);
    return bed;
}

// A level plate that only rises and falls, of one mass.
class Lid final : public Pliant {
public:
    Surface surface() const override { return {.friction = 0.3}; }
    std::size_t facetCount() const override { return 25; }
    Facet facet(std::size_t number) const override {
        const glm::ivec2 site(number % 5, number / 5);
        return {{Vec2(0.2, 0.05) + 0.015 * Vec2(site), height}, {0, 0, -1}, {0, 0, speed}, square(0.015)};
    }
    std::vector<Burden> burdens() const override { return {}; }
    void push(std::size_t /*facet*/, const Vec3& impulse) override { speed += impulse.z / 0.5; }
    void step(double duration) override {
        height += speed * duration;
        time += duration;
    }

    double height = 0.125, speed = -0.5, time = 0;
};

// A float holds a place here to 10^-8 m. Only the barriers' impulses are summed differently, in whole numbers.
void expectSameToRounding(const Lump& device, const Lump& cpu) {
    for (std::size_t k = 0; k < cpu.particles.size(); ++k) {
        ASSERT_LT(glm::distance(device.particles[k].position, cpu.particles[k].position), 1e-7) << k;
        ASSERT_LT(glm::distance(device.particles[k].velocity, cpu.particles[k].velocity), 2e-5) << k;
        const Stress found = device.continuum().stressOf(k), expected = cpu.continuum().stressOf(k);
        for (std::size_t part = 0; part < found.size(); ++part) ASSERT_NEAR(found[part], expected[part], 1) << k;
    }
    for (std::size_t k = 0; k < cpu.enclosure.barriers.size(); ++k)
        EXPECT_LT(glm::distance(device.enclosure.barriers[k].impulse, cpu.enclosure.barriers[k].impulse), 1e-5) << k;
    for (std::size_t k = 0; k < cpu.enclosure.movers.size(); ++k) {
        EXPECT_LT(glm::distance(device.enclosure.movers[k].velocity, cpu.enclosure.movers[k].velocity), 1e-5);
        EXPECT_LT(glm::distance(device.enclosure.movers[k].spin, cpu.enclosure.movers[k].spin), 1e-4);
    }
}

void copyState(const Lump& from, Lump& to) {
    dem::ArchiveWriter archive;
    from.solver->save(archive);
    dem::ArchiveReader reader(archive.bytes());
    to.solver->restore(reader);
    to.particles = from.particles;
    to.enclosure = from.enclosure;
}

TEST_P(DeviceContinuum, ItPassesItsSelfCheck) {
    device::Queue queue(GetParam());
    Workers workers(1);
    const SelfCheck check = checkContinuum(queue, workers);
    EXPECT_EQ(check.fault, "");
    EXPECT_GT(check.steps, 10);
    EXPECT_GT(queue.traffic().launches, check.steps);

    device::Queue failing(device::makeHostDriver(60));
    EXPECT_NE(checkContinuum(failing, workers).fault, "");
}

// The widest kernel has 250 neighbours and many seers, so its first lists overflow.
TEST_P(DeviceContinuum, SingleStepsAgreeWithTheCpusToRounding) {
    for (const Settings& settings : {Settings{}, Settings{.smoothing = Smoothing::cubic, .boundary = Boundary::adami},
                                     Settings{.smoothingLength = 2, .viscosity = Viscosity::unilateral}}) {
        Lump cpu = struck(Backend::cpu, settings), device = struck(GetParam(), settings);
        for (int round = 0; round < 3; ++round) {
            cpu.run(0.01);
            copyState(cpu, device);
            cpu.run(2e-4);
            device.run(2e-4);
            expectSameToRounding(device, cpu);
        }
        EXPECT_GT(cpu.enclosure.movers[0].velocity.z, -0.9);
        EXPECT_EQ(device.solver->backend().inUse, GetParam());
    }
}

TEST_P(DeviceContinuum, ALongerSceneHasTheCpusForces) {
    Lump cpu = struck(Backend::cpu), device = struck(GetParam());
    cpu.run(0.15);
    device.run(0.15);
    for (const std::size_t barrier : {0, 5, 6}) {
        const Vec3 expected = cpu.enclosure.barriers[barrier].impulse;
        EXPECT_GT(glm::length(expected), 0.1) << barrier;
        EXPECT_LT(glm::distance(device.enclosure.barriers[barrier].impulse, expected), 0.05 * glm::length(expected));
    }
    EXPECT_EQ(device.solver->backend().inUse, GetParam());
}

TEST_P(DeviceContinuum, APliantBodyIsSteppedAndPushedAsOnTheCpu) {
    for (const double length : {1.2, 2.0}) {
        Lump cpu = struck(Backend::cpu, {.smoothingLength = length});
        Lump device = struck(GetParam(), {.smoothingLength = length});
        Lid ours, theirs;
        cpu.run(0.006, 1, &ours);
        device.run(0.006, 1, &theirs);
        EXPECT_GT(ours.speed, -0.4);
        EXPECT_NEAR(theirs.speed, ours.speed, 1e-5);
        EXPECT_EQ(theirs.time, ours.time);
        expectSameToRounding(device, cpu);
        EXPECT_EQ(device.solver->backend().inUse, GetParam());
    }
}

TEST_P(DeviceContinuum, TheBitsAreTheSameForAnyThreadsAndThroughAChangeOfSolver) {
    Lump one = struck(GetParam()), three = struck(GetParam()), copy = struck(GetParam());
    one.run(0.01);
    three.run(0.01, 3);
    copyState(three, copy);
    copy.solver = three.solver->copy();
    Lump heir = struck(GetParam());
    copyState(three, heir);
    heir.solver->takeOver(*three.solver);
    for (Lump* lump : {&one, &copy, &heir}) lump->run(0.005, lump == &one ? 1 : 2);
    for (const Lump* lump : {&copy, &heir}) {
        EXPECT_EQ(lump->hash(), one.hash());
        EXPECT_EQ(lump->enclosure.movers[0].velocity, one.enclosure.movers[0].velocity);
        EXPECT_EQ(lump->solver->backend().inUse, GetParam());
    }
}

TEST_P(DeviceContinuum, ParticlesAndSolidsMayComeAndGo) {
    Lump cpu = struck(Backend::cpu), device = struck(GetParam());
    device.run(2e-4);
    cpu.add({0.33, 0, 0}, {12, 7, 5}, {-0.3, 0, 0});
    cpu.enclosure.barriers.erase(cpu.enclosure.barriers.begin() + 5);
    cpu.addSolid(roundedBox({0.6, 0.6, 0.01}, 0.002, {{0.5, 0.09, 0.13}}), 0.3);
    for (const std::size_t count : {cpu.particles.size(), std::size_t{100}, std::size_t{0}}) {
        cpu.particles.resize(count);
        copyState(cpu, device);
        cpu.run(1e-3);
        device.run(1e-3);
        expectSameToRounding(device, cpu);
    }
    EXPECT_EQ(device.solver->backend().inUse, GetParam());
}

// The CPU's lists leap where a slab of cells has over 32,768 particles. A device's hold whole places.
TEST_P(DeviceContinuum, AWideSheetAgreesToo) {
    Lump cpu(kSand), device(kSand, {.backend = GetParam()});
    for (Lump* sheet : {&cpu, &device}) {
        sheet->add(Vec3(0), {4, 135, 135});
        for (dem::Grain& particle : sheet->particles) particle.velocity.x = scatter(particle.id);
        sheet->run(1e-4);
    }
    expectSameToRounding(device, cpu);
}

TEST_P(DeviceContinuum, AnAdvanceWaitsOnceAndMakesNothingNew) {
    Lump bed = struck(GetParam());
    bed.run(0.005);
    bed.run(0.005);
    const DeviceTraffic before = bed.solver->backend().traffic;
    bed.run(0.007);
    const DeviceTraffic after = bed.solver->backend().traffic;
    EXPECT_EQ(after.waits - before.waits, 1);
    EXPECT_EQ(after.allocations, before.allocations);
    if (kPaddingIsCleared) {
        EXPECT_EQ(after.graphsMade, before.graphsMade);
    }
    EXPECT_LT(after.bytesSent - before.bytesSent, 4096 + 72 * std::ssize(bed.particles));
}

TEST_P(DeviceContinuum, ItsMemoryGrowsWithinTheEstimate) {
    const auto held = [&](int length) {
        Lump bed(kSand, {.backend = GetParam()});
        bed.add(Vec3(0), {length, 20, 10});
        bed.enclosure.barriers = dem::bin(Vec3(0), {length * kSpacing, 0.5, 1});
        bed.run(1e-4);
        return static_cast<double>(bed.solver->backend().traffic.bytesHeld);
    };
    const double share = (held(30) - held(10)) / static_cast<double>(deviceBytesFor(6000) - deviceBytesFor(2000));
    EXPECT_GT(share, 0.5);
    EXPECT_LT(share, 0.7);
}

TEST_P(DeviceContinuum, ABlowUpIsPlacedAsOnTheCpuAndLeavesTheParticles) {
    const auto placeOn = [](Backend backend) {
        Lump lump(kSand, {.backend = backend});
        lump.add({5, 6, 7}, {3, 3, 3});
        lump.continuum().setStress(13, {-1e9, -1e9, -1e9});
        Vec3 place(kInfinity);
        try {
            lump.run(0.01);
        } catch (const Unstable& fault) {
            place = fault.place;
        }
        EXPECT_EQ(lump.mean(&dem::Grain::velocity), Vec3(0));
        EXPECT_EQ(lump.solver->backend().inUse, backend);
        return place;
    };
    EXPECT_LT(glm::distance(placeOn(GetParam()), placeOn(Backend::cpu)), 1e-3);
}

// The body has been pushed and stepped when most of these fail, and must have no step or push twice.
TEST(DeviceContinuumFault, AtAnyCallTheCpuMakesTheAdvanceAndStays) {
    const Settings settings{.listSteps = 3, .materials = {kSand}};
    const Lump start = struck(Backend::cpu);
    for (const bool withLid : {false, true}) {
        Lump cpu = struck(Backend::cpu, settings);
        Lid ours;
        cpu.run(0.002, 1, withLid ? &ours : nullptr);
        int failures = 0;
        for (int call = 1; call < 1000; call += 3, ++failures) {
            device::Queue queue(device::makeHostDriver(call));
            Lump failing = struck(Backend::cpu);
            failing.solver = std::make_unique<Solver>(settings, queue);
            copyState(start, failing);
            Lid theirs;
            failing.run(0.002, 1, withLid ? &theirs : nullptr);

            expectSameToRounding(failing, cpu);
            ASSERT_NEAR(theirs.speed, ours.speed, 1e-5) << call;
            ASSERT_EQ(theirs.time, ours.time) << call;
            const BackendState state = failing.solver->backend();
            if (state.fault.empty()) break;
            if (!withLid) {
                ASSERT_EQ(failing.hash(), cpu.hash()) << call;
            }
            ASSERT_EQ(failing.solver->copy()->backend().fault, state.fault);
            const std::int64_t waits = queue.traffic().waits;
            failing.run(2e-4);
            ASSERT_EQ(queue.traffic().waits, waits);
        }
        EXPECT_GT(failures, withLid ? 30 : 15);
        EXPECT_LT(failures, 300);
    }
}

}  // namespace
}  // namespace berm::sph::test
