// Bonds and kinds against statics. Loads are 5 % to either side of a strength, which is well clear of the 1 % at which
// a bond counts as yielding.
#include <gtest/gtest.h>

#include "physics/particles/clods.hpp"
#include "tests/physics/particles/scene.hpp"

namespace berm {
namespace {

constexpr double kRadius = 0.05;                                        // m
constexpr double kSection = kPi * kRadius * kRadius;                    // m^2
constexpr double kMass = Scene::kDensity * 4 / 3 * kSection * kRadius;  // kg
constexpr double kCohesion = 10e3;                                      // Pa
constexpr double kStrength = kCohesion * kSection;                      // N

// A weightless chain of touching particles along `way`. The first, whose id is 0, is too heavy to move.
Scene chain(int links, const Vec3& way, const ParticleMaterial& material) {
    Scene scene;
    scene.gravity = Vec3(0);
    scene.settings = {.materials = {material}, .bondingSteps = 1};
    for (int k = 0; k <= links; ++k) scene.add(way * (2 * kRadius * k), kRadius);
    scene.particles.mass[0] = massOf(1e6);
    return scene;
}

// Gives each link a force, N, and a torque, N m, which rise for a second and stay for three. Returns whether the last
// one has stayed in its place.
bool bears(Scene& scene, const Vec3& force, const Vec3& torque = Vec3(0)) {
    Particles& p = scene.particles;
    const auto last = static_cast<std::uint32_t>(p.size() - 1);
    const Vec3 start = scene.position(last);
    for (int step = 1; step <= 240; ++step) {
        const double share = std::min(step / 60.0, 1.0) * kStep / kMass;
        const glm::vec3 kick(force * share), twist(torque * share * 2.5 / square(kRadius));
        for (std::size_t i = 0; i < p.size(); ++i) {
            if (p.id[i] == 0) continue;
            p.vx[i] += kick.x, p.vy[i] += kick.y, p.vz[i] += kick.z;
            p.wx[i] += twist.x, p.wy[i] += twist.y, p.wz[i] += twist.z;
        }
        scene.run(1);
    }
    return glm::distance(scene.position(last), start) < kRadius;
}

bool pairBears(Scene scene, double tension) {
    return bears(scene, {tension, 0, 0});
}

TEST(Cohesion, APairPullsOffAtItsCohesionTimesItsSection) {
    const Scene pair = chain(1, {1, 0, 0}, {.cohesion = kCohesion});
    EXPECT_TRUE(pairBears(pair, 0.95 * kStrength));
    EXPECT_FALSE(pairBears(pair, 1.05 * kStrength));
}

TEST(Cohesion, APairShearsByMohrAndCoulomb) {
    for (const double friction : {0.0, 0.5}) {
        for (const double share : {0.95, 1.05}) {
            Scene pair = chain(1, {1, 0, 0}, {.friction = friction, .cohesion = kCohesion});
            const double normal = 60, shear = share * (kStrength + friction * normal);
            // The torque moves the line of the shear force to the contact.
            EXPECT_EQ(bears(pair, {-normal, shear, 0}, {0, 0, -shear * kRadius}), share < 1) << friction;
        }
    }
}

TEST(Cohesion, AHangingChainBreaksUnderItsOwnWeight) {
    const int links = 6;
    for (const double share : {0.95, 1.05}) {
        Scene hanging = chain(links, {0, 0, -1}, {.cohesion = links * kMass * kGravity / kSection / share});
        EXPECT_EQ(bears(hanging, {0, 0, -kMass * kGravity}), share < 1);
    }
}

TEST(Cohesion, ACantileverCracksAsARoundBeamDoes) {
    const int links = 2;
    const double moment = links * kMass * kGravity * links * kRadius;
    const double stress = moment / (kPi * std::pow(kRadius, 3) / 4);
    for (const double share : {0.95, 1.05}) {
        Scene beam = chain(links, {1, 0, 0}, {.cohesion = stress / share});
        EXPECT_EQ(bears(beam, {0, 0, -kMass * kGravity}), share < 1);
    }
}

TEST(Cohesion, ABrokenBondLeavesOnlyLooseCohesion) {
    Scene pair = chain(1, {1, 0, 0}, {.cohesion = kCohesion, .looseCohesion = 0.1 * kCohesion});
    pair.run(1);
    pair.particles.vx[pair.indexOf(1)] = 3;
    pair.run(3);
    ASSERT_GT(pair.position(1).x, 3 * kRadius);
    pair.particles.vx[pair.indexOf(1)] = -0.5F;
    pair.run(60);
    ASSERT_NEAR(pair.position(1).x, 2 * kRadius, 0.1 * kRadius);
    EXPECT_TRUE(pairBears(pair, 0.095 * kStrength));
    EXPECT_FALSE(pairBears(pair, 0.105 * kStrength));
}

TEST(Cohesion, DoesNotReachAcrossAGap) {
    const ParticleMaterial clay{.cohesion = kCohesion, .looseCohesion = kCohesion};
    EXPECT_TRUE(pairBears(chain(1, {1.04, 0, 0}, clay), 0.5 * kStrength));
    EXPECT_FALSE(pairBears(chain(1, {1.06, 0, 0}, clay), 0.01 * kStrength));
}

TEST(Cohesion, NoBondIsMadeThroughAPlate) {
    for (const double aside : {0.0, 1.0}) {
        Scene pair = chain(1, {1, 0, 0}, {.cohesion = kCohesion});
        pair.plates.push_back(rectangle({kRadius, aside, 0}, {0, 0.3, 0}, {0, 0, 0.3}));
        EXPECT_EQ(pairBears(pair, 0.5 * kStrength), aside > 0);
    }
}

TEST(Cohesion, BondsAreMadeOnlyWithinAClod) {
    int bonded = 0;
    for (int place = 0; place < 20; ++place) {
        Scene pair = chain(1, {1, 0, 0}, {.cohesion = kCohesion});
        pair.settings.clodSize = 0.3;
        pair.particles.origin = Vec3(place, -place, 0.3 * place);
        const bool oneClod = meso::clodAt(pair.position(0), 0.3) == meso::clodAt(pair.position(1), 0.3);
        EXPECT_EQ(pairBears(pair, 0.5 * kStrength), oneClod);
        bonded += oneClod ? 1 : 0;
    }
    // A line crosses about 1.46 faces of a random Voronoi pattern in each `size` (Meijering 1953), so 12 or so hold.
    EXPECT_NEAR(bonded, 12, 6);
}

TEST(Kinds, APairIsAsWeakAsTheWeakerOfItsTwo) {
    for (const std::size_t weak : {0, 1}) {
        Scene pair = chain(1, {1, 0, 0}, {.cohesion = 5 * kCohesion});
        pair.settings.materials.push_back({.cohesion = kCohesion});
        pair.particles.kind[weak] = 1;
        EXPECT_TRUE(pairBears(pair, 0.95 * kStrength));
        EXPECT_FALSE(pairBears(pair, 1.05 * kStrength));
    }
}

TEST(Kinds, EachSlidesOnTheFloorWithItsOwnFriction) {
    Scene scene;
    scene.floor.emplace();
    scene.settings.materials = {{.floorFriction = 0.1, .floorRollingResistance = 1},
                                {.floorFriction = 0.25, .floorRollingResistance = 1}};
    for (const std::uint32_t kind : {0, 1}) {
        scene.add({0, kind, kRadius}, kRadius, {3, 0, 0});
        scene.particles.kind[kind] = kind;
    }
    scene.run(kStepsPerSecond);
    EXPECT_NEAR(scene.velocity(0).x, 3 - 0.1 * kGravity, 1e-3);  // the rounding of floats
    EXPECT_NEAR(scene.velocity(1).x, 3 - 0.25 * kGravity, 1e-3);
}

}  // namespace
}  // namespace berm
