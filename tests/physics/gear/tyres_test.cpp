#include "physics/machine/tyres.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "physics/machine/tyre_envelope.hpp"
#include "tests/physics/gear/cart.hpp"

namespace berm {
namespace {

// Straight lines between posts, as a grid has.
TestGround gridded(double cell, const std::function<double(int, int)>& post) {
    return TestGround([=](const Vec2& p) {
        const Vec2 whole = glm::floor(p / cell), part = p / cell - whole;
        const auto row = [&](int j) {
            const auto i = static_cast<int>(whole.x);
            return glm::mix(post(i, j), post(i + 1, j), part.x);
        };
        return glm::mix(row(static_cast<int>(whole.y)), row(static_cast<int>(whole.y) + 1), part.y);
    });
}

TEST(TyreEnvelope, IsExactOverAPlane) {
    const Vec3 normal = glm::normalize(Vec3(0.3, -0.2, 1)), axle = glm::normalize(glm::cross(normal, Vec3(1, 0.4, 0)));
    const TestGround ground([&](const Vec2& p) { return -glm::dot(Vec2(normal), p) / normal.z; });
    for (const double depth : {0.002, 0.05, 0.2}) {
        const Envelope envelope = envelop({1, 0.8, 0.6}, (0.8 - depth) * normal, axle, ground);
        EXPECT_NEAR(envelope.depth / depth, 1, 0.005);
        EXPECT_LT(glm::distance(envelope.ground.normal, normal), 1e-9);
    }
    EXPECT_EQ(envelop({1, 0.8, 0.6}, 0.801 * normal, axle, ground).depth, 0);
}

TEST(Tyres, SagAndBounceAsSprings) {
    Cart cart(sand(0.7));
    cart.run(4);
    const double stiffness = 4 * tyreStiffness(cart.model.tyres[0]), rest = cart.position().z;
    EXPECT_NEAR(-rest / (cart.weight() / stiffness), 1, 0.01);

    for (Body& body : cart.bodies) body.velocity.z = -0.3;
    int crossings = 0, steps = 0;
    for (bool below = true; crossings < 4 && steps < 600; ++steps) {
        cart.step();
        if (below != (cart.position().z < rest)) below = !below, ++crossings;
    }
    EXPECT_NEAR(steps * kStep / 2 / (2 * kPi * std::sqrt(cart.model.mass() / stiffness)), 1, 0.08);
}

TEST(Tyres, CoastAgainstTwoPerCentOfTheWeight) {
    Cart cart(sand(0.7));
    cart.launch(5);
    cart.coasting = true;
    cart.run(1);
    const double before = cart.bodies[0].velocity.x;
    cart.run(5);
    const double inertia = cart.model.mass() + 4 * cart.bodies[1].inertia[1].y / square(Cart::kRadius);
    EXPECT_NEAR((before - cart.bodies[0].velocity.x) / 5 * inertia / cart.weight(), 0.02, 0.001);
}

TEST(Tyres, PullRisesWithSlipAsTheShearUnderThemAddsUp) {
    for (const double slip : {0.05, 0.2, 0.6, 1.0}) {
        Cart cart(sand(0.6));
        int drawbar = 0;
        cart.moreRows = [&] {
            Row row = rowAlong(cart.bodies, 0, kNoBody, cart.position(), {-1, 0, 0});
            row.kind = Row::Kind::velocity;
            row.speed = slip - 1;
            drawbar = cart.solver.add(row);
        };
        cart.treadSpeed = 1;
        cart.run(4);

        // Janosi and Hanamoto's stress, summed along the flat.
        const double length = 2 * cart.state.stands[0].print.halfSize.x;
        double pull = 0;
        for (int k = 0; k < 100; ++k) pull += 0.6 * (1 - std::exp(-slip * length * (k + 0.5) / 100 / 0.035)) / 100;
        EXPECT_NEAR(cart.solver.force(drawbar) / cart.weight(), pull, 0.01) << slip;
        EXPECT_NEAR(cart.state.gear.slip, slip, 0.01);
    }
}

TEST(Tyres, SkidToAStopInTheDistanceThatTheSoilAllows) {
    for (const double friction : {0.3, 0.7}) {
        Cart cart(sand(friction));
        cart.launch(8);
        cart.run(0.5);
        const double from = cart.position().x, speed = cart.bodies[0].velocity.x;
        cart.treadSpeed = 0;
        cart.run(6);
        EXPECT_NEAR((cart.position().x - from) / (square(speed) / (2 * friction * kGravity)), 1, 0.05);
    }
}

TEST(Tyres, HoldWithoutCreepUpToTheFrictionAngleAtAnyHeading) {
    for (const double heading : {0.0, 45.0, 90.0}) {
        for (const double slope : {18.0, 22.0}) {
            Cart cart(sand(std::tan(radians(20))));
            const Vec3 downhill(std::cos(radians(heading)), std::sin(radians(heading)), 0);
            cart.gravity = kGravity * (std::sin(radians(slope)) * downhill - Vec3(0, 0, std::cos(radians(slope))));
            cart.run(5);
            const Vec3 before = cart.position();
            cart.run(5);
            const double moved = glm::distance(cart.position(), before);
            EXPECT_TRUE(slope < 20 ? moved < 1e-4 : moved > 5) << heading << " " << slope << ": " << moved;
        }
    }
}

TEST(Tyres, TipWhereTheWeightPassesOutsideThem) {
    const double height = (Cart::kFrameMass * 2.2 + 4 * Cart::kWheelMass * Cart::kRadius) / 18000;
    for (const double share : {0.85, 1.08}) {
        Cart cart(sand(0.8), 0, 2.2);
        const double slope = share * std::atan(Cart::kTread / 2 / height);
        for (int k = 0; k < 12 * kStepsPerSecond; ++k) {
            const double now = slope * std::min(k * kStep / 6, 1.0);
            cart.gravity = kGravity * Vec3(0, std::sin(now), -std::cos(now));
            cart.step();
            if ((cart.bodies[0].pose.rotation * Vec3(0, 0, 1)).z < 0.7) break;
        }
        EXPECT_EQ((cart.bodies[0].pose.rotation * Vec3(0, 0, 1)).z<0.7, share> 1);
    }
}

TEST(Tyres, RunSmoothlyAtSpeedOverARoughGrid) {
    for (const double cell : {0.1, 0.25}) {
        Cart cart(sand(0.7, gridded(cell, [](int i, int j) { return 0.01 * scatter(i * 10007 + j); })));
        cart.launch(37 / 3.6);
        cart.run(1);
        double worst = 0;
        for (int k = 0; k < 4 * kStepsPerSecond; ++k) {
            const Vec3 before = cart.bodies[0].velocity;
            cart.step();
            worst = std::max(worst, glm::distance(cart.bodies[0].velocity, before) / kStep);
        }
        EXPECT_LT(worst, 0.15 * kGravity);
        EXPECT_NEAR(cart.bodies[0].velocity.x, 37 / 3.6, 0.1);
        EXPECT_EQ(cart.fallbacks, 0);
    }
}

TEST(Tyres, ClimbAStepButNotAWall) {
    for (const double height : {0.35, 2.0}) {
        Cart cart(sand(0.6, gridded(0.1, [=](int i, int) { return i > 330 ? height : 0; })));
        cart.treadSpeed = 1;
        double fastest = 0;
        for (int k = 0; k < 8 * kStepsPerSecond; ++k) {
            cart.step();
            fastest = std::max(fastest, glm::length(cart.bodies[0].velocity));
        }
        EXPECT_LT(fastest, 1.5);
        EXPECT_EQ(cart.position().x > 36, height < 1) << cart.position().x;
    }
}

TEST(Tyres, StayWithinTheRim) {
    Cart cart(sand(0.7), kPi, 1, {5, 30});
    cart.treadSpeed = 2;
    cart.run(4);
    EXPECT_NEAR(cart.position().x, Cart::kWheelbase / 2 + Cart::kRadius, 0.03);
}

}  // namespace
}  // namespace berm
