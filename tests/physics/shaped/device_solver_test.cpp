// What the device's solver promises besides physics: its bits, its lists, its traffic and its failures.
#include <cstdlib>

#include "physics/shaped/device/self_check.hpp"
#include "physics/shaped/device/views.hpp"
#include "tests/physics/device/backends.hpp"
#include "tests/physics/device/padding.hpp"
#include "tests/physics/shaped/scenes.hpp"

namespace berm::dem {
namespace {

BERM_ON_EACH_DEVICE(DeviceShapedSolver);

constexpr double kTick = 2e-5;

// The part of the mixture that lies under the paddle's middle.
Mixture smallMixture() {
    Mixture mixture(false);
    std::erase_if(mixture.grains,
                  [](const Grain& grain) { return std::abs(grain.position.x - 60 * kRadius) > 9 * kRadius; });
    return mixture;
}

GrainEffort run(Mixture& mixture, GrainSolver& solver, int steps, int threads = 1) {
    Workers workers(threads);
    return solver.advance(mixture.grains, mixture.materials, mixture.enclosure, steps * kTick, workers);
}

void restoreFrom(const GrainSolver& from, GrainSolver& to) {
    ArchiveWriter saved;
    from.save(saved);
    ArchiveReader reader(saved.bytes());
    to.restore(reader);
    EXPECT_TRUE(reader.done());
}

TEST_P(DeviceShapedSolver, GivesTheSameBitsForAnyThreads) {
    const auto afterARun = [&](int threads) {
        Mixture mixture = smallMixture();
        const auto solver = makeShapedSolver({kTick, GetParam()});
        EXPECT_GT(run(mixture, *solver, 120, threads).searches, 2);
        EXPECT_EQ(solver->backend().inUse, GetParam());
        return mixture.bytes(*solver);
    };
    const std::string one = afterARun(1);
    for (const int threads : {2, 3}) EXPECT_TRUE(afterARun(threads) == one) << threads << " threads";
}

TEST_P(DeviceShapedSolver, GoesOnExactlyAfterACopyARestoreOrATakeOver) {
    const auto make = [&] { return makeShapedSolver({kTick, GetParam()}); };
    Mixture first = smallMixture();
    const auto solver = make(), restored = make(), heir = make();
    run(first, *solver, 30);
    restoreFrom(*solver, *restored);
    const auto goOn = [&](GrainSolver& with) {
        Mixture next = first;
        run(next, with, 30);
        EXPECT_EQ(with.backend().inUse, GetParam());
        return next.bytes(with);
    };
    const std::string copied = goOn(*solver->copy());
    heir->takeOver(*solver);
    const std::string onward = goOn(*heir);
    EXPECT_TRUE(copied == onward);
    EXPECT_TRUE(goOn(*restored) == onward);
    EXPECT_FALSE(goOn(*make()) == onward) << "the history matters";
}

// With its history, and with grains that have gone, come and changed their shapes meanwhile.
TEST_P(DeviceShapedSolver, HandsOverToTheCpuAfterItsOwnersChanges) {
    Mixture theirs = smallMixture();
    const auto device = makeShapedSolver({kTick, GetParam()}), cpu = makeShapedSolver({kTick});
    run(theirs, *device, 30);
    std::erase_if(theirs.grains, [](const Grain& grain) { return grain.id % 11 == 0; });
    theirs.grains.push_back({.position = {0.1, 0.05, 0.005}, .radius = kRadius, .id = 90000, .kind = 4});
    theirs.materials[6].shape = namedShape("tetra");
    theirs.enclosure.barriers.back().solid = std::make_shared<Solid>(std::vector{roundedBox({1, 0.06, 0.011}, 0.002)});
    Mixture ours = theirs;
    restoreFrom(*device, *cpu);
    EXPECT_EQ(run(theirs, *device, 1).contacts, run(ours, *cpu, 1).contacts);
    for (const Grain& grain : ours.grains) {
        const Grain& other = *std::ranges::find(theirs.grains, grain.id, &Grain::id);
        ASSERT_LT(glm::distance(grain.velocity, other.velocity), 1e-6 * (1 + glm::length(grain.velocity))) << grain.id;
    }
    EXPECT_EQ(device->backend().inUse, GetParam());
}

// The grains begin far apart, so the lists overflow in mid-run. A second run with the same solver has room throughout.
TEST_P(DeviceShapedSolver, LosesNothingWhenItsListsOverflow) {
    Trial first = implosion("two-octa", kTick, GetParam()), second = implosion("two-octa", kTick);
    first.run(1e-3);
    const std::int64_t allocations = first.solver->backend().traffic.allocations;
    const GrainEffort cramped = first.run(0.06);
    EXPECT_GT(first.solver->backend().traffic.allocations, allocations);

    second.solver = std::move(first.solver);
    restoreFrom(*makeShapedSolver({kTick}), *second.solver);
    const std::int64_t grown = second.solver->backend().traffic.allocations;
    second.run(1e-3);
    const GrainEffort roomy = second.run(0.06);
    EXPECT_EQ(second.solver->backend().traffic.allocations, grown);
    EXPECT_GT(cramped.contacts, 1000);
    EXPECT_EQ(cramped.contacts, roomy.contacts);
    EXPECT_EQ(cramped.searches, roomy.searches);
    for (const Grain& grain : first.grains) ASSERT_EQ(grain.position, second[grain.id].position);
    expectOn(GetParam(), second);
}

TEST_P(DeviceShapedSolver, TakesNoGrainsOrOne) {
    Trial trial("grc-3", kTick, {0, 0, -kGravity}, GetParam());
    trial.enclosure.movers = {{.velocity = {1, 0, 0}}};
    EXPECT_EQ(trial.run(0.01).steps, 500);
    trial.add(Vec3(0)).spin = {60, 50, 40};
    const Vec3 momentum = trial.angularMomentum();
    EXPECT_EQ(trial.run(0).steps, 0);
    EXPECT_EQ(trial.run(0.1).contacts, 0);
    EXPECT_NEAR(trial[0].position.z, -kGravity * 0.1 * (0.1 + kTick) / 2, 1e-5);
    EXPECT_LT(glm::distance(trial.angularMomentum(), momentum), 1e-5 * glm::length(momentum));
    trial.grains.clear();
    trial.run(0.01);
    EXPECT_NEAR(trial.enclosure.movers[0].pose.position.x, 0.12, 1e-12);
    expectOn(GetParam(), trial);
}

TEST_P(DeviceShapedSolver, ReportsABlowUpAndDoesNotBlameTheDevice) {
    Trial given("tetra", kTick, Vec3(0), GetParam());
    given.add(Vec3(0), {kInfinity, 0, 0});
    Trial arising("tetra", kTick, {0, 0, -1e300}, GetParam());
    arising.add(Vec3(0));
    for (Trial* trial : {&given, &arising}) {
        EXPECT_THAT([&] { trial->run(1e-3); },
                    testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("blown up")));
        expectOn(GetParam(), *trial);
    }
}

// A dense bed that is shaken hard, whose margins are widest.
Trial shakenBed(std::string_view shape, Backend backend, int side) {
    Trial trial(shape, kTick, Vec3(0), backend);
    trial.material.youngsModulus = 1e6;
    for (int k = 0; k < side * side * side; ++k) {
        const Vec3 site(glm::ivec3(k % side, k / side % side, k / side / side));
        trial.add(1.9 * kRadius * (site + 0.5), 2.0 * Vec3(std::sin(k), std::sin(2.3 * k), std::sin(3.7 * k)));
    }
    turnAtRandom(trial.grains, 1);
    trial.enclosure.barriers = bin(Vec3(0), Vec3(1.9 * kRadius * side));
    return trial;
}

TEST_P(DeviceShapedSolver, ASteadyAdvanceSendsNoGrainsAndAllocatesNothing) {
    Trial trial = shakenBed("three-sphere", GetParam(), 9);
    trial.enclosure.movers = {{.pose = {{0, 0, 0.18}}}};
    trial.enclosure.barriers.push_back(slab(0.5, 0));
    for (int k = 0; k < 2; ++k) trial.run(60 * kTick);
    const auto size = static_cast<std::int64_t>(trial.grains.size() * sizeof(Grain));
    for (int k = 0; k < 3; ++k) {
        if (k == 2) trial.grains.back().velocity.x += 0.1;
        const DeviceTraffic before = trial.solver->backend().traffic;
        trial.run(60 * kTick);
        const DeviceTraffic after = trial.solver->backend().traffic;
        EXPECT_EQ(after.allocations, before.allocations);
        if (kPaddingIsCleared) {
            EXPECT_EQ(after.graphsMade, before.graphsMade);
        }
        EXPECT_LE(after.waits - before.waits, 2);
        EXPECT_LT(after.bytesSent - before.bytesSent, k == 2 ? size / 2 : 5000);
        EXPECT_LT(after.bytesFetched - before.bytesFetched, (after.waits - before.waits) * (size + 2000));
    }
    expectOn(GetParam(), trial);
}

// One long step has the widest margins. While the lists grow, the old ones, of two thirds the size, are still there.
TEST_P(DeviceShapedSolver, StaysWithinTheMemoryThatItStates) {
    for (const std::string_view shape : kShapeNames) {
        Trial trial = shakenBed(shape, GetParam(), 12);
        trial.solver = makeShapedSolver({1e-3, GetParam()});
        trial.run(1e-3);
        const auto held = static_cast<std::size_t>(trial.solver->backend().traffic.bytesHeld);
        const GrainShape& of = *trial.material.shape;
        EXPECT_LT(held * 5 / 3, deviceBytesFor(of, trial.grains.size()) - deviceBytesFor(of, 0)) << shape;
        RecordProperty(std::string(shape), static_cast<int>(held / trial.grains.size()));
    }
}

TEST_P(DeviceShapedSolver, PassesItsSelfCheck) {
    Workers workers(2);
    device::Queue queue(GetParam());
    const SelfCheck check = checkShapedGrains(queue, workers);
    EXPECT_EQ(check.fault, "");
    EXPECT_GT(check.contacts, check.particles / 2);
    RecordProperty("worst", testing::PrintToString(std::array{check.worstPlace, check.worstVelocity}));
}

TEST(ShapedRounds, AreShorterForAVeryLargeBed) {
    const auto stepsFor = [](device::Index grains) {
        dem::shaped::Progress progress{.grains = grains, .stepsLeft = 10'000};
        progress.openRound();
        return progress.round.mostSteps;
    };
    EXPECT_EQ(stepsFor(1), 512);
    EXPECT_EQ(stepsFor(131'072), 512);
    EXPECT_EQ(stepsFor(1'048'576), 64);
    EXPECT_EQ(stepsFor(100'000'000), 16);
}

TEST(ShapedSelfCheck, FailsADeviceThatIsLost) {
    Workers workers(1);
    device::Queue lost(device::makeHostDriver(90));
    EXPECT_THAT(checkShapedGrains(lost, workers).fault, testing::HasSubstr("made to fail"));
}

// With no friction, losing the history loses nothing, so the advance must have been made once and whole.
TEST(ShapedFallBack, TheCpuFinishesWhereTheDeviceFailsAtAnyCall) {
    const auto runOn = [](Backend backend) {
        Trial trial = shakenBed("three-sphere", backend, 3);
        trial.material.friction = trial.enclosure.barriers[0].friction = 0;
        trial.enclosure.movers = {{.velocity = {1, 0, 0}}};
        trial.run(10 * kTick);
        trial.solver->copy();
        trial.run(10 * kTick);
        return trial;
    };
    Trial cpu = runOn(Backend::cpu);
    int call = 1;
    for (bool failed = true; failed; ++call) {
        setenv("BERM_DEVICE_FAILS_AT", std::to_string(call).c_str(), 1);
        Trial trial = runOn(Backend::cudaOnHost);
        unsetenv("BERM_DEVICE_FAILS_AT");
        failed = !trial.solver->backend().fault.empty();
        ASSERT_EQ(trial.solver->backend().inUse, failed ? Backend::cpu : Backend::cudaOnHost);
        ASSERT_EQ(trial.enclosure.movers[0].pose.position, cpu.enclosure.movers[0].pose.position) << call;
        ASSERT_LT(glm::distance(trial.enclosure.barriers[0].impulse, cpu.enclosure.barriers[0].impulse), 1e-7) << call;
        for (const Grain& grain : trial.grains)
            ASSERT_LT(glm::distance(grain.position, cpu[grain.id].position), 1e-8) << call;
    }
    EXPECT_GT(call, 50);
}

}  // namespace
}  // namespace berm::dem
