// Nothing allocates in a steady step.
#include <gtest/gtest.h>

#include "tests/allocations.hpp"
#include "tests/physics/solids/stones.hpp"

namespace berm::test {
namespace {

TEST(Allocation, StonesThatFallAgainAllocateNothing) {
    Dice dice(1);
    Yard yard;
    yard.addFloor();
    for (int k = 0; k < 8; ++k) yard.add(stone(dice, 0.5), 2600, {{0, 0, 0.3 + 0.55 * k}, dice.rotation()});
    const Yard start = yard;
    yard.step(90);
    yard = start;
    const long before = allocations;
    ASSERT_GT(before, 0);
    yard.step(90);
    EXPECT_EQ(allocations, before);
}

}  // namespace
}  // namespace berm::test
