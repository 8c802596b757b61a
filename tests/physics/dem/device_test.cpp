// The nonsmooth solver on a device, against the CPU's. spheres_test.cpp holds it to the closed forms.
#include <cstdlib>

#include "physics/dem/device/self_check.hpp"
#include "tests/allocations.hpp"
#include "tests/physics/dem/scenes.hpp"
#include "tests/physics/device/backends.hpp"
#include "tests/physics/device/padding.hpp"

namespace berm::dem {
namespace {

BERM_ON_EACH_DEVICE(DeviceSpheres);

GrainEffort advance(Scene& scene, double duration) {
    Workers workers(1);
    return scene.solver->advance(scene.grains, scene.materials, scene.enclosure, duration, workers);
}

std::string saved(const Scene& scene) {
    ArchiveWriter writer;
    scene.solver->save(writer);
    return writer.bytes();
}

void restore(Scene& scene, const std::string& bytes) {
    ArchiveReader reader(bytes);
    scene.solver->restore(reader);
}

// The most that any grain's velocity differs by, or that of its rim, m/s.
double worstVelocity(Grains a, Grains b) {
    std::ranges::sort(a, {}, &Grain::id);
    std::ranges::sort(b, {}, &Grain::id);
    double worst = 0;
    for (std::size_t k = 0; k < a.size(); ++k) {
        const double apart =
            glm::distance(a[k].velocity, b[k].velocity) + kRadius * glm::distance(a[k].spin, b[k].spin);
        worst = std::isnan(apart) ? kInfinity : std::max(worst, apart);
    }
    return worst;
}

TEST_P(DeviceSpheres, ItPassesItsSelfCheck) {
    device::Queue queue(GetParam());
    Workers workers(2);
    const SelfCheck check = checkSpheres(queue, workers);
    EXPECT_EQ(check.fault, "");
    EXPECT_EQ(check.steps, 12);
    EXPECT_GT(check.contacts, 300);
}

TEST(DeviceSpheresFault, BecomesThatOfTheSelfCheck) {
    device::Queue queue(device::makeHostDriver(60));
    Workers workers(1);
    EXPECT_NE(checkSpheres(queue, workers).fault.find("made to fail"), std::string::npos);
}

// The grains do not touch each other, so no order of contacts is at stake. Two sweeps are far from converged, so the
// shared give, the belt's wheel and the coupling between the movers must all be the CPU's.
TEST_P(DeviceSpheres, StepsOnLinkedBodiesAgreeWithTheCpusToRounding) {
    const auto stepped = [](Backend backend) {
        Scene scene{backend};
        scene.use({.step = 1e-3, .sweeps = 2});
        Enclosure& enclosure = scene.enclosure;
        enclosure.movers = {{.velocity = {0, 0, 0.1}}, {.spin = {0, 2, 0}}, {.pose = {{0, 1, 0}}, .spin = {0.1, 0, 0}}};
        const auto slab = std::make_shared<Solid>(std::vector{roundedBox({0.5, 0.6, 0.1}, 0.005, {{-0.25, 0, 0}}),
                                                              roundedBox({0.5, 0.6, 0.1}, 0.005, {{0.25, 0, 0}})});
        const Barrier solid{.kind = Barrier::Kind::solid, .solid = slab, .friction = 0.6, .rollingResistance = 0.2};
        enclosure.barriers = {solid, wall({0, 0, 1}, -1), solid};
        enclosure.barriers[0].mover = 0;
        enclosure.barriers[0].beltWheel = 1;
        enclosure.barriers[0].beltRadius = 0.25;
        enclosure.barriers[2].mover = 2;
        enclosure.barriers[2].inset = 0.004;
        enclosure.barriers[2].adhesion = 800;
        for (int row = 0; row < 18; ++row) enclosure.release(row / 6, row % 6, row % 6 < 3 ? 3 : 0.2);
        enclosure.mobility[2 * 18 + 14] = enclosure.mobility[14 * 18 + 2] = 0.1;
        for (int k = 0; k < 55; ++k) {
            const Vec3 at(0.1 * (k % 11) - 0.505, 0.1 * std::floor(k / 11.0) - 0.2, 0.05 + kRadius);
            scene.add(at, {0.1 * scatter(k), 0, -0.2 * scatter(100 + k)});
            scene.add(at + Vec3(0, 1, -0.004), {0, 0.1 * scatter(k), -0.2 * scatter(200 + k)});
        }
        const GrainEffort effort = advance(scene, 0.006);
        return std::pair(std::move(scene), effort);
    };
    const auto [cpu, cpuEffort] = stepped(Backend::cpu);
    const auto [ours, effort] = stepped(GetParam());
    EXPECT_LT(worstVelocity(cpu.grains, ours.grains), 1e-5);
    for (std::size_t k = 0; k < 3; ++k) {
        const Mover &expected = cpu.enclosure.movers[k], &mover = ours.enclosure.movers[k];
        EXPECT_GT(glm::length(expected.angularImpulse), 1e-3);
        EXPECT_LT(glm::distance(mover.angularImpulse, expected.angularImpulse), 1e-6);
        EXPECT_LT(glm::distance(mover.velocity, expected.velocity) + glm::distance(mover.spin, expected.spin), 1e-5);
        EXPECT_LT(glm::distance(ours.enclosure.barriers[k].impulse, cpu.enclosure.barriers[k].impulse), 1e-5);
    }
    EXPECT_EQ(effort.steps, cpuEffort.steps);
    EXPECT_EQ(effort.searches, cpuEffort.searches);
    EXPECT_EQ(effort.candidates, cpuEffort.candidates);
    EXPECT_EQ(effort.contacts, cpuEffort.contacts);
}

// The order of the contacts bears on the stress that friction locks in. On the CPU, mirror images of this scene push
// its wall up to 6 % apart, so the device is compared with their mean.
TEST_P(DeviceSpheres, AColumnCollapsesAsOnTheCpu) {
    const auto figures = [](Backend backend, const Vec3& mirror) {
        Scene scene = bed(backend, {0.4, 0.32, 0.6});
        scene.enclosure = {.gravity = mirror * Vec3(0, 0, -kGravity), .barriers = bin(Vec3(0), {3, 0.32, 1})};
        for (Barrier& barrier : scene.enclosure.barriers) barrier.normal *= mirror;
        for (Grain& grain : scene.grains) grain.position *= mirror;
        const GrainEffort effort = advance(scene, 0.8);
        EXPECT_EQ(scene.solver->backend().inUse, backend);
        Vec3 centre(0);
        for (const Grain& grain : scene.grains) centre += mirror * grain.position * scene.mass(grain);
        centre /= scene.mass();
        EXPECT_LT(centre.z, 0.2);
        return std::vector{centre.x, centre.z, mirror.x * scene.enclosure.barriers[1].impulse.x,
                           static_cast<double>(effort.contacts), static_cast<double>(effort.candidates)};
    };
    const std::vector<double> ours = figures(GetParam(), Vec3(1));
    std::vector<double> cpu(ours.size());
    for (const Vec3& mirror : {Vec3(1, 1, 1), Vec3(-1, 1, 1), Vec3(1, 1, -1), Vec3(-1, 1, -1)}) {
        const std::vector<double> image = figures(Backend::cpu, mirror);
        for (std::size_t k = 0; k < cpu.size(); ++k) cpu[k] += image[k] / 4;
    }
    for (std::size_t k = 0; k < cpu.size(); ++k) EXPECT_NEAR(ours[k] / cpu[k], 1, 0.05) << "figure " << k;
}

TEST_P(DeviceSpheres, SweepsAndSearchesGoWhereTheyAreNeeded) {
    Scene scene = bed(GetParam(), {4, 0.2, 0.16});
    scene.run(0.4);
    const GrainEffort resting = advance(scene, 0.04);
    EXPECT_EQ(resting.searches, 1);
    EXPECT_LT(resting.sweeps, 1.5 * static_cast<double>(resting.steps));

    for (Grain& grain : scene.grains) grain.velocity.z -= grain.position.x < 0.3 ? 1 : 0;
    const GrainEffort struck = advance(scene, 0.003);
    EXPECT_GT(struck.sweeps, 2);
    EXPECT_LT(struck.sweeps, 15);  // of 30
}

TEST_P(DeviceSpheres, TheBitsAreTheSameForAnyThreadsAndThroughAChangeOfSolver) {
    Scene one = stirred(GetParam()), three = stirred(GetParam());
    one.run(0.04, 1);
    three.run(0.02, 3);
    const std::unique_ptr<GrainSolver> old = std::exchange(three.solver, stirred(GetParam()).solver);
    three.solver->takeOver(*old);
    three.run(0.02, 3);
    EXPECT_EQ(three.hash(), one.hash());
    EXPECT_EQ(saved(three), saved(one));
}

TEST_P(DeviceSpheres, AHistoryPassesBetweenBackends) {
    for (const auto& [from, to] : {std::pair(Backend::cpu, GetParam()), std::pair(GetParam(), Backend::cpu)}) {
        Scene first = bed(from, {0.2, 0.2, 0.5});
        first.run(0.5);
        const auto weighed = [&, backend = to](const std::string& history) {
            Scene scene = first.with(bed(backend, Vec3(0.1)).solver);
            if (!history.empty()) restore(scene, history);
            scene.enclosure.barriers[0].impulse = Vec3(0);
            advance(scene, 0.003);
            return -scene.enclosure.barriers[0].impulse.z / (0.003 * scene.mass() * kGravity);
        };
        EXPECT_NEAR(weighed(saved(first)), 1, 0.02);
        EXPECT_GT(std::abs(weighed("") - 1), 0.04);
    }
}

// The bed is squeezed and thrown, so that it has more pairs than the lists start with, and lies in many thin sheets.
TEST_P(DeviceSpheres, ListsThatOverflowAreMadeLongerAndLoseNothing) {
    Scene start = bed(GetParam(), {0.4, 0.4, 0.4});
    start.run(0.02);
    const std::string history = saved(start);
    for (Grain& grain : start.grains) {
        grain.position *= 0.85;
        grain.velocity = {3, 0, 0};
    }
    for (int k = 0; k < 20; ++k) start.enclosure.barriers.push_back(wall({0, 0, 1}, -1e-4 * k));

    Scene cpu = start.with(bed(Backend::cpu, Vec3(0.1)).solver), grown = start.with(std::move(start.solver));
    Scene once = start.with(grown.solver->copy());
    const std::int64_t before = grown.solver->backend().traffic.waits;
    const GrainEffort effort = advance(grown, 0.012);
    EXPECT_GT(grown.solver->backend().traffic.waits, before + 1);

    // With the room that it has now, the same advance needs no second try.
    Scene roomy = start.with(std::move(grown.solver));
    restore(roomy, history);
    const std::int64_t waits = roomy.solver->backend().traffic.waits;
    EXPECT_EQ(advance(roomy, 0.012).candidates, effort.candidates);
    EXPECT_EQ(roomy.solver->backend().traffic.waits, waits + 1);
    EXPECT_EQ(roomy.hash(), grown.hash());
    EXPECT_EQ(advance(once, 0.003).candidates, advance(cpu, 0.003).candidates);
}

// A lid of many walls comes down on the bed, and is within reach only at a later search.
TEST_P(DeviceSpheres, AnOverflowInMidAdvanceStartsAgainFromTheSameHistory) {
    Scene start = bed(GetParam(), {0.2, 0.2, 0.1});
    start.run(0.1);
    const std::string history = saved(start);
    start.enclosure.movers = {{.velocity = {0, 0, -1}}};
    for (int k = 0; k < 30; ++k) start.enclosure.barriers.push_back(wall({0, 0, -1}, -0.16, 0, 0));

    Scene grown = start.with(std::move(start.solver));
    const DeviceTraffic before = grown.solver->backend().traffic;
    EXPECT_GT(advance(grown, 0.06).searches, 1);
    EXPECT_GT(grown.solver->backend().traffic.waits, before.waits + 1);
    Scene roomy = start.with(std::move(grown.solver));
    restore(roomy, history);
    advance(roomy, 0.06);
    EXPECT_EQ(roomy.hash(), grown.hash());
}

TEST_P(DeviceSpheres, GrainsMayComeAndGo) {
    Scene scene{GetParam()};
    scene.enclosure.movers = {{.velocity = {1, 0, 0}}};
    scene.run(0.02);
    EXPECT_NEAR(scene.enclosure.movers[0].pose.position.x, 0.02, 1e-9);
    EXPECT_EQ(advance(scene, 0).steps, 0);

    scene.add({0, 0, 1});
    scene.run(0.1);
    EXPECT_NEAR(scene.grains[0].velocity.z, -0.1 * kGravity, 1e-5);

    scene.enclosure.barriers = {wall({0, 0, 1}, 0, 0.5)};
    scene.grains.clear();
    for (const std::size_t count : {3, 700, 1100, 40, 0, 5}) {
        std::erase_if(scene.grains, [&](const Grain& grain) { return grain.id >= count; });
        for (std::size_t k = scene.grains.size(); k < count; ++k)
            scene.add({4e3 + 0.1 * static_cast<double>(k), 0, kRadius});
        scene.run(0.04);
        scene.run(0.02);
        EXPECT_NEAR(-scene.enclosure.barriers[0].impulse.z, 0.02 * scene.mass() * kGravity, 2e-4 * scene.mass())
            << count;
    }
}

TEST_P(DeviceSpheres, AnAdvanceWaitsOnceAllocatesNothingAndSendsOnlyWhatHasChanged) {
    Scene scene = stirred(GetParam());
    Workers workers(1);
    const auto traffic = [&] {
        scene.solver->advance(scene.grains, scene.materials, scene.enclosure, 0.01, workers);
        return scene.solver->backend().traffic;
    };
    traffic();
    const DeviceTraffic before = traffic();
    const long allocated = allocations;
    const DeviceTraffic after = traffic();
    if (!BERM_SANITIZED) {  // which would count the mallocs of Thrust, that sorts for the stand-in
        EXPECT_EQ(allocations, allocated);
    }
    EXPECT_EQ(after.waits, before.waits + 1);
    EXPECT_EQ(after.launches, before.launches + 3 + 1);  // one for each step, and one that clears the sums
    if (kPaddingIsCleared) {
        EXPECT_EQ(after.graphsMade, 2);
    }
    EXPECT_EQ(after.allocations, before.allocations);
    EXPECT_LT(after.bytesSent - before.bytesSent, 4000);
    EXPECT_LT(after.bytesFetched - before.bytesFetched, scene.grains.size() * sizeof(Grain) + 4000);
    EXPECT_LT(after.bytesHeld, deviceBytesForSpheres(scene.grains.size()));

    scene.grains[600].velocity.z = 1;
    Scene afresh = scene.with(nullptr);
    EXPECT_NEAR(traffic().bytesSent - after.bytesSent, 512 * sizeof(Grain) + 2000, 2000);
    Scene twin = stirred(GetParam());
    for (int k = 0; k < 3; ++k) advance(twin, 0.01);
    afresh.solver = twin.solver->copy();
    advance(afresh, 0.01);
    EXPECT_EQ(afresh.hash(), scene.hash());
}

// Each call of two advances and a save fails in turn.
TEST(DeviceSpheresFault, AtAnyCallTheCpuMakesTheAdvanceAndStays) {
    Scene start = bed(Backend::cpu, {0.16, 0.16, 0.1});
    addBox(start, {0.08, 0.08, 0.15}, Vec3(0.1), 2);
    start.run(0.1);
    const std::string history = saved(start);
    Scene expected = start.with(start.solver->copy());
    advance(expected, 0.006);

    int faults = 0;
    for (int call = 1; faults == call - 1; ++call) {
        setenv("BERM_DEVICE_FAILS_AT", std::to_string(call).c_str(), 1);
        Scene scene = start.with(nullptr);
        scene.backend = Backend::cudaOnHost;
        scene.use(sphereSettingsFor(2 * kRadius, 0.5));
        restore(scene, history);
        EXPECT_EQ(advance(scene, 0.006).steps, 2);
        if (scene.solver->backend().inUse == Backend::cpu) {
            EXPECT_EQ(scene.hash(), expected.hash()) << "call " << call;
        }
        EXPECT_EQ(advance(scene, 0.006).steps, 2);
        restore(scene, saved(scene));
        EXPECT_LT(worstVelocity(scene.grains, expected.grains), 0.3) << "call " << call;
        if (scene.solver->backend().inUse != Backend::cpu) continue;

        ++faults;
        unsetenv("BERM_DEVICE_FAILS_AT");
        const std::unique_ptr<GrainSolver> copy = scene.solver->copy();
        scene.use({});
        scene.solver->takeOver(*copy);
        advance(scene, 0.001);
        EXPECT_EQ(scene.solver->backend().inUse, Backend::cpu);
        EXPECT_NE(scene.solver->backend().fault.find("made to fail"), std::string::npos);
    }
    unsetenv("BERM_DEVICE_FAILS_AT");
    EXPECT_GT(faults, 80);
}

}  // namespace
}  // namespace berm::dem
