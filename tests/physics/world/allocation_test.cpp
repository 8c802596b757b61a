// Nothing allocates in a steady step.
#include <gtest/gtest.h>

#include "tests/allocations.hpp"
#include "tests/physics/world/soil_bin.hpp"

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
