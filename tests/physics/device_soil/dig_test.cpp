// Whole digs on a device.
#include <gmock/gmock.h>

#include <cstdlib>

#include "tests/allocations.hpp"
#include "tests/physics/device/backends.hpp"
#include "tests/physics/device/padding.hpp"
#include "tests/physics/world/soil_bin.hpp"

namespace berm::test {
namespace {

BERM_ON_EACH_DEVICE(DeviceDig);

std::shared_ptr<Model> on(Backend backend, const Soil& soil, const Rig& rig, int budget = 1600) {
    std::shared_ptr<Model> model = binWith(soil, rig);
    model->backend = backend;
    model->particleBudget = budget;
    return model;
}

void expectWithin5Percent(const std::vector<double>& device, const std::vector<double>& cpu) {
    for (std::size_t k = 0; k < cpu.size(); ++k) EXPECT_NEAR(device[k] / cpu[k], 1, 0.05) << "figure " << k;
}

TEST_P(DeviceDig, ABladeMeetsTheCpusForceAndPushesItsPile) {
    const auto figures = [](Backend backend, const Soil& soil) {
        World world(on(backend, soil, cuttingRig(2, {.depth = 0.15}, {{7, 3}})), 2);
        runUntil(world, 1.5);
        const double early = meanForceUntil(world, 3).x, late = meanForceUntil(world, 7).x;
        EXPECT_EQ(world.massError(), 0);
        EXPECT_EQ(world.backend().inUse, backend);
        return std::vector{early, late, toolOf(world).load, world.readings().moved};
    };
    for (const Soil& soil : {soilOf(35, 0), soilOf(30, 8000)})
        expectWithin5Percent(figures(GetParam(), soil), figures(Backend::cpu, soil));
}

TEST_P(DeviceDig, ABucketFillsCarriesSleepsAndDumpsAsOnTheCpu) {
    const auto figures = [](Backend backend) {
        World world(on(backend, soilOf(35, 0), scoopingRig()), 2);
        runUntil(world, 1);
        const double digging = meanForceUntil(world, 5).x;
        runUntil(world, 11.9);
        const double held = toolOf(world).load;
        EXPECT_THAT(world.look().particles,
                    testing::Each(testing::Field(&ParticleImage::velocity, std::array<float, 3>{})));
        runUntil(world, 24);
        EXPECT_EQ(world.readings().particles, 0);
        EXPECT_EQ(world.massError(), 0);
        EXPECT_EQ(world.backend().inUse, backend);
        return std::vector{digging, held, volumeOf(world, 9)};
    };
    expectWithin5Percent(figures(GetParam()), figures(Backend::cpu));
}

TEST_P(DeviceDig, ABedCatchesTheLoadOfTwoSoils) {
    const auto caught = [](Backend backend) {
        const std::shared_ptr<Model> model = on(backend, soilOf(35, 0), scoopingRig(), 800);
        model->layers = {{soilOf(30, 500), 0.15}};
        model->beds = {{{.size = {4, 3, 0.5}, .frictionAngle = 0.5, .tailgate = true}, {{0, {9.5, 5, 0.1}}}}};
        World world(model, 2);
        runUntil(world, 16);
        const double held = toolOf(world).load;
        runUntil(world, 23);
        EXPECT_EQ(world.readings().particles, 0);
        EXPECT_EQ(world.massError(), 0);
        EXPECT_EQ(world.backend().inUse, backend);
        return world.readings().beds[0].load / held;
    };
    EXPECT_NEAR(caught(GetParam()), caught(Backend::cpu), 0.02);
}

TEST_P(DeviceDig, FineParticlesInSubstepsAreTheSameSoil) {
    const auto figures = [](Backend backend, double detail) {
        const std::shared_ptr<Model> model = on(backend, soilOf(35, 0), cuttingRig(2, {.depth = 0.15}, {{2.5, 1}}));
        model->detail = detail;
        World world(model, 2);
        runUntil(world, 2);
        const DeviceTraffic before = world.backend().traffic;
        const double force = meanForceUntil(world, 2.5).x;
        EXPECT_LE(world.backend().traffic.waits - before.waits, 2 * 30);
        EXPECT_EQ(world.massError(), 0);
        EXPECT_EQ(world.backend().inUse, backend);
        return std::vector{force, toolOf(world).load, static_cast<double>(world.readings().particles) / detail};
    };
    const std::vector<double> fine = figures(Backend::cpu, 12), usual = figures(Backend::cpu, 1);
    expectWithin5Percent(figures(GetParam(), 12), fine);
    expectWithin5Percent(fine, {usual[0], usual[1]});
    EXPECT_NEAR(fine[2] / usual[2], 1, 0.15);
}

TEST_P(DeviceDig, AWallFallsAsParticles) {
    const auto fallen = [](Backend backend) {
        const auto step = [](double x, double /*y*/) { return x > 3.05 ? 2.0 : 0.0; };
        World world(std::make_shared<Model>(
                        Model{.soil = soilOf(25, 4500, 0.2), .site = shapedSite({6, 2}, step), .backend = backend}),
                    2);
        std::size_t peak = 0;
        while (world.readings().time() < 8) {
            world.step({});
            peak = std::max(peak, world.readings().particles);
        }
        EXPECT_GT(peak, 500);
        EXPECT_EQ(world.massError(), 0);
        EXPECT_EQ(world.backend().inUse, backend);
        return std::vector{volumeOf(world) - volumeOf(world, 3.05)};
    };
    expectWithin5Percent(fallen(GetParam()), fallen(Backend::cpu));
}

TEST_P(DeviceDig, ARunRepeatsOnAnyThreadsAndFromACheckpoint) {
    const std::shared_ptr<Model> model = on(GetParam(), soilOf(35, 2000), scoopingRig());
    World one(model, 1), three(model, 3);
    runUntil(three, 2.5);
    World copy(*three.checkpoint(), 2);
    EXPECT_EQ(copy.stateHash(), three.stateHash());
    for (World* world : {&one, &three, &copy}) runUntil(*world, 4);
    EXPECT_GT(one.readings().particles, 500);
    EXPECT_EQ(three.stateHash(), one.stateHash());
    EXPECT_EQ(copy.stateHash(), one.stateHash());
    EXPECT_EQ(copy.backend().inUse, GetParam());
}

TEST_P(DeviceDig, AStepWaitsTwiceAllocatesNothingAndLeavesTheStateThere) {
    World world(on(GetParam(), soilOf(35, 2000), scoopingRig()), 1);
    runUntil(world, 3);
    const DeviceTraffic digging = world.backend().traffic;
    runUntil(world, 13);
    const DeviceTraffic before = world.backend().traffic;
    EXPECT_EQ(before.waits - digging.waits, 2 * 600);
    EXPECT_EQ(before.launches - digging.launches, 3 * 600);
    EXPECT_EQ(before.allocations, digging.allocations);
    if (kPaddingIsCleared) {
        EXPECT_LE(before.graphsMade - digging.graphsMade, 6);  // with no parcels, and asleep
    }

    const long allocated = allocations;
    runUntil(world, 14);
    const DeviceTraffic after = world.backend().traffic;
    if (!BERM_SANITIZED) {                      // which would count the mallocs of Thrust, that sorts for the stand-in
        EXPECT_LT(allocations - allocated, 3);  // a list on the host may reach a new peak
    }
    EXPECT_LT(after.bytesSent - before.bytesSent, 60 * 12000);
    EXPECT_GT(world.readings().particles, 1000);
    EXPECT_LT(after.bytesFetched - before.bytesFetched, 60 * 55 * world.readings().particles);
}

// The calls of the first steps, and of two in the middle of a cut, fail in turn.
TEST(DeviceFault, AtAnyCallTheCpuGoesOnWithAllTheSoil) {
    World start(on(Backend::cudaOnHost, soilOf(35, 2000), scoopingRig(), 300), 1);
    runUntil(start, 4);
    const auto checkpoint = start.checkpoint();
    runUntil(start, 4.1);
    const double load = toolOf(start).load;

    int faults = 0;
    for (int call = 1; call < 220; ++call) {
        setenv("BERM_DEVICE_FAILS_AT", std::to_string(call).c_str(), 1);
        World world(*checkpoint, 1);
        for (int step = 0; step < 6; ++step) {
            world.step({});
            ASSERT_EQ(world.massError(), 0) << "call " << call;
            if (call % 2 == 0) World(*world.checkpoint(), 1).stateHash();
        }
        EXPECT_NEAR(toolOf(world).load / load, 1, 0.1) << "call " << call;
        const BackendState state = world.backend();
        faults += state.inUse == Backend::cpu && state.fault.find("made to fail") != std::string::npos ? 1 : 0;
    }
    unsetenv("BERM_DEVICE_FAILS_AT");
    EXPECT_EQ(faults, 219);
}

}  // namespace
}  // namespace berm::test
