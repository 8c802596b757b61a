// Thin, fast and turning plates.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/physics/particles/scene.hpp"

namespace berm {
namespace {

constexpr double kRadius = 0.04;
constexpr double kFastest = 0.15 / kStep;  // a bucket's tip, m/s

// The least distance of any centre ahead of the plate's plane.
double leastClearance(const Scene& scene, const Plate& plate) {
    double least = kInfinity;
    for (std::size_t i = 0; i < scene.particles.size(); ++i) {
        least = std::min(least, plate.pose.toLocal(scene.particles.position(i)).z);
    }
    return least;
}

TEST(Plates, StopAFastParticleAtEitherFace) {
    for (const double side : {1, -1}) {
        for (const double halfThickness : {0.0, 0.03}) {
            Scene scene;
            scene.gravity *= side;
            scene.plates.push_back(rectangle(Vec3(0), {1, 0, 0}, {0, 1, 0}));
            scene.plates[0].halfThickness = halfThickness;
            scene.add({0.3, 0.2, side}, kRadius, {0, 0, -15 * side});
            for (int step = 0; step < 10; ++step) {
                scene.run(1);
                ASSERT_GT(scene.position(0).z * side, kRadius + halfThickness - 1e-5);
            }
            EXPECT_NEAR(scene.position(0).z * side, kRadius + halfThickness, 1e-5);
            EXPECT_NEAR(scene.topSpeed(), 0, 1e-4);
        }
    }
}

TEST(Plates, EndAtTheirEdges) {
    Scene scene;
    scene.plates.push_back(rectangle(Vec3(0), {1, 0, 0}, {0, 1, 0}));
    scene.plates[0].cornerCount = 3;  // leaves the half where y < x
    const Vec3 outward = glm::normalize(Vec3(-1, 1, 0));
    const std::uint32_t over = scene.add(Vec3(0.5, 0.5, 0.1) - outward * 0.01, kRadius);
    const std::uint32_t glancing = scene.add(Vec3(0, 0, 0.1) + outward * kRadius / 2.0, kRadius);
    const std::uint32_t clear = scene.add({-0.5, 0.5, 0.1}, kRadius);
    scene.run(60);
    EXPECT_NEAR(scene.position(over).z, kRadius, 1e-5);
    EXPECT_LT(scene.position(glancing).z, -1);
    EXPECT_GT(glm::dot(scene.velocity(glancing), outward), 0.1);
    EXPECT_NEAR(scene.velocity(clear).z, -kGravity, 1e-4);
}

TEST(Plates, CarryAParticleByFriction) {
    Scene scene;
    scene.plates.push_back(rectangle(Vec3(0), {9, 0, 0}, {0, 1, 0}));
    scene.plates[0].velocity.x = 1;
    scene.add({0, 0, kRadius}, kRadius);
    scene.run(60);
    // Angular momentum about the contact point is kept, which leaves a rolling sphere 2/7 of the belt's speed.
    EXPECT_NEAR(scene.velocity(0).x, 2.0 / 7, 1e-4);
}

TEST(Plates, AThinFastOneSweepsAllBeforeIt) {
    Scene scene;
    scene.floor.emplace();
    scene.addLattice({0, -0.4, 0}, {20, 10, 6}, kRadius);
    scene.run(30);
    scene.plates.push_back(rectangle({-1, 0, 0}, {0, 50, 0}, {0, 0, 50}));
    scene.plates[0].velocity.x = kFastest;
    for (int step = 0; step < 40; ++step) {
        scene.run(1);
        ASSERT_GT(leastClearance(scene, scene.plates[0]), 0) << "step " << step;
    }
}

TEST(Plates, AThinPaddleSweepsAllBeforeIt) {
    Scene scene;
    scene.gravity = Vec3(0);
    scene.addLattice({0.4, 0.1, -0.2}, {6, 6, 5}, kRadius);
    scene.plates.push_back(rectangle(Vec3(0), {0, 0, 50}, {50, 0, 0}));
    scene.plates[0].spin.z = kFastest;  // at 1 m out
    for (int step = 0; step < 12; ++step) {
        scene.run(1);
        ASSERT_GT(leastClearance(scene, scene.plates[0]), 0) << "step " << step;
    }
}

TEST(Plates, APinchedParticleDoesNotShootOut) {
    for (const double friction : {0.0, 0.1, 0.8}) {
        for (const double tilt : {0.0, 0.01, 0.1, 0.4}) {
            Scene scene;
            scene.floor.emplace();
            scene.settings.materials = {{.rollingResistance = 0.1, .floorFriction = friction}};
            scene.plates.push_back(rectangle({0, 0, 0.1}, {9, 0, 9 * tilt}, {0, 9, 0}, friction));
            scene.plates[0].velocity.z = -0.5;
            scene.add({0, 0, kRadius}, kRadius);
            for (int step = 1; step <= 30; ++step) {
                scene.run(1);
                // A rigid wedge would give 0.5 / tilt. The limit is twice the plate's speed, plus the work of gravity
                // on the way down, which a step counts (g h)^2 too high.
                const double limit = std::sqrt(1 + step * (2 * kGravity * 0.5 * kStep + square(kGravity * kStep)));
                ASSERT_LT(scene.topSpeed(), limit) << "friction " << friction << ", tilt " << tilt << ", step " << step;
            }
        }
    }
}

TEST(Plates, AHeapThatIsCrushedAndLetGoDoesNotExplode) {
    Scene scene;
    scene.floor.emplace();
    scene.settings.materials = {
        {.friction = 0.4, .rollingResistance = 0.1, .floorFriction = 0.8, .floorRollingResistance = 0.7}};
    scene.addLattice({-0.4, -0.4, 0}, {10, 10, 8}, kRadius);
    scene.run(90);
    scene.plates.push_back(rectangle({0, 0, 0.5}, {2, 0, 0}, {0, 2, 0}));
    for (int step = 0; step < 150; ++step) {
        scene.plates[0].velocity.z = step < 55 ? -0.5 : step < 90 ? 0 : 0.5;
        scene.run(1);
        ASSERT_LT(scene.topSpeed(), 2) << "step " << step;
    }
}

class ABucketOf : public testing::TestWithParam<int> {
protected:
    void SetUp() override {
        scene.settings.materials = {{.friction = 0.3, .rollingResistance = 0.1}};
        scene.plates = bucket(centre, GetParam());
    }

