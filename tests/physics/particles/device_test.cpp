// The device's solver against the CPU's.
#include <gmock/gmock.h>

#include "physics/particles/device/device_solver.hpp"
#include "physics/particles/device/self_check.hpp"
#include "tests/physics/device/backends.hpp"
#include "tests/physics/device/padding.hpp"
#include "tests/physics/particles/scene.hpp"

namespace berm {
namespace {

BERM_ON_EACH_DEVICE(DeviceParticles);

struct DeviceScene : Scene {
    DeviceScene(const Scene& scene, Backend backend) : Scene(scene), queue(backend) {}

    void run(int steps, int threads = 2) {
        Workers workers(threads);
        for (int k = 0; k < steps; ++k) {
            device.step(particles, surroundings(), settings, workers);
            movePlates();
        }
    }

    std::uint64_t hash() {
        Hasher hasher;
        particles.hash(hasher);
        device.save().hash(hasher);
        return hasher.digest();
    }

    device::Queue queue;
    meso::DeviceSolver device{queue};
};

// With a wall for its floor, and a lump in the way.
Scene sceneOf(const glm::ivec3& counts, bool mixed) {
    static const std::vector<Facet> facets{{{1, 0, 0}, 0.2F},  {{-1, 0, 0}, 0.2F}, {{0, 1, 0}, 0.2F},
                                           {{0, -1, 0}, 0.2F}, {{0, 0, -1}, 0.1F}, {{0, 0, 1}, 0.1F}};
    Scene scene = busyScene(counts);
    scene.floor.reset();
    scene.walls.push_back({{0, 0, 1}, 0, 0.8});
    Plate& lump = scene.plates.emplace_back(rectangle({-0.7, 0, 0}, {0.2, 0, 0}, {0, 0.2, 0}));
    lump.halfThickness = 0.1;
    lump.facets = facets;
    if (mixed) mixKinds(scene);
    return scene;
}

void churn(Scene& scene, std::uint32_t step) {
    Particles& particles = scene.particles;
    for (std::size_t i = 0; i < particles.size(); ++i) {
        if (particles.id[i] % 211 == step) particles.mass[i] = 0;
        if (particles.id[i] % 7 == step % 7) particles.radius[i] *= 1.002F;
    }
    for (int k = 0; k < 12; ++k) scene.add({-0.5 + 0.01 * step, 0.1 * k - 0.6, 1.5}, 0.03, {0, 0, -3});
}

void expectTheSameSteps(Scene cpu, Backend backend) {
    cpu.settings.deviceOrder = true;
    DeviceScene device(cpu, backend);
    std::size_t contacts = 0;
    for (std::uint32_t step = 0; step < 60; ++step) {
        churn(cpu, step);
        churn(device, step);
        cpu.particles.removeEmpty();
        cpu.run(1);
        device.run(1);
        ASSERT_EQ(device.device.contactCount(), cpu.solver.contactCount()) << "step " << step;
        const Particles &ours = cpu.particles, &theirs = device.particles;
        ASSERT_TRUE(theirs.id == ours.id && theirs.mass == ours.mass && theirs.kind == ours.kind) << "step " << step;
        ASSERT_TRUE(theirs.x == ours.x && theirs.y == ours.y && theirs.z == ours.z) << "step " << step;
        ASSERT_TRUE(theirs.vx == ours.vx && theirs.vy == ours.vy && theirs.vz == ours.vz) << "step " << step;
        contacts += cpu.solver.contactCount();
    }
    EXPECT_GT(contacts, 60 * 500);
}

TEST_P(DeviceParticles, InOneOrderEveryStepIsTheCpusToTheBit) {
    Scene smooth = sceneOf({10, 10, 8}, false);
    smooth.settings.materials = {{.friction = 0.4}};
    expectTheSameSteps(smooth, GetParam());
    expectTheSameSteps(sceneOf({10, 10, 8}, false), GetParam());

    Scene mixed = sceneOf({12, 10, 8}, true);
    mixed.addLattice({900, -2000, 0}, {3, 10, 5}, 0.06);
    expectTheSameSteps(mixed, GetParam());
}

// Sweeps converge to one answer whatever their order, where that answer is unique: with no friction.
TEST_P(DeviceParticles, InTheCpusOwnOrderAConvergedStepIsTheSame) {
    Scene cpu;
    cpu.settings = {.materials = {{.friction = 0}}, .sweeps = 400};
    cpu.walls.push_back({{0, 0, 1}, 0, 0});
    cpu.addLattice({0, 0, 0}, {20, 20, 3}, 0.05, {0, 0, -2});
    cpu.run(5);
    cpu.solver = {};
    DeviceScene device(cpu, GetParam());
    cpu.run(1);
    device.run(1);
    ASSERT_EQ(device.particles.id, cpu.particles.id);
    EXPECT_GT(cpu.solver.contactCount(), 500);
    for (std::size_t i = 0; i < cpu.particles.size(); ++i)
        ASSERT_LT(glm::distance(device.particles.velocity(i), cpu.particles.velocity(i)), 1e-5) << i;
}

TEST_P(DeviceParticles, ARunRepeatsOnAnyThreadsAndFromACopy) {
    const Scene start = sceneOf({14, 10, 10}, true);
    DeviceScene one(start, GetParam()), three(start, GetParam());
    one.run(25, 1);
    three.run(15, 3);
    DeviceScene copy(three, GetParam()), cold(three, GetParam());
    copy.device.restore(three.device.save());
    for (DeviceScene* scene : {&three, &copy, &cold}) scene->run(10, 3);
    EXPECT_EQ(three.hash(), one.hash());
    EXPECT_EQ(copy.hash(), one.hash());
    EXPECT_NE(cold.hash(), one.hash());
}

TEST_P(DeviceParticles, ASteadyStepIsTwoGraphsAndOneWaitAndSendsNoParticle) {
    DeviceScene scene(sceneOf({20, 20, 10}, true), GetParam());
    scene.run(4);
    const DeviceTraffic before = scene.queue.traffic();
    scene.run(10);
    const DeviceTraffic& after = scene.queue.traffic();
    EXPECT_EQ(after.allocations, before.allocations);
    if (kPaddingIsCleared) {
        EXPECT_EQ(after.graphsMade, before.graphsMade);
    }
    EXPECT_EQ(after.launches - before.launches, 20);
    EXPECT_EQ(after.waits - before.waits, 10);
    EXPECT_LT(after.bytesSent - before.bytesSent, 10 * 8000);
    EXPECT_LT(after.bytesFetched - before.bytesFetched, 10 * 4000 * 50);
}

TEST_P(DeviceParticles, MemoryIsAsStated) {
    device::Queue queue(GetParam());
    meso::DeviceSolver solver(queue);
    solver.reserve(100'000);
    EXPECT_NEAR(queue.traffic().bytesHeld / (100'000.0 * meso::DeviceSolver::kBytesEach), 1, 0.05);
}

TEST_P(DeviceParticles, NoneOneAndAHeapInsideEachOther) {
    Scene start;
    start.walls.push_back({{0, 0, 1}, 0, 0.5});
    DeviceScene scene(start, GetParam());
    scene.run(2);
    const std::uint32_t lone = scene.add({0, 0, 10}, 0.05);
    scene.run(30);
    EXPECT_NEAR(scene.velocity(lone).z, -kGravity / 2, 1e-4);

    // More pairs than the lists hold, and than there are colours.
    for (std::uint64_t k = 0; k < 4000; ++k)
        scene.add(Vec3(scatter(k), scatter(k + 5000), scatter(k + 10000)) * 0.3, 0.05);
    scene.run(3);
    EXPECT_EQ(scene.particles.size(), 4001);
    EXPECT_LT(scene.topSpeed(), 6);

    std::fill(scene.particles.mass.begin(), scene.particles.mass.end(), 0);
    scene.run(2);
    EXPECT_EQ(scene.particles.size() + scene.device.contactCount(), 0);
}

TEST_P(DeviceParticles, TheSelfCheckPasses) {
    device::Queue queue(GetParam());
    Workers workers(2);
    const SelfCheck check = checkParticles(queue, workers);
    EXPECT_EQ(check.fault, "");
    EXPECT_GT(check.contacts, check.particles);
}

// Leaves out the last kernel in phases of each graph, as a GPU with a faulty barrier might.
class Careless final : public device::Driver {
public:
    void* allocate(std::size_t bytes, device::Place place) override { return host_->allocate(bytes, place); }
    void release(void* memory, device::Place place) noexcept override { host_->release(memory, place); }
    void copy(void* to, device::Place toPlace, const void* from, device::Place fromPlace, std::size_t bytes) override {
        host_->copy(to, toPlace, from, fromPlace, bytes);
    }
    std::size_t scratchFor(device::Command::Kind /*kind*/, device::Index /*most*/) override { return 0; }
    std::unique_ptr<Graph> record(std::span<const device::Command> commands) override {
        std::vector<device::Command> kept(commands.begin(), commands.end());
        const auto inPhases = [](const device::Command& command) { return command.items != nullptr; };
        if (std::count_if(kept.begin(), kept.end(), inPhases) > 1)
            kept.erase(std::find_if(kept.rbegin(), kept.rend(), inPhases).base() - 1);
        return host_->record(kept);
    }
    void launch(const Graph& graph) override { host_->launch(graph); }
    void wait(Workers* workers) override { host_->wait(workers); }

private:
    std::unique_ptr<Driver> host_ = device::makeHostDriver(0);
};

TEST(SelfCheck, FailsADeviceThatIsWrongOrIsLost) {
    Workers workers(1);
    device::Queue wrong(std::make_unique<Careless>()), lost(device::makeHostDriver(150));
    EXPECT_THAT(checkParticles(wrong, workers).fault, testing::HasSubstr("from the CPU's"));
    EXPECT_THAT(checkParticles(lost, workers).fault, testing::HasSubstr("made to fail"));
}

}  // namespace
}  // namespace berm
