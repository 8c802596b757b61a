// What holds for any tool on any path in any soil.
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "physics/world/step.hpp"
#include "tests/physics/world/soil_bin.hpp"

namespace berm::test {
namespace {

class Dice {
public:
    explicit Dice(int seed) : random_(seed) {}

    // The standard distributions differ from library to library.
    double between(double low, double high) { return low + (high - low) * (static_cast<double>(random_()) / 0x1p32); }
    bool toss() { return between(0, 1) < 0.5; }

private:
    std::mt19937 random_;
};

Soil anySoil(Dice& dice, bool keepsVolume) {
    Soil soil = soilOf(dice.between(5, 48));
    soil.cohesion = dice.toss() ? 0 : dice.between(0, 30000);
    if (keepsVolume) return soil;
    soil.density = dice.between(1200, 2400);
    soil.swell = dice.between(0, 0.5);
    soil.compressionIndex = dice.between(0, 0.3);
    return soil;
}

// A profile that curves one way, as every blade and bucket does.
ToolShape anyTool(Dice& dice) {
    ToolShape tool{.width = dice.between(0.4, 2.5), .profile = {{0, 0}}};
    tool.frictionAngle = radians(dice.between(0, 35));
    tool.teeth = static_cast<int>(dice.between(0, 6));
    const auto plates = static_cast<int>(dice.between(1, 6));
    double angle = 0;
    for (int k = 0; k < plates; ++k) {
        tool.profile.push_back(tool.profile.back() + dice.between(0.25, 0.6) * Vec2(std::cos(angle), std::sin(angle)));
        angle += dice.between(0.1, 0.8);
    }
    tool.sides = plates > 1 && dice.toss();
    return tool;
}

std::shared_ptr<Model> anyBin(int seed, bool keepsVolume) {
    Dice dice(seed);
    const Soil soil = anySoil(dice, keepsVolume);
    Rig rig{anyTool(dice)};
    Waypoint point{0, {4, 4, 1.8}, dice.between(-3, 3), 0.5};
    for (int k = 0; k < 7; ++k) {
        rig.path.push_back(point);
        point.time += dice.between(0.8, 1.5);
        point.heading += dice.between(-0.5, 0.5);
        const double ahead = dice.between(-0.8, 1.3), aside = dice.between(-0.4, 0.4);
        point.edge = toolPose(point.edge, point.heading, 0).toParent({ahead, aside, 0});
        point.edge.z = dice.between(-0.5, 0.3);
        point.rake = dice.between(-1, 2.2);
    }
    auto model =
        binWith(soil, rig, shapedSite({8, 8}, [](double x, double y) { return 0.08 * std::sin(x) * std::cos(y); }));
    model->layers = {{anySoil(dice, keepsVolume), dice.between(0.05, 0.4)}};
    model->particleBudget = 500;
    return model;
}

// Potential and kinetic, J, of soil of 1600 kg/m^3 throughout.
double energyOf(const State& state) {
    const Terrain& terrain = state.soil.terrain();
    double energy = 0;
    for (int j = 0; j < terrain.site().rows; ++j) {
        for (int i = 0; i < terrain.site().columns; ++i) {
            energy += 1600 * kGravity * square(terrain.cellSize() * terrain.height({i, j})) / 2;
        }
    }
    const Particles& particles = state.soil.loose().particles;
    for (std::size_t k = 0; k < particles.size(); ++k) {
        energy += kilograms(particles.mass[k]) *
                  (kGravity * particles.position(k).z + square(glm::length(particles.velocity(k))) / 2);
    }
    for (const Parcel& parcel : state.soil.loose().parcels)
        energy += kilograms(parcel.mass) * kGravity * parcel.position.z;
    return energy;
}

// The work that a rig's carriage did against the soil in the last step, J.
double workOnSoil(const State& state) {
    const Tool& tool = state.soil.tools()[0];
    const Body& body = state.bodies[tool.body];
    double power = 0;
    for (int k = tool.firstRow; k < tool.endRow; ++k) {
        const Row& row = state.solver.row(k);
        if (row.a == tool.body)
            power -= state.solver.force(k) * (glm::dot(row.linearA, body.velocity) + glm::dot(row.angularA, body.spin));
    }
    return power * kStep;
}

class AnyRig : public testing::TestWithParam<int> {
protected:
    Workers workers_{1};
    Profile profile_;
};

TEST_P(AnyRig, KeepsItsMassAndThrowsNoParticle) {
    const auto model = anyBin(GetParam(), false);
    State state(*model);
    const Tool& tool = state.soil.tools()[0];
    double fastestTool = 0, highest = 0;
    while (state.steps < model->rigs[0].path.back().time * kStepsPerSecond) {
        step(*model, {}, state, workers_, profile_);
        ASSERT_LT(glm::length(tool.force), 1e9);  // and so it is a number
        const Body& body = state.bodies[tool.body];
        fastestTool =
            std::max(fastestTool, glm::length(body.velocity) +
                                      glm::length(body.spin) * (tool.geometry->reach() + tool.stance.halfWidth));
        const Particles& particles = state.soil.loose().particles;
        for (std::size_t k = 0; k < particles.size(); ++k) {
            const double height = particles.position(k).z;
            highest = std::max(highest, height);
            ASSERT_LT(glm::length(particles.velocity(k)),
                      1.5 * fastestTool + std::sqrt(2 * kGravity * (highest - height)) + 0.5);
        }
    }
    EXPECT_GT(kilograms(state.soil.terrain().loosened()), 20);
    EXPECT_EQ(state.soil.massError().of, Earth{}.of);
}

TEST_P(AnyRig, GainsNoEnergyFromNothing) {
    const auto model = anyBin(GetParam(), true);
    State state(*model);
    const double start = energyOf(state);
    double work = 0;
    while (state.steps < model->rigs[0].path.back().time * kStepsPerSecond) {
        step(*model, {}, state, workers_, profile_);
        work += workOnSoil(state);
        // A new particle is laid up to a radius above the soil that it is made from.
        const double laying =
            kilograms(state.soil.terrain().loosened()) * kGravity * state.soil.loose().sizes.diameter() / 2;
        if (state.steps % 10 == 0) {
            ASSERT_LE(energyOf(state) - start, work + laying + 1e-6) << state.steps;
        }
    }
    EXPECT_GT(work, 0);
}

INSTANTIATE_TEST_SUITE_P(Seeds, AnyRig, testing::Range(1, 25));

TEST(TrappedSoil, ASlideBuriesABucketAndWeighsOnIt) {
    const auto trench = shapedSite({8, 8}, [](double, double y) { return std::abs(y - 4) < 0.85 ? -3 : 0; });
    auto model = binWith(soilOf(33), {bucket(), {{0, {4.5, 4, -2.95}, 0, 0}}}, trench);
    model->particleBudget = 500;
    World world(model, 1);
    runUntil(world, 14);
    const double fill = world.groundHeight({2, 4}) + 2.95;
    ASSERT_GT(fill, 1);  // over its top
    // The bucket is 1 by 1.2 m in plan, and bears about the soil that stands over that.
    EXPECT_NEAR(-meanForceUntil(world, 15).z / (1600 * kGravity * 1.2 * fill), 1, 0.3);
    // No soil has been pumped out of its hollow into a mound.
    for (const double x : {3.2, 4.8}) EXPECT_LT(world.groundHeight({x, 4}) + 2.95, fill + 0.2);
    EXPECT_EQ(world.massError(), 0);
}

TEST(TrappedSoil, ABucketPressedOntoParticlesFeelsNoKickAndLosesNone) {
    // A blade pushes up a pile and stands, which keeps it as particles. A bucket then comes down on it at 0.1 m/s, and
    // stops just above the ground. The blade lifts, and what is left of the pile comes to rest under the bucket.
    auto model = binWith(soilOf(33), cuttingRig(2, {.depth = 0.1}, {{5, 3}}));
    model->rigs.push_back({bucket(),
                           {{5, {7.1, 5, 0.6}, 0, 0},
                            {10.7, {7.1, 5, 0.03}, 0, 0},
                            {16, {7.1, 5, 0.03}, 0, 0},
                            {18, {7.1, 5, 1}, 0, 0}}});
    for (const Vec2& lift : {Vec2(12, -0.1), Vec2(13, 1.5)})
        model->rigs[0].path.push_back({lift.x, {6, 5, lift.y}, 0, radians(55)});
    World world(model, 1);
    runUntil(world, 5.5);
    ASSERT_GT(world.readings().particles, 300U);
    Vec2 before(0);
    std::set<std::uint32_t> covered;
    while (world.readings().time() < 16) {
        world.step({});
        const Snapshot snapshot = world.takeSnapshot();
        // Clods that land on the bucket's back and roll off rightly jolt it, by their weight and their momentum: 100 N
        // for 1.6 kg that arrive at 1 m/s. The rest of the force is the ground's, which would kick with 100 kN.
        const double whole = world.readings().tools[1].force.z;
        const auto& aggregates = snapshot.zones.aggregates;
        const bool laden = !aggregates.empty() && aggregates.back().carried && aggregates.back().centre.x > 6.05;
        const Vec2 force(whole, whole - (laden ? snapshot.zones.forces.back().force.z : 0));
        if (world.readings().time() > 10.8) {
            ASSERT_LT(force.x - before.x, 1000) << world.readings().time();
            ASSERT_LT(force.y - before.y, 200) << world.readings().time();
        }
        before = force;
        for (const ParticleImage& particle : snapshot.particles) {
            const Vec3 place =
                snapshot.particleOrigin + Vec3(particle.position[0], particle.position[1], particle.position[2]);
            // The ground may rise over a particle, which then becomes part of it in the next step.
            // One that leans into the ramp up to a wall has not fallen through, so the floor is the lowest sample round
            // it.
            const int i = static_cast<int>(place.x / 0.1), j = static_cast<int>(place.y / 0.1);
            const double floor = std::min({world.sampleHeight(i, j), world.sampleHeight(i + 1, j),
                                           world.sampleHeight(i, j + 1), world.sampleHeight(i + 1, j + 1)});
            if (place.z < floor - particle.radius) {
                ASSERT_TRUE(covered.insert(particle.id).second);
            }
            // No faster than a fall from the top of the pile, or later from the lifted blade.
            const double fall = world.readings().time() < 12 ? 0.6 : 1.6;
            ASSERT_LT(std::hypot(particle.velocity[0], particle.velocity[1], particle.velocity[2]),
                      std::sqrt(2 * kGravity * fall))
                << world.readings().time();
        }
    }
    // Once the bucket has lifted, a few lie in or on it and all the rest have joined the ground.
    runUntil(world, 20);
    const Snapshot last = world.takeSnapshot();
    for (const ParticleImage& particle : last.particles) EXPECT_GT(last.particleOrigin.z + particle.position[2], 1);
    EXPECT_EQ(world.massError(), 0);
}

}  // namespace
}  // namespace berm::test
