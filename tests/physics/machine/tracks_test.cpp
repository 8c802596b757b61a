#include <gtest/gtest.h>

#include <cmath>

#include "tests/physics/machine/yard.hpp"

namespace berm {
namespace {

TestGround slopeOf(double angle, const Vec2& uphill) {
    return TestGround([=](const Vec2& p) { return std::tan(angle) * glm::dot(p - Vec2(30), uphill); });
}

TEST(Tracks, TravelAtTheSprocketsSpeedAndStayPutOnceStopped) {
    Yard yard;
    yard.run(3, {{"track_left", 1}, {"track_right", 1}});
    const double before = yard.reading.position.x;
    yard.run(2);
    EXPECT_NEAR((yard.reading.position.x - before) / 2, 18.5 * kPi / 30 * 0.44, 1e-3);
    yard.run(3, {});
    const Vec3 stopped = yard.reading.position;
    yard.run(5);
    EXPECT_LT(glm::distance(yard.reading.position, stopped), 1e-5);
}

TEST(Tracks, PivotOnTheSpotOnSandAndOnHardGround) {
    for (const double cohesion : {0.0, 150e3}) {
        TestGround ground;
        ground.friction = 0.5, ground.cohesion = cohesion;
        Yard yard(ground);
        yard.run(4, {{"track_left", -1}, {"track_right", 1}});
        EXPECT_GT(degrees(yard.reading.heading), 45);
        EXPECT_LT(glm::distance(Vec2(yard.reading.position), Vec2(30)), 1.0);  // it turns about its centre of mass
    }
}

TEST(Tracks, HoldAcrossASlopeWithoutCreep) {
    Yard yard(slopeOf(radians(16), {0.8, 0.6}));
    yard.run(3);
    const Vec3 position = yard.reading.position, edge = yard.edge();
    yard.run(30);
    EXPECT_LT(glm::distance(yard.reading.position, position), 1e-4);
    EXPECT_LT(glm::distance(yard.edge(), edge), 1e-4);
}

TEST(Tracks, ClimbUpToTheSoilsFrictionAngleAndNoFurther) {
    for (const double slope : {23.0, 27.0}) {
        TestGround ground = slopeOf(radians(slope), {1, 0});
        ground.friction = std::tan(radians(25)), ground.cohesion = 0;
        Yard yard(ground);
        yard.run(5, {{"track_left", 1}, {"track_right", 1}});
        EXPECT_EQ(yard.bodies[0].velocity.x > 0, slope < 25) << slope;
    }
}

TEST(Tracks, PullAsHardAsTheSoilGrips) {
    TestGround ground;
    ground.friction = 0.5, ground.cohesion = 4000;
    Yard yard(ground);
    int drawbar = 0;
    yard.moreRows = [&] {
        drawbar = yard.solver.add(rowAlong(yard.bodies, 0, kNoBody, yard.reading.position, {-1, 0, 0}));
    };
    yard.run(3, {{"track_left", 1}, {"track_right", 1}});
    const double h = yard.model->tracks[0].grouser / 0.6;  // Bekker: W tan phi + c A, and the grousers' ends
    const double thrust =
        0.5 * yard.model->mass() * kGravity * (1 + 0.64 * h * std::atan(1 / h)) + 4000 * 2 * 3.65 * 0.6 * (1 + 2 * h);
    EXPECT_NEAR(yard.solver.force(drawbar) / thrust, 1 - 0.022 / 3.65, 0.01);  // Janosi and Hanamoto: 1 - K / L
}

TEST(Tracks, BridgeATrenchAndRideOverAHeapSmoothly) {
    Yard yard(TestGround([](const Vec2& p) {
        if (std::abs(p.x - 34) < 0.6) return -1.5;
        return std::max(0.0, 0.25 - 0.6 * std::abs(p.x - 42));
    }));

    yard.run(1, {{"track_left", 1}, {"track_right", 1}});
    double highest = 0;
    for (int k = 0; k < 22 * kStepsPerSecond; ++k) {
        const Vec3 before = yard.bodies[0].velocity;
        yard.step();
        ASSERT_GT(yard.reading.position.z, -0.1);
        // Until it tips over the crest and lands, no jolt is half that of a point meeting the heap's slope.
        ASSERT_TRUE(yard.reading.position.x > 42.5 || glm::distance(yard.bodies[0].velocity, before) < 0.85 * 0.6 / 2)
            << yard.reading.position.x;
        highest = std::max(highest, yard.reading.position.z);
    }
    EXPECT_GT(yard.reading.position.x, 46);
    EXPECT_GT(highest, 0.2);  // the ground is sampled every 0.15 m, and the heap is sharp
}

TEST(Tracks, CannotCarryAnyPartThroughTheRim) {
    for (const double lever : {1.0, -1.0}) {
        TestGround ground;
        ground.size = {14, 14};
        Yard yard(ground, {5, 7});
        yard.run(8, {{"track_left", lever}, {"track_right", lever}});
        EXPECT_LT(yard.edge().x, 14.01);
        EXPECT_GT(yard.reading.position.x, 2.74);  // the tail's radius
        EXPECT_GT(std::abs(yard.reading.position.x - 5), 2);
    }
}

TEST(Tracks, AToppledMachineLiesOnTheGround) {
    Yard yard;
    const Pose fall = Pose{{30, 30, 3}, glm::angleAxis(radians(100), Vec3(1, 0, 0))} * Pose{{-30, -30, 0}};
    for (Body& body : yard.bodies) body.pose = fall * body.pose;
    yard.run(8);
    EXPECT_GT(std::abs(degrees(yard.reading.roll)), 60);
    for (const Body& body : yard.bodies) {
        EXPECT_GT(body.pose.position.z, 0.1);
        EXPECT_LT(glm::length(body.velocity), 1e-3);
    }
}

}  // namespace
}  // namespace berm
