// The solver against closed forms and conservation laws. Unless it says otherwise, a tolerance is float rounding.
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "tests/physics/particles/scene.hpp"

namespace berm {
namespace {

constexpr double kRadius = 0.05;

enum class Ground { floor, wall, plate };

// One sphere on level ground, with gravity tilted so that +x is downhill.
class OnASlope : public testing::TestWithParam<Ground> {
protected:
    void build(double slope, double friction, double rollingResistance) {
        scene = {};
        scene.gravity = kGravity * Vec3(std::sin(slope), 0, -std::cos(slope));
        if (GetParam() == Ground::floor) {
            scene.floor.emplace();
            scene.settings.materials = {
                {.friction = 9, .floorFriction = friction, .floorRollingResistance = rollingResistance}};
        } else {
            scene.settings.materials = {{.friction = 9, .rollingResistance = rollingResistance, .floorFriction = 9}};
        }
        if (GetParam() == Ground::wall) scene.walls.push_back({{0, 0, 1}, 0, friction});
        if (GetParam() == Ground::plate) scene.plates.push_back(rectangle(Vec3(0), {9, 0, 0}, {0, 1, 0}, friction));
        scene.add({0, 0, kRadius}, kRadius);
    }

    // Over the first second.
    double acceleration(double slope, double friction, double rollingResistance = 0) {
        build(slope, friction, rollingResistance);
        scene.run(kStepsPerSecond);
        return scene.velocity(0).x;
    }

