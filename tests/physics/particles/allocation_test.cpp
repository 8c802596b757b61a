#include <gtest/gtest.h>

#include "tests/allocations.hpp"
#include "tests/physics/particles/scene.hpp"

namespace berm {
namespace {

void expectNoAllocation(bool mixed) {
    Scene scene;
    scene.floor.emplace();
    scene.settings.materials[0].rollingResistance = 0.1;
    scene.addLattice({0, 0, 0}, {20, 20, 8}, 0.05);
    if (mixed) {
        mixKinds(scene);
        // Walls and a slow plate keep lumps from piling up, which would make a block grow now and then.
        for (const Vec3& normal : {Vec3(1, 0, 0), Vec3(0, 1, 0)}) {
            scene.walls.insert(scene.walls.end(), {{normal, 0, 0.5}, {-normal, -2.2, 0.5}});
        }
    }
    scene.plates.push_back(rectangle({1, 1, 0.5}, {0, 0.3, 0}, {0, 0, 0.4}));
    scene.plates[0].spin.z = mixed ? 0.1 : 1;
    Workers workers(2);
    const long atFirst = allocations;
    for (int step = 0; step < 240; ++step) scene.step(workers);
    const long settled = allocations;
    for (int step = 0; step < 120; ++step) scene.step(workers);
    EXPECT_GT(settled, atFirst);
    // A sanitizer counts aligned arrays too, and one block's batches reach a new peak.
    EXPECT_LE(allocations - settled, BERM_SANITIZED ? 1 : 0);
}

TEST(Particles, ASteadyStepAllocatesNothing) {
    expectNoAllocation(false);
    expectNoAllocation(true);
}

// A copy allocates once for each array that has room.
long arraysKeptAfter(const glm::ivec3& spill) {
    Scene scene;
    scene.floor.emplace();
    scene.addLattice({0, 0, 0}, spill, 0.05);
    scene.run(2);
    scene.particles = {};
    scene.run(1);
    const long before = allocations;
    const std::vector<ParticleSolver> copy(1, scene.solver);
    return allocations - before;
}

TEST(Particles, TheRoomForALargeSpillIsGivenBackAndThatForADigIsKept) {
    EXPECT_LT(arraysKeptAfter({30, 30, 6}), 10);
    EXPECT_GT(arraysKeptAfter({20, 20, 5}), 40);
}

}  // namespace
}  // namespace berm
