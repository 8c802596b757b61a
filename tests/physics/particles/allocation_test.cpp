#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "tests/physics/particles/scene.hpp"

namespace {
std::atomic<std::size_t> allocations = 0;
}

// These replace the whole test program's. Aligned arrays grow along with plain ones, so counting the plain will do.
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size + 1)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace berm {
namespace {

void expectNoAllocation(bool mixed) {
    Scene scene;
    scene.floor.emplace();
    scene.settings.materials[0].rollingResistance = 0.1;
    scene.addLattice({0, 0, 0}, {20, 20, 8}, 0.05);
    if (mixed) {
        mixKinds(scene);
        scene.settings.materials[0].floorRollingResistance = 0.5;  // or the bed spreads for ever
    }
    scene.plates.push_back(rectangle({1, 1, 0.5}, {0, 0.3, 0}, {0, 0, 0.4}));
    scene.plates[0].spin.z = 1;
    Workers workers(2);
    const std::size_t atFirst = allocations;
    for (int step = 0; step < 240; ++step) scene.step(workers);
    const std::size_t settled = allocations;
    for (int step = 0; step < 120; ++step) scene.step(workers);
    EXPECT_GT(settled, atFirst);
    EXPECT_EQ(allocations, settled);
}

TEST(Particles, ASteadyStepAllocatesNothing) {
    expectNoAllocation(false);
    expectNoAllocation(true);
}

}  // namespace
}  // namespace berm