    // Those that are on the inner side of every plate's plane.
    std::size_t held() const {
        const Vec3 middle = (scene.plates.end()[-1].pose.position + scene.plates.end()[-2].pose.position) / 2.0;
        std::size_t count = 0;
        for (std::size_t i = 0; i < scene.particles.size(); ++i) {
            count += std::all_of(scene.plates.begin(), scene.plates.end(), [&](const Plate& plate) {
                return plate.pose.toLocal(scene.particles.position(i)).z * plate.pose.toLocal(middle).z > 0;
            });
        }
        return count;
    }

    void move(const Vec3& velocity, const Vec3& spin) {
        scene.drive(centre, velocity, spin);
        scene.run(1);
        centre += velocity * kStep;
    }

    Scene scene;
    Vec3 centre{0};
};

INSTANTIATE_TEST_SUITE_P(Facets, ABucketOf, testing::Values(4, 7, 12));

TEST_P(ABucketOf, CatchesAFastStream) {
    scene.addLattice({-0.25, -0.25, 0}, {6, 6, 20}, kRadius, {0, 0, -10});
    scene.run(120);
    EXPECT_EQ(held(), scene.particles.size());
}

// With a lid on, nothing that it does can excuse a loss.
TEST_P(ABucketOf, KeepsItsLoadWhileShakenAndSpun) {
    scene.plates.insert(scene.plates.begin(), rectangle(centre + Vec3(0, 0, 1e-3), {1, 0, 0}, {0, 0.5, 0}));
    scene.addLattice({-0.55, -0.47, -0.65}, {13, 11, 7}, kRadius);
    for (int step = 0; step < 240; ++step) {
        const std::uint64_t key = 6 * (step / 8);
        const auto any = [](std::uint64_t k) { return Vec3(scatter(k), scatter(k + 1), scatter(k + 2)) * 2.0 - 1.0; };
        move(any(key) * kFastest * 0.6, any(key + 3) * 4.0);
        ASSERT_EQ(held(), scene.particles.size()) << "step " << step;
    }
}

TEST_P(ABucketOf, CarriesItsLoadAtSpeedAndPoursItWhenTipped) {
    scene.addLattice({-0.55, -0.47, -0.65}, {13, 11, 7}, kRadius);
    scene.run(60);
    for (int step = 0; step < 300; ++step) move({std::min(step / 180.0, 1.0) * kFastest, 0, 0}, Vec3(0));
    EXPECT_EQ(held(), scene.particles.size());
    EXPECT_NEAR(scene.topSpeed(), kFastest, 0.1);
    for (int step = 0; step < 180; ++step) move({kFastest, 0, 0}, {0, step < 90 ? 2 : 0, 0});
    for (std::size_t i = 0; i < scene.particles.size(); ++i) ASSERT_LT(scene.particles.position(i).z, -2);
}

}  // namespace
}  // namespace berm
