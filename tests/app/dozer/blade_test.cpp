// The dozer's blade and ripper on a rig, which holds them to a path.
#include <gtest/gtest.h>

#include "physics/earthmoving/ripping.hpp"
#include "tests/app/dozer/yard.hpp"

namespace berm::test {
namespace {

// It reaches its depth at x = 3 after a second, and goes on east at 1 m/s.
Rig eastward(const ToolShape& tool, double depth, double rakeDeg, double headingDeg = 0) {
    const auto at = [&](double time, double height) {
        return Waypoint{time, {2 + time, 5, height}, radians(headingDeg), radians(rakeDeg)};
    };
    return {tool, {at(0, 0.02), at(1, -depth), at(40, -depth)}};
}

std::shared_ptr<Model> coarse(std::shared_ptr<Model> model) {
    model->particleBudget = 500;
    return model;
}

TEST(Blade, ItCarriesItsRatedLoadForThirtyMetresBetweenTwoWindrows) {
    // It fills in a deep cut, and then skims to make up for what it spills.
    const Soil sand = soilOf(33);
    Rig rig = eastward(dozer()->tools[0].shape, 0.2, 55);
    rig.path.pop_back();
    for (const Vec2& point : {Vec2(8, -0.2), Vec2(9, -0.05), Vec2(40, -0.05)})
        rig.path.push_back({point.x, {2 + point.x, 5, point.y}, 0, radians(55)});
    World world(coarse(binWith(sand, rig, flatSite({48, 10}))), 1);
    runUntil(world, 10);
    for (const double time : {15, 20, 25, 30, 35, 40}) {
        runUntil(world, time - 1);
        const double force = -meanForceUntil(world, time).x, load = toolOf(world).load;
        EXPECT_GT(load / sand.looseDensity(), 0.9 * 4.7) << time;
        // It is mostly the friction of the load on the ground. The blade bears a part of the load, and lifts the slice.
        EXPECT_NEAR(force / (load * kGravity * std::tan(sand.frictionAngle)), 1, 0.2) << time;
    }
    for (const double side : {-2.2, 2.2}) EXPECT_GT(lineOf(world, {24, 5 + side}, {38, 5 + side}).mean, 0.08);
    EXPECT_NEAR(lineOf(world, {24, 4}, {38, 4}).mean, -0.05, 0.01);
    EXPECT_EQ(world.massError(), 0);
}

TEST(Blade, AnAngledOneCastsToItsTrailingEndAndIsPushedTheOtherWay) {
    World world(coarse(binWith(soilOf(33), eastward(dozer()->tools[0].shape, 0.08, 55, 24), flatSite({20, 10}))), 1);
    runUntil(world, 10);
    const Vec3 force = meanForceUntil(world, 14);
    // The force leans from square to the blade by no more than the 20 degrees of friction on it.
    EXPECT_GT(force.y / force.x, std::tan(radians(24 - 20)));
    EXPECT_LT(force.y / force.x, std::tan(radians(24)));
    const auto windrow = [&](double way) { return lineOf(world, {12, 5 + 1.9 * way}, {12, 5 + 4 * way}).mean; };
    EXPECT_GT(windrow(1), 2 * windrow(-1));
}

ToolShape shanks(int count, double width = 0.075) {
    return {.width = width,
            .profile = {{0, 0}, {1.2, 0}},
            .frictionAngle = radians(20),
            .shanks = count,
            .shankWidth = 0.075};
}

TEST(Ripper, AWideTineMeetsTheEarthmovingEquation) {
    for (const Soil& soil : {soilOf(35), soilOf(25, 20000)}) {
        const Cut cut{.depth = 0.3, .rake = radians(45), .toolFriction = radians(20)};
        const double force =
            weakestCrescents({1000, cut.depth, cut.rake, cut.toolFriction}, materialOf(soil), kGravity).force;
        EXPECT_NEAR(force * std::sin(cut.rake + cut.toolFriction) / 1000 / earthmovingForce(soil, cut), 1, 0.01);
    }
}

// Godwin and O'Dogherty (2007) give a tine the force of a wide blade that is w + d (m - (m - 1) / 3) across, where
// m is the distance to the rupture over the depth: about 2 at a rake of 45 degrees.
TEST(Ripper, ANarrowShanksDraftAgreesWithGodwins) {
    for (const Soil& soil : {soilOf(35), soilOf(30, 20000)}) {
        World world(binWith(soil, eastward(shanks(1), 0.5, 45)), 1);
        runUntil(world, 2);
        const Cut cut{.depth = 0.5, .rake = radians(45), .toolFriction = radians(20)};
        const double across = 0.075 + cut.depth * (2 - 1.0 / 3);
        // The two theories break out different shapes, and neither counts the point's own resistance.
        EXPECT_NEAR(-meanForceUntil(world, 4).x / (across * earthmovingForce(soil, cut)), 1, 0.3);
    }
}

TEST(Ripper, ItsDraftDoesNotDependOnTheCells) {
    const auto draft = [](double cell) {
        const auto site = std::make_shared<const Site>(Site{
            .columns = static_cast<int>(10 / cell), .rows = static_cast<int>(10 / cell), .cell = cell, .rock = -3});
        World world(binWith(soilOf(32, 12000, 0.25), eastward(shanks(3, 2), 0.5, 45), site), 1);
        runUntil(world, 2);
        return meanForceUntil(world, 4).x;
    };
    EXPECT_NEAR(draft(0.05) / draft(0.25), 1, 0.1);
}

TEST(Ripper, TheGroundHeavesByItsSwellAndIsThenEasierToRip) {
    const Soil soil = soilOf(32, 20000, 0.25);
    auto model = binWith(soil, eastward(shanks(3, 2), 0.5, 45));
    model->rigs.push_back(model->rigs[0]);
    for (Waypoint& point : model->rigs[1].path) point.time += 3;
    World world(model, 1);
    runUntil(world, 6);
    EXPECT_NEAR(world.groundHeight({7, 5}), 0.25 * 0.5, 0.02);  // its crest slumps a little
    EXPECT_NEAR(volumeOf(world) / (0.25 * world.readings().moved / soil.density), 1, 0.01);
    EXPECT_LT(-world.readings().tools[1].force.x, -0.4 * toolOf(world).force.x);
    EXPECT_EQ(world.readings().particles, 0U);
    EXPECT_EQ(world.massError(), 0);
}

TEST(Ripper, OneThatStallsBreaksNoMoreGround) {
    Rig rig = eastward(shanks(3, 2), 0.5, 45);
    rig.forceLimit = 20000;
    World world(binWith(soilOf(32, 30000, 0.25), rig), 1);
    runUntil(world, 3);
    const double place = toolOf(world).pose.position.x, moved = world.readings().moved;
    runUntil(world, 10);
    EXPECT_NEAR(toolOf(world).pose.position.x, place, 0.001);
    EXPECT_EQ(world.readings().moved, moved);
}

}  // namespace
}  // namespace berm::test
