// Nothing allocates in a steady step.
#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "tests/physics/world/soil_bin.hpp"

namespace {

std::atomic<long> allocations{0};

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size == 0 ? 1 : size)) return memory;
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace berm::test {
namespace {

TEST(Allocation, OnlyNewGroundAndNewPeaksAllocate) {
    World world(binWith(soilOf(35, 2000), cuttingRig(1.2, {.depth = 0.2}, {{21, 10}})), 1);
    runUntil(world, 11);
    ASSERT_GT(allocations, 0);
    int allocating = 0;
    for (int step = 0; step < 600; ++step) {
        const long before = allocations;
        world.step({});
        allocating += allocations == before ? 0 : 1;
    }
    // In 5 m the blade enters four tiles, each of which is made a layer at a time.
    EXPECT_LT(allocating, 40);
    EXPECT_GT(world.readings().particles, 200U);
}

}  // namespace
}  // namespace berm::test
