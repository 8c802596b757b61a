#include "physics/multibody/ground_contact.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "tests/physics/multibody/test_ground.hpp"

namespace berm {
namespace {

constexpr double kPhi = radians(30);

// A slab of 500 kg on a slope that falls toward a direction along neither axis.
class SlabOnSlope {
public:
    static constexpr Vec3 kSize{1, 1, 0.2};

    explicit SlabOnSlope(double slope)
        : ground_([slope](const Vec2& p) { return -std::tan(slope) * glm::dot(p - Vec2(10), Vec2(0.8, 0.6)); }) {
        ground_.friction = std::tan(kPhi);
        const Quat tilt = glm::angleAxis(slope, Vec3(-0.6, 0.8, 0));
        downhill = tilt * Vec3(0.8, 0.6, 0);
        bodies_ = {
            {.pose = {Vec3(10, 10, 0) + tilt * Vec3(0, 0, 0.1), tilt}, .mass = 500, .inertia = boxInertia(500, kSize)}};
    }

    void run(double seconds) {
        for (int step = 0; step < seconds * kStepsPerSecond; ++step) {
            solver_.clear();
            for (int k = 0; k < 4; ++k) {
                const Vec3 corner = slab().pose.toParent(kSize * Vec3(k % 2 - 0.5, k < 2 ? -0.5 : 0.5, -0.5));
                addGroundContact({0, 0.25, 1e4}, touchGround(ground_, corner), bodies_, 2 * k * kContactRows, solver_);
                const Vec3 side = slab().pose.toParent(kSize * Vec3(k % 2 - 0.5, k < 2 ? -0.5 : 0.5, 0));
                addRimContact(0, side, ground_.extent(), bodies_, (2 * k + 1) * kContactRows, solver_);
            }
            solver_.solve(bodies_, {0, 0, -kGravity});
            advance(bodies_);
        }
    }

    Body& slab() { return bodies_[0]; }
    Vec3 downhill{0};

private:
    TestGround ground_;
    std::vector<Body> bodies_;
    BodySolver solver_;
};

TEST(GroundContact, ASlabJustUnderTheFrictionAngleDoesNotCreep) {
    SlabOnSlope scene(kPhi - radians(0.5));
    scene.run(3);
    const Vec3 before = scene.slab().pose.position;
    scene.run(60);
    EXPECT_LT(glm::distance(scene.slab().pose.position, before), 1e-5);
}

TEST(GroundContact, AboveItTheSlabGainsSpeedAsCoulombSays) {
    for (const double slope : {kPhi + radians(0.5), radians(45)}) {
        SlabOnSlope scene(slope);
        scene.run(1);
        const Vec3 before = scene.slab().velocity;
        scene.run(2);
        const Vec3 expected = scene.downhill * (2 * kGravity * (std::sin(slope) - std::tan(kPhi) * std::cos(slope)));
        EXPECT_LT(glm::distance(scene.slab().velocity - before, expected), 1e-3 * glm::length(expected));
    }
}

// Where tan slope = mu, a body launched across the slope ends up going down it at half the speed: a classic result
// that needs friction to oppose the slip in every direction.
TEST(GroundContact, ASlabLaunchedAcrossTheSlopeTurnsDownIt) {
    SlabOnSlope scene(kPhi);
    scene.run(1);
    scene.slab().velocity = 4.0 * Vec3(-0.6, 0.8, 0);
    scene.run(6);
    EXPECT_LT(glm::distance(scene.slab().velocity, 2.0 * scene.downhill), 0.1);  // first order in the step
}

TEST(GroundContact, ADroppedSlabLandsWithoutBouncingOrSinking) {
    SlabOnSlope scene(0);
    scene.slab().pose.position.z += 5;
    scene.run(1.1);
    for (int k = 0; k < 20; ++k) {
        scene.run(0.05);
        EXPECT_NEAR(scene.slab().pose.position.z, 0.1, 0.03);
    }
    EXPECT_NEAR(scene.slab().pose.position.z, 0.1, 1e-3);
}

TEST(GroundContact, TheRimStopsOnlyTheMotionThroughIt) {
    SlabOnSlope scene(0);
    scene.slab().pose.position = {2, 10, 10};
    scene.slab().velocity = {-5, 3, 0};
    scene.run(1);
    EXPECT_NEAR(scene.slab().pose.position.x, 0.5, 0.01);
    EXPECT_NEAR(scene.slab().velocity.y, 3, 1e-6);
}

TEST(GroundContact, ATrenchWallDoesNotReachAboveItsCrest) {
    const TestGround trench([](const Vec2& p) { return std::clamp(20 * (p.x - 5), -2.0, 0.0); });
    EXPECT_GT(touchGround(trench, {4.95, 5, 1.5}).gap, 1.4);
    EXPECT_NEAR(touchGround(trench, {4.95, 5, -0.5}).gap, 0.025, 1e-3);
}

}  // namespace
}  // namespace berm
