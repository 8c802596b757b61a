#include "physics/core/plane.hpp"

#include <gtest/gtest.h>

namespace berm {
namespace {

TEST(PlaneHull, KeepsOnlyTheCornersAnticlockwise) {
    const std::vector<Vec2> points{{1, 1}, {2, 2}, {0, 2}, {1, 0}, {2, 0}, {0, 0}, {2, 2}, {1, 2 + 1e-6}};
    EXPECT_EQ(planeHull(points, 1e-3), (std::vector<Vec2>{{0, 0}, {2, 0}, {2, 2}, {0, 2}}));
    EXPECT_EQ(planeHull(points).size(), 5U);
    EXPECT_TRUE(planeHull({}).empty());
}

}  // namespace
}  // namespace berm
