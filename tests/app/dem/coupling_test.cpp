#include <gmock/gmock.h>

#include "physics/dem/packing.hpp"
#include "physics/dem/sphere_solver.hpp"
#include "physics/world/grain_coupling.hpp"

namespace berm {
namespace {

constexpr double kDiameter = 0.04;

class Coupling : public testing::Test {
protected:
    void fill(const Vec3& low, const Vec3& high) {
        grains = dem::pack({.low = low, .high = high, .diameter = kDiameter}, workers);
    }

    void addBox(const Vec3& size, double mass, const Vec3& at) {
        const auto id = static_cast<BodyId>(bodies.size());
        bodies.push_back({.pose = {at}, .mass = mass, .inertia = boxInertia(mass, size)});
        const Hull hull{std::make_shared<const Solid>(std::vector{roundedBox(size, 0.005)}), id};
        coupling.attach(hull, {.friction = 0.5, .rollingResistance = 0.5}, false, bodies, enclosure);
    }

    // With the rows that have been added since the last.
    void step() {
        coupling.predict(bodies, solver, enclosure.gravity, grains, enclosure);
        spheres->advance(grains, materials, enclosure, kStep, workers);
        coupling.correct(impulsesOn(enclosure), bodies, solver, enclosure.gravity);
        advance(bodies);
        solver.clear();
    }

    double massOf(const dem::Grain& grain) const { return materials[0].density * grain.volume(); }

    Workers workers{1};
    std::vector<dem::GrainMaterial> materials{{.density = 2600, .friction = 0.5, .rollingResistance = 0.2}};
    dem::Grains grains;
    dem::Enclosure enclosure;
    std::unique_ptr<dem::GrainSolver> spheres = dem::makeSphereSolver(dem::sphereSettingsFor(kDiameter, 1));
    std::vector<Body> bodies;
    BodySolver solver;
    GrainCoupling coupling;
};

TEST_F(Coupling, TwoBodiesThatAreTiedAlongOneLineShareTheirMassAlongIt) {
    bodies = {{.mass = 3}, {.pose = {{1, 0, 0}}, .mass = 5}, {.mass = 4, .inertia = Mat3(2)}};
    solver.add(rowAlong(bodies, 0, 1, Vec3(0), {1, 0, 0}));
    std::vector<Body> after = bodies;
    solver.solve(after, enclosure.gravity);
    const std::vector<double> matrix = mobilityOf(std::vector{0, 1, kNoBody, 2}, bodies, solver, enclosure.gravity);
    const auto at = [&](std::size_t row, std::size_t column) { return matrix.at(24 * row + column); };
    EXPECT_NEAR(at(0, 0), 1.0 / 8, 1e-6);
    EXPECT_NEAR(at(0, 6), 1.0 / 8, 1e-6);
    EXPECT_NEAR(at(1, 1), 1.0 / 3, 1e-6);
    EXPECT_NEAR(at(1, 7), 0, 1e-6);
    EXPECT_EQ(at(12, 12), 0);
    EXPECT_EQ(at(0, 18), 0);
    EXPECT_NEAR(at(22, 22), 1.0 / 2, 1e-6);
}

TEST_F(Coupling, ABlockThatStrikesACloudOfGrainsKeepsTheMomentumAndLosesEnergy) {
    enclosure.gravity = Vec3(0);
    fill({0, -0.15, -0.15}, {0.3, 0.15, 0.15});
    addBox(Vec3(0.2), 20, {-0.12, 0.03, 0});
    bodies[0].velocity = {1, 0, 0};
    for (int k = 0; k < 15; ++k) step();

    Vec3 momentum = bodies[0].mass * bodies[0].velocity;
    double twiceEnergy = glm::dot(momentum, bodies[0].velocity);
    for (const dem::Grain& grain : grains) {
        momentum += massOf(grain) * grain.velocity;
        twiceEnergy += massOf(grain) * glm::dot(grain.velocity, grain.velocity);
    }
    EXPECT_LT(bodies[0].velocity.x, 0.7);
    EXPECT_LT(glm::distance(momentum, Vec3(20, 0, 0)), 0.01);  // the grains' speeds are floats
    EXPECT_LT(twiceEnergy, 20);
}

// The lighter is no heavier than four grains, and the heavier outweighs the bed.
TEST_F(Coupling, BlocksComeToRestAndTheFloorBearsThem) {
    enclosure.barriers = dem::bin({0, 0, -0.16}, {0.7, 0.35, 0});
    fill({0, 0, -0.16}, {0.7, 0.35, 0});
    addBox({0.2, 0.2, 0.02}, 0.3, {0.15, 0.17, 0.03});
    addBox({0.25, 0.25, 0.1}, 100, {0.5, 0.17, 0.07});
    for (int k = 0; k < 60; ++k) step();
    std::array<double, 3> borne{};
    const std::vector<Body> before = bodies;
    for (int k = 0; k < 30; ++k) {
        step();
        borne[0] += enclosure.barriers[5].impulse.z / (30 * kStep * kGravity);
        borne[1] += enclosure.barriers[6].impulse.z / (30 * kStep * kGravity);
        borne[2] -= enclosure.barriers[0].impulse.z / (30 * kStep * kGravity);
    }
    double mass = 100.3;
    for (const dem::Grain& grain : grains) mass += massOf(grain);
    EXPECT_NEAR(borne[0], 0.3, 0.006);
    EXPECT_NEAR(borne[1], 100, 1);
    EXPECT_NEAR(borne[2], mass, 0.01 * mass);
    for (std::size_t k = 0; k < bodies.size(); ++k) {
        EXPECT_LT(glm::distance(bodies[k].pose.position, before[k].pose.position), kDiameter / 10);
        EXPECT_LT(glm::distance(bodies[k].pose.position, enclosure.movers[k].pose.position), kDiameter / 10);
        EXPECT_GT(bodies[k].pose.position.z, -0.02);
    }
}

}  // namespace
}  // namespace berm
