#include "physics/earthmoving/tool_geometry.hpp"

#include <gtest/gtest.h>

#include "tests/physics/earthmoving/theory.hpp"

namespace berm::test {
namespace {

TEST(ToolGeometry, CapacityIsWhatTheProfileEncloses) {
    const ToolGeometry tool(bucket());
    int inside = 0;
    for (int u = 0; u < 500; ++u) {
        for (int v = 0; v < 500; ++v) inside += tool.outline().encloses(Vec2(u + 0.5, v + 0.5) * 0.003 - 0.2) ? 1 : 0;
    }
    EXPECT_NEAR(tool.capacity(), 0.72, 1e-12);
    EXPECT_NEAR(inside * square(0.003) * 1.2, 0.72, 0.003);
    EXPECT_EQ(ToolGeometry(blade(2)).capacity(), 0);
}

TEST(ToolGeometry, PlatesLieOnTheProfile) {
    const ToolGeometry tool(bucket());
    const Pose pose = toolPose({3, 4, 5}, 0.7, -0.4);
    std::vector<Plate> plates;
    tool.appendPlates(pose, Body{.pose = pose, .spin = {0, 0, 2}}, plates);
    ASSERT_EQ(plates.size(), 6U);
    for (const Plate& plate : plates) {
        for (int k = 0; k < plate.cornerCount; ++k) {
            EXPECT_NEAR(tool.outline().clearance(pose.toLocal(plate.pose.toParent(Vec3(plate.corners[k], 0)))), 0,
                        1e-7);
        }
        EXPECT_NEAR(glm::length(plate.velocity), 2 * glm::length(Vec2(plate.pose.position - pose.position)), 1e-12);
    }
}

TEST(ToolStance, RecoversHeadingAndRake) {
    const ToolGeometry tool(blade(2));
    for (const double rake : {-2.0, -0.5, 0.3, 2.2}) {
        ToolStance stance;
        stance.set(tool, toolPose({1, 2, 3}, 2.5, rake));
        EXPECT_NEAR(stance.rake, rake, 1e-12);
        EXPECT_NEAR(std::atan2(stance.ahead.y, stance.ahead.x), 2.5, 1e-12);
        const Vec3 top = stance.toWorld(stance.rear + stance.front, 0, std::sin(rake));
        EXPECT_NEAR(glm::distance(top, stance.pose.toParent({-1, 0, 0})), 0, 1e-12);
    }
}

TEST(ToolStance, TellsABucketsInsideFromItsBack) {
    ToolStance stance;
    stance.set(ToolGeometry(bucket()), toolPose({0, 0, 0}, 0, 0));
    EXPECT_NEAR(stance.underside(-0.9).value_or(Crossing{}).height, 0.2, 1e-12);
    EXPECT_TRUE(stance.placeOf({-0.5, 0.4}).overTool);
    EXPECT_TRUE(stance.placeOf({-0.5, 0.4}).enclosed);
    EXPECT_TRUE(stance.placeOf({-0.1, 0.7}).overTool);
    for (const Vec2& point : {Vec2(-0.1, 0.7), Vec2(-0.5, 1), Vec2(0.1, 0.4), Vec2(-0.5, -0.1)})
        EXPECT_FALSE(stance.placeOf(point).enclosed);
    for (const Vec2& point : {Vec2(-0.5, 1), Vec2(0.1, 0.4), Vec2(-0.5, -0.1)})
        EXPECT_FALSE(stance.placeOf(point).overTool);
}

}  // namespace
}  // namespace berm::test
