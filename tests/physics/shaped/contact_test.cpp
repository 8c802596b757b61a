#include <cmath>
#include <stdexcept>

#include "tests/physics/shaped/trial.hpp"

namespace berm::dem {
namespace {

const Vec3 kDown(0, 0, -kGravity);

// Johnson, Contact Mechanics, section 11.4.
TEST(ShapedContact, AnElasticImpactIsHertzs) {
    constexpr double kTick = 1e-6, kSpeed = 1, kOther = 0.6 * kRadius;
    Trial trial("sphere", kTick);
    trial.material.restitution = 1;
    trial.add(Vec3(0), {kSpeed, 0, 0});
    trial.add({kRadius + kOther, 0, 0}, Vec3(0), kOther);
    const double mass = 1 / (1 / trial.mass(trial[0]) + 1 / trial.mass(trial[1]));
    const double modulus = 1 / (2 * trial.material.compliance()), radius = 1 / (1 / kRadius + 1 / kOther);
    const double deepest = std::pow(15 * mass * kSpeed * kSpeed / (16 * modulus * std::sqrt(radius)), 0.4);

    double overlap = 0, duration = 0;
    for (int k = 0; k < 1000; ++k) {
        duration += kTick * static_cast<double>(trial.run(kTick).contacts);
        overlap = std::max(overlap, kRadius + kOther - glm::distance(trial[0].position, trial[1].position));
    }
    EXPECT_NEAR(overlap / deepest, 1, 1e-3);
    EXPECT_NEAR(duration, 2.9433 * deepest / kSpeed, 1.5 * kTick);
    EXPECT_NEAR(trial[1].velocity.x - trial[0].velocity.x, kSpeed, 1e-4);
}

TEST(ShapedContact, TheRestitutionIsTheMaterialsAtAnySpeed) {
    for (const double restitution : {0.1, 0.3, 0.5, 0.9}) {
        for (const double speed : {0.1, 3.0}) {
            Trial trial("sphere", 5e-7);
            trial.material.restitution = restitution;
            trial.enclosure.barriers = {wall({0, 0, 1}, 0)};
            trial.add({0, 0, 1}, {speed, 0, 0});
            trial.add({2.001 * kRadius, 0, 1});
            trial.add({1, 0, 1.001 * kRadius}, {0, 0, -speed});
            trial.run(0.005);
            EXPECT_NEAR((trial[1].velocity.x - trial[0].velocity.x) / speed, restitution, 0.002);
            EXPECT_NEAR(trial[2].velocity.z / speed, restitution, 0.002);
        }
    }
}

// Heavy spheres are drawn apart at a steady speed, and the force is read from what they lose of it. Johnson, Kendall
// and Roberts (1971): the most tension is 3 pi gamma R, and the neck breaks at 5/9 of that.
TEST(ShapedContact, AdhesionFollowsJkr) {
    constexpr double kTick = 1e-3, kEnergy = 5;
    Trial trial("sphere", kTick);
    trial.material.density = 1e10;
    trial.material.restitution = 1;
    trial.material.surfaceEnergy = kEnergy;
    const double radius = kRadius / 2, modulus = 1 / (2 * trial.material.compliance());
    const double pullOff = 3 * kPi * kEnergy * radius;
    const double breaking = 0.75 * std::cbrt(square(2 * kPi * kEnergy / modulus) * radius);

    trial.add(Vec3(0));
    trial.add({2 * kRadius + breaking / 2, 0, 0});
    EXPECT_EQ(trial.run(kTick).contacts, 0) << "surfaces that have not met do not pull";

    double most = 0, last = 0, lastGap = 0;
    for (int k = -2000; k < 1100; k += k < 900 ? 20 : 1) {
        const double gap = breaking * k / 1000;
        trial[1].position.x = 2 * kRadius + gap;
        trial[0].position = trial[0].velocity = trial[1].velocity = Vec3(0);
        if (trial.run(kTick).contacts == 0) break;
        last = trial.mass(trial[0]) * trial[0].velocity.x / kTick;
        lastGap = gap;
        most = std::max(most, last);
        if (k == 0) {
            EXPECT_NEAR(last / pullOff, 8.0 / 9, 1e-3);
        }
    }
    EXPECT_NEAR(most / pullOff, 1, 1e-3);
    EXPECT_NEAR(lastGap / breaking, 1, 2e-3);
    EXPECT_NEAR(last / pullOff, 5.0 / 9, 0.02);
}

TEST(ShapedContact, AGrainHangsFromACeilingUpToThePullOffForce) {
    for (const double share : {0.97, 1.03}) {
        Trial trial("sphere", 2e-5);
        trial.enclosure.barriers = {wall({0, 0, -1}, 0)};
        trial.enclosure.barriers[0].surfaceEnergy = 1;
        const double weight = share * 3 * kPi * kRadius, mass = trial.mass(trial.add({0, 0, -0.9999 * kRadius}));
        for (int k = 0; k <= 60; ++k) {
            trial.enclosure.gravity.z = -weight / mass * std::min(k / 50.0, 1.0);
            trial.run(0.004);
        }
        EXPECT_EQ(trial[0].position.z > -1.01 * kRadius, share < 1);
    }
}

TEST(ShapedContact, ASlidingSphereEndsRollingAtFiveSeventhsOfItsSpeed) {
    Trial trial("sphere", 2e-5, kDown);
    trial.enclosure.barriers = {wall({0, 0, 1}, 0, 0.4)};
    trial.add({0, 0, kRadius}, {1, 0, 0});
    trial.run(0.05);
    EXPECT_NEAR(trial[0].velocity.x, 1 - 0.4 * kGravity * 0.05, 2e-3);
    trial.run(0.2);
    EXPECT_NEAR(trial[0].velocity.x, 5.0 / 7, 1e-3);
    EXPECT_NEAR(trial[0].spin.y * kRadius, 5.0 / 7, 1e-3);
}

// Mindlin (1949): a contact that does not slip has the stiffness 8 G* a across its normal.
TEST(ShapedContact, ShearStiffnessIsMindlins) {
    constexpr double kOverlap = 0.01 * kRadius, kSlide = 1e-3 * kRadius, kTime = 0.01;
    Trial trial("sphere", kTime / 1000);
    trial.material.density = 1e12;
    trial.material.restitution = 1;
    trial.add(Vec3(0));
    trial.add({2 * kRadius - kOverlap, 0, 0}, {0, kSlide / kTime, 0});
    trial.run(kTime);
    const double shearModulus = trial.material.youngsModulus / (2 * (1 + trial.material.poisson));
    const double stiffness = 4 * shearModulus / (2 - trial.material.poisson) * std::sqrt(kRadius / 2 * kOverlap);
    EXPECT_NEAR(trial.mass(trial[0]) * trial[0].velocity.y / (stiffness * kSlide * kTime / 2), 1, 0.01);
}

// With a single point for each pair, the point would leap from corner to corner for ever, at about 1 mm/s.
TEST(ShapedContact, CubesStackedFaceOnFaceComeToRest) {
    Trial trial("cube", 3e-5, kDown);
    trial.enclosure.barriers = {wall({0, 0, 1}, 0, 0.5)};
    const double half = trial.material.shape->solid.high.z * kRadius;
    for (int k = 0; k < 3; ++k)
        trial.add({0.1 * half * k, 0.07 * half * k, half * (1 + 2 * k)}).turn = glm::angleAxis(0.3 * k, Vec3(0, 0, 1));
    trial.run(0.8);
    const Grain settled = trial[2];
    trial.run(0.5);
    EXPECT_NEAR(settled.position.z, 5 * half, 0.01 * half);
    EXPECT_LT(glm::distance(trial[2].position, settled.position), 1e-4 * kRadius);
    EXPECT_LT(glm::length(Vec2(trial[2].spin)) * kRadius, 1e-4);
}

TEST(ShapedContact, ATumblingGrainKeepsItsEnergyAndAngularMomentum) {
    Trial trial("grc-3", 2e-5);
    trial.add(Vec3(0)).spin = {60, 50, 40};
    const double energy = trial.energy();
    const Vec3 momentum = trial.angularMomentum();
    trial.run(1);
    EXPECT_NEAR(trial.energy() / energy, 1, 1e-4);
    EXPECT_LT(glm::distance(trial.angularMomentum(), momentum), 1e-5 * glm::length(momentum));
    EXPECT_GT(glm::distance(trial[0].spin, Vec3(60, 50, 40)), 1);
}

TEST(ShapedContact, MotionThatIsNoNumberIsReported) {
    Trial trial("tetra", 1e-5);
    trial.add(Vec3(0), {kInfinity, 0, 0});
    EXPECT_THROW(trial.run(1e-3), std::runtime_error);
}

}  // namespace
}  // namespace berm::dem
