#include <gtest/gtest.h>

#include "render/scene.hpp"
#include "render/sky/site_bounds.hpp"
#include "tests/render/sets.hpp"

namespace berm::render {
namespace {

FramePlan planOf(double side, const Vec3& machine, const Shot& shot, int level = 2) {
    Scene scene(sets::siteWithMachine(side), Settings{.level = level, .rich = level > 0});
    scene.accept(sets::machineAt(machine));
    return scene.plan(shot, {320, 180});
}

bool isScenery(const Draw& draw) {
    return draw.technique->vertex == "scenery.vert" || draw.technique->vertex == "plant.vert";
}

std::size_t sceneryTriangles(const FramePlan& plan) {
    std::size_t count = 0;
    for (const Draw& draw : plan.draws) {
        if (isScenery(draw)) count += draw.mesh->indices.size() / 3 * std::max<std::size_t>(draw.instances.size(), 1);
    }
    return count;
}

// Every vertex of the solid scenery that is drawn, in the site's coordinates.
std::vector<Vec3> sceneryPoints(const FramePlan& plan) {
    std::vector<Vec3> points;
    for (const Draw& draw : plan.draws) {
        if (draw.technique->vertex != "scenery.vert") continue;
        for (const Instance& copy : draw.instances.empty() ? std::vector{draw.instance} : draw.instances) {
            const glm::quat turn(copy.rotation.w, copy.rotation.x, copy.rotation.y, copy.rotation.z);
            for (const Vertex& vertex : draw.mesh->vertices) {
                const glm::vec3 sized = vertex.position * glm::vec3(copy.a) * copy.position.w;
                points.push_back(plan.origin + Vec3(glm::vec3(copy.position) + turn * sized));
            }
        }
    }
    return points;
}

TEST(Scenery, StandsOutsideTheRimAndHidesNoneOfTheSite) {
    for (const double side : {10.0, 40.0}) {
        for (int k = 0; k < 5; ++k) {
            const Shot shot{.adjustment = {.yaw = 1.25 * k, .zoom = k % 2 == 0 ? 1 : 0.3}};
            const FramePlan plan = planOf(side, {side / 2, 3, 0}, shot);
            const std::vector<Vec3> points = sceneryPoints(plan);
            ASSERT_GT(points.size(), 5000U);
            for (const Vec3& point : points) {
                ASSERT_GT(beyondRim(Vec2(point), Vec2(side)), 0.5);
                if (point.z < 0.2 || point.z >= plan.origin.z) continue;

                // Where the line of sight past it meets the ground. A fence panel is judged by its middle.
                const Vec2 behind(glm::mix(plan.origin, point, plan.origin.z / (plan.origin.z - point.z)));
                ASSERT_GT(beyondRim(behind - 1.0, Vec2(side - 2)), 0) << side << " " << k;
            }
        }
    }
}

TEST(Scenery, CostsNoMoreOnAHugeSiteAndLittleAtTheLightLevel) {
    const std::size_t small = sceneryTriangles(planOf(100, {50, 90, 0}, {}));
    EXPECT_GT(small, 5000U);
    EXPECT_LT(sceneryTriangles(planOf(4000, {50, 3990, 0}, {})), 1.2 * small);
    EXPECT_LT(sceneryTriangles(planOf(4000, {2000, 2000, 0}, {})), small);
    EXPECT_LT(sceneryTriangles(planOf(100, {50, 90, 0}, {}, 0)), 8000U);
}

TEST(Scenery, TowersLightTheSiteOnlyAfterDark) {
    EXPECT_TRUE(planOf(40, {20, 20, 0}, {}).lamps.empty());
    const FramePlan night = planOf(40, {20, 20, 0}, {.weather = {.hour = 23}});
    int towers = 0;
    for (const Lamp& lamp : night.lamps) {
        const Vec3 head = night.origin + Vec3(lamp.position), axis(lamp.direction);
        if (beyondRim(Vec2(head), Vec2(40)) == 0) continue;
        ++towers;
        EXPECT_EQ(beyondRim(Vec2(head - axis * head.z / axis.z), Vec2(40)), 0);
    }
    EXPECT_GE(towers, 4);
}

}  // namespace
}  // namespace berm::render