    Scene scene;
};

INSTANTIATE_TEST_SUITE_P(Grounds, OnASlope, testing::Values(Ground::floor, Ground::wall, Ground::plate));

TEST_P(OnASlope, ASphereRollsAtFiveSevenths) {
    const double slope = radians(20);
    EXPECT_NEAR(acceleration(slope, 0.5), 5.0 / 7 * kGravity * std::sin(slope), 1e-4);
    EXPECT_NEAR(scene.spin(0).y * kRadius, scene.velocity(0).x, 1e-4);
    EXPECT_NEAR(scene.position(0).z, kRadius, 1e-5);
}

TEST_P(OnASlope, ASphereSlidesWhereFrictionIsUnderTwoSeventhsOfTheGradient) {
    const double slope = radians(40);
    const double least = 2.0 / 7 * std::tan(slope);
    EXPECT_NEAR(acceleration(slope, 1.02 * least), 5.0 / 7 * kGravity * std::sin(slope), 1e-4);
    for (const double friction : {0.98 * least, 0.5 * least, 0.0}) {
        EXPECT_NEAR(acceleration(slope, friction), kGravity * (std::sin(slope) - friction * std::cos(slope)), 1e-4);
        EXPECT_NEAR(scene.spin(0).y * kRadius, 2.5 * friction * kGravity * std::cos(slope), 1e-4);
    }
}

TEST_P(OnASlope, RollingResistanceHoldsASphereUpToItsGradient) {
    // Friction and rolling resistance share the spin, and take a few steps of sweeps to agree: hence 1e-3.
    const double resistance = 0.3;
    EXPECT_NEAR(acceleration(std::atan(0.97 * resistance), 0.8, resistance), 0, 1e-3);
    EXPECT_NEAR(scene.position(0).x, 0, 1e-3);
    const double slope = radians(25);
    EXPECT_NEAR(acceleration(slope, 0.8, resistance),
                5.0 / 7 * kGravity * (std::sin(slope) - resistance * std::cos(slope)), 1e-3);
}

TEST_P(OnASlope, ASphereThatCannotRollSlidesLikeABlock) {
    EXPECT_NEAR(acceleration(std::atan(0.48), 0.5, 2), 0, 1e-3);
    const double slope = radians(35);
    EXPECT_NEAR(acceleration(slope, 0.5, 2), kGravity * (std::sin(slope) - 0.5 * std::cos(slope)), 1e-3);
}

TEST(Particles, FallFreely) {
    Scene scene;
    scene.add({0, 0, 0}, kRadius, {1, 0, 0});
    scene.run(60);
    EXPECT_NEAR(scene.velocity(0).z, -kGravity, 1e-4);
    // Semi-implicit Euler falls g t (t + h) / 2.
    EXPECT_NEAR(glm::distance(scene.position(0), Vec3(1, 0, -kGravity * (1 + kStep) / 2)), 0, 1e-4);
}

TEST(Particles, CollideWithNoBounce) {
    Scene scene;
    scene.gravity = Vec3(0);
    scene.add({0, 0, 0}, kRadius, {0.9, 0, 0});
    scene.add({0.3, 0, 0}, 2 * kRadius);  // eight times the mass
    scene.run(30);
    EXPECT_NEAR(scene.velocity(0).x, 0.1, 1e-5);
    EXPECT_NEAR(scene.velocity(1).x, 0.1, 1e-5);
    EXPECT_NEAR(scene.position(1).x - scene.position(0).x, 3 * kRadius, 1e-5);
}

struct Totals {
    Vec3 momentum{0}, angularMomentum{0};
    double energy = 0;
};

Totals totalsOf(const Scene& scene) {
    Totals totals;
    for (std::size_t i = 0; i < scene.particles.size(); ++i) {
        const double mass = kilograms(scene.particles.mass[i]);
        const double inertia = 0.4 * mass * square(scene.particles.radius[i]);
        const Vec3 velocity = scene.particles.velocity(i);
        const Vec3 spin = scene.spin(scene.particles.id[i]);
        totals.momentum += mass * velocity;
        totals.angularMomentum += mass * glm::cross(scene.particles.position(i), velocity) + inertia * spin;
        totals.energy += (mass * glm::dot(velocity, velocity) + inertia * glm::dot(spin, spin)) / 2;
    }
    return totals;
}

TEST(Particles, CloudsThatCollideKeepTheirMomentumAndLoseEnergy) {
    Scene scene;
    scene.gravity = Vec3(0);
    scene.settings.materials[0].rollingResistance = 0.2;
    scene.addLattice({-0.9, 0, -0.4}, {8, 8, 8}, kRadius, {0.6, 0, 0});
    scene.addLattice({0.1, -0.4, -0.4}, {8, 8, 8}, kRadius, {-0.4, 0, 0});
    const Totals before = totalsOf(scene);
    scene.run(90);
    const Totals after = totalsOf(scene);
    EXPECT_LT(glm::distance(after.momentum, before.momentum), 1e-5 * glm::length(before.momentum));
    // Friction acts across the gap of a speculative contact, a few per cent of a radius, which is a small couple.
    EXPECT_LT(glm::distance(after.angularMomentum, before.angularMomentum), 5e-3 * glm::length(before.angularMomentum));
    EXPECT_LT(after.energy, 0.7 * before.energy);
}

Scene stackOf(int count) {
    Scene scene;
    scene.floor.emplace();
    for (int k = 0; k < count; ++k) scene.add({0, 0, (2 * k + 1) * kRadius}, kRadius);
    return scene;
}

// Ten sweeps can hold twenty spheres up only with a warm start. The stack rings for some seconds first.
TEST(Particles, AStackComesToRestAtItsHeight) {
    Scene scene = stackOf(20);
    scene.run(240);
    EXPECT_LT(scene.topSpeed(), 1e-4);
    EXPECT_NEAR(scene.position(19).z, 39 * kRadius, 20 * 0.01 * kRadius);  // a contact may keep 0.5 % of a radius
    EXPECT_EQ(scene.solver.contactCount(), 20);
}

TEST(Particles, AStackStaysAtRestWhileOthersComeAndGo) {
    Scene scene;
    scene.floor.emplace();
    scene.add({-1, 0, kRadius}, kRadius);
    for (int k = 0; k < 20; ++k) scene.add({0, 0, (2 * k + 1) * kRadius}, kRadius);
    scene.run(240);
    std::uint32_t visitor = 0;
    for (int round = 0; round < 10; ++round) {
        scene.particles.mass[scene.indexOf(visitor)] = 0;
        scene.particles.removeEmpty();
        visitor = scene.add({round % 2 == 0 ? 3000 : -3000, 2000, kRadius}, kRadius);
        scene.particles.rebase({round, 0, 0});
        scene.run(1);
        EXPECT_LT(scene.topSpeed(), 1e-3);
    }
}

TEST(Particles, AHeapStandsStill) {
    Scene scene;
    scene.floor.emplace();
    scene.settings.materials = {
        {.friction = 0.4, .rollingResistance = 0.3, .floorFriction = 0.8, .floorRollingResistance = 0.7}};
    scene.addLattice({0, 0, 0}, {8, 8, 20}, kRadius);
    const auto meanHeight = [&] {
        return std::accumulate(scene.particles.z.begin(), scene.particles.z.end(), 0.0) / (8 * 8 * 20);
    };
    scene.run(240);
    const double settled = meanHeight();
    scene.run(540);
    EXPECT_GT(settled, 2 * kRadius);
    EXPECT_NEAR(meanHeight() / settled, 1, 0.01);  // creep in 9 s, at the most
}

TEST(Particles, ClustersKilometresApartBehaveAlike) {
    Scene scene = stackOf(5);
    for (const Vec3& far : {Vec3(4000, 0, 0), Vec3(-3000, 5000, 0), Vec3(0, -6000, 0)}) {
        for (int k = 0; k < 5; ++k) scene.add(far + Vec3(0, 0, (2 * k + 1) * kRadius), kRadius);
    }
    scene.run(60);
    EXPECT_EQ(scene.solver.contactCount(), 20);
    for (const std::uint32_t top : {4, 9, 14, 19}) EXPECT_NEAR(scene.position(top).z, 9 * kRadius, 0.05 * kRadius);
}

TEST(Particles, OverlapIsUndoneAtTheSetSpeedAndLeavesNoVelocity) {
    Scene scene;
    scene.gravity = Vec3(0);
    scene.settings.maxSeparationSpeed = 0.3;
    scene.add({0, 0, 0}, kRadius);
    scene.add({0.02, 0, 0}, kRadius);
    scene.run(6);
    EXPECT_NEAR(scene.position(1).x - scene.position(0).x, 0.02 + 0.3 * 0.1, 1e-5);
    scene.run(60);
    EXPECT_NEAR(scene.position(1).x - scene.position(0).x, 2 * kRadius, 0.01 * kRadius);
    EXPECT_EQ(scene.topSpeed(), 0);
}

TEST(Particles, ThoseMadeInsideEachOtherSpreadWithoutFlying) {
    Scene scene;
    scene.floor.emplace();
    for (int k = 0; k < 300; ++k) {
        const Vec3 offset = k < 100 ? Vec3(0) : Vec3(scatter(k), scatter(k + 1000), scatter(k + 2000));
        scene.add(Vec3(0, 0, kRadius) + offset * kRadius, kRadius);
    }
    Workers workers(1);
    for (int step = 0; step < 240; ++step) {
        scene.step(workers);
        ASSERT_LT(scene.topSpeed(), 3.2);  // a fall from 0.5 m, which is higher than they can heap up
    }
    EXPECT_LT(scene.solver.contactCount(), 300 * 6);
}

TEST(Particles, KeepTheirOwnFieldsThroughSortingAndRemoval) {
    Scene scene = busyScene({10, 10, 10});
    Particles& particles = scene.particles;
    for (std::size_t i = 0; i < particles.size(); ++i) particles.tag[i] = 7 * particles.id[i];
    const Particles before = particles;
    scene.run(5);
    for (std::size_t i = 0; i < particles.size(); ++i) particles.mass[i] *= particles.id[i] % 2;
    particles.removeEmpty();
    scene.run(5);
    ASSERT_EQ(particles.size(), 500);
    for (std::uint32_t id = 1; id < 1000; id += 2) {
        const std::size_t i = scene.indexOf(id);
        ASSERT_LT(i, particles.size());
        EXPECT_EQ(particles.tag[i], 7 * id);
        EXPECT_EQ(particles.mass[i], before.mass[id]);
        EXPECT_EQ(particles.radius[i], before.radius[id]);
    }
}

TEST(Particles, MayAllGoAndComeBack) {
    Scene scene = stackOf(3);
    scene.run(3);
    scene.particles.mass.assign(3, 0);
    scene.particles.removeEmpty();
    scene.run(1);
    EXPECT_EQ(scene.solver.contactCount(), 0);
    const std::uint32_t id = scene.add({0, 0, 1}, kRadius);
    scene.run(60);
    EXPECT_NEAR(scene.position(id).z, kRadius, 1e-5);
}

}  // namespace
}  // namespace berm
