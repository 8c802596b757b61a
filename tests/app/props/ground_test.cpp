// Props on and in resting soil.
#include <gtest/gtest.h>

#include <cmath>

#include "tests/app/props/trial.hpp"
#include "tests/physics/terrain/sites.hpp"

namespace berm {
namespace {

constexpr double kSide = 0.5;  // m

std::string cubeAt(double depth, double heading = 0) {
    return R"("props": [{"pieces": [{"box": [0.5, 0.5, 0.5], "radius": 0.002}], "at": [10, 10], "depth": )" +
           std::to_string(depth) + R"(, "heading_deg": )" + std::to_string(heading) + "}]";
}

// Raises a force on the first prop by 1 % a step, and returns what it was when the prop began to move.
double breakawayForce(Trial& trial, const Vec3& direction) {
    State& state = trial.state;
    const auto body = static_cast<BodyId>(&trial.prop() - state.bodies.data());
    for (int k = 0; k < 1000; ++k) {
        const double force = 500 * std::pow(1.01, k);
        state.solver.clear();
        state.props.wake(0, state.bodies);
        state.props.addRows(*trial.model, state.soil, state.bodies, state.solver);
        Row pull = rowAlong(state.bodies, body, kNoBody, trial.place(), direction);
        pull.kind = Row::Kind::velocity;
        pull.speed = 1;
        pull.lower = 0;
        pull.upper = force;
        state.solver.add(pull);
        state.solver.solve(state.bodies, trial.model->gravity);
        state.props.finishStep(state.solver, state.bodies);
        if (glm::dot(trial.prop().velocity, direction) > 1e-4) return force;
    }
    return kInfinity;
}

std::shared_ptr<const Model> onSlope(const std::string& props, double slopeDeg) {
    auto model = std::make_shared<Model>(*modelWith(props, 30, 20000));
    model->site = test::shapedSite({20, 20}, [&](double x, double) { return (20 - x) * std::tan(radians(slopeDeg)); });
    return model;
}

// Meyerhof and Adams (1968): its own weight, the soil over it, and the shear round the plug down to its girth. The
// plug's outline is measured from 8 sides, which makes a square's 2.6 % too long.
TEST(Buried, UpliftIsThatOfAnAnchor) {
    for (const auto& [frictionDeg, cohesion] :
         {std::pair(35.0, 0.0), std::pair(0.0, 8000.0), std::pair(25.0, 5000.0)}) {
        for (const double depth : {0.5, 1.0, 1.6}) {
            Trial trial(modelWith(cubeAt(depth), frictionDeg, cohesion));
            const double stress = kDensity * kGravity * depth;
            const double expected = trial.weight() + kDensity * kGravity * (depth - kSide / 2) * square(kSide) +
                                    4 * kSide * depth * (cohesion + 0.95 * stress / 2 * std::tan(radians(frictionDeg)));
            // In clay the deepest is past the point where the soil flows round it, at about 7 c.
            const double flowing =
                trial.weight() + square(kSide) * (stress + cohesion * (1 + std::log(2e7 / 2.6 / cohesion)));
            const double limit = frictionDeg == 0 ? std::min(expected, flowing) : expected;
            EXPECT_NEAR(breakawayForce(trial, {0, 0, 1}) / limit, 1, 0.04)
                << frictionDeg << " degrees, " << depth << " m";
        }
    }
}

// Broms (1964): three times Rankine's pressure on the face.
TEST(Buried, DeepDownItMeetsThreeTimesPassivePressureFromAnySide) {
    const double kp = square(std::tan(radians(45 + 30 / 2.0)));
    for (const double heading : {0.0, 40.0}) {
        for (const double depth : {1.5, 3.0}) {
            Trial trial(modelWith(cubeAt(depth, heading), 30, 4000));
            const double expected = 3 * (kDensity * kGravity * depth * kp + 2 * 4000 * std::sqrt(kp)) * square(kSide);
            const Vec3 direction(std::cos(radians(heading)), std::sin(radians(heading)), 0);
            EXPECT_NEAR(breakawayForce(trial, direction) / expected, 1, 0.02)
                << heading << " degrees, " << depth << " m";
        }
    }
}

TEST(Buried, ARockResistsMoreWithDepth) {
    Vec2 before(0);
    for (const char* depth : {"0", "0.3", "0.8", "2"}) {
        const auto model =
            modelWith(std::string(R"("props": [{"rock": 0.7, "at": [10, 10], "depth": )") + depth + "}]");
        Trial up(model), aside(model);
        const Vec2 forces(breakawayForce(up, {0, 0, 1}), breakawayForce(aside, {1, 0, 0}));
        EXPECT_GT(forces.x, 1.4 * before.x) << depth;
        EXPECT_GT(forces.y, 1.4 * before.y) << depth;
        before = forces;
    }
}

TEST(Buried, TwoHundredRocksSleepAndAddNoRows) {
    Trial trial(modelWith(
        R"("props": [{"rock": 0.5, "scatter": {"count": 200, "region": [1, 1, 19, 19], "depth": [0, 3], "scale": [0.5, 2]}}])"));
    const Vec3 start = trial.place(199);
    trial.runUntil(1.5);
    EXPECT_EQ(trial.state.solver.rowCount(), 0);
    EXPECT_LT(glm::distance(trial.place(199), start), 1e-4);
    EXPECT_EQ(trial.state.soil.terrain().loosened(), 0);
}

TEST(Loose, DroppedPropsComeToRestOnTheSurfaceAndSleep) {
    Trial trial(modelWith(R"("props": [
        {"rock": 0.3, "seed": 1, "at": [3, 5], "drop": 2, "roll_deg": 50}, {"rock": 0.8, "seed": 2, "at": [7, 5], "drop": 1},
        {"rock": 1.5, "seed": 3, "at": [12, 5], "drop": 0.3, "pitch_deg": 30}, {"barrier": 3, "at": [5, 12], "drop": 0.1},
        {"pipe": {"length": 2, "diameter": 0.8}, "at": [12, 12], "drop": 0.3, "pitch_deg": 10, "heading_deg": 45}])"));
    trial.runUntil(6);
    for (int k = 0; k < 5; ++k) {
        EXPECT_EQ(trial.prop(k).mass, 0) << k;
        EXPECT_LT(trial.bottom(k), 0.001) << k;
        EXPECT_GT(trial.bottom(k), -0.2 * trial.shape(k).girth) << k;
    }
}

TEST(Loose, ASlabHoldsBelowTheFrictionAngleAndSlidesByCoulombAboveIt) {
    const auto slab = [](int slopeDeg) {
        return R"("props": [{"pieces": [{"box": [1, 1, 0.2]}], "density": 20000, "at": [4, 10], "pitch_deg": )" +
               std::to_string(-slopeDeg) + "}]";
    };
    Trial holding(onSlope(slab(27), 27));
    holding.runUntil(0.2);
    const Vec3 start = holding.place();
    while (holding.time() < 10) {
        holding.state.props.wake(0, holding.state.bodies);
        holding.step();
    }
    EXPECT_LT(glm::distance(holding.place(), start), 1e-5) << "even when it is kept awake";

    Trial sliding(onSlope(slab(42), 42));
    sliding.runUntil(1);
    // Each of its four or five contacts adheres over 3 % of its area.
    const double coulomb = kGravity * (std::sin(radians(42)) - std::tan(radians(30)) * std::cos(radians(42)));
    const double adhesion = 0.03 * 20000 / sliding.shape().mass;
    EXPECT_NEAR(glm::length(sliding.prop().velocity), coulomb - 4.5 * adhesion, 0.6 * adhesion);
}

TEST(Loose, APipeRollsDownASlopeAndStopsAtTheRim) {
    Trial trial(onSlope(R"("props": [{"pipe": {"length": 2, "diameter": 1}, "at": [12, 10], "heading_deg": 90}])", 22));
    trial.runUntil(2);
    const double speed = glm::length(trial.prop().velocity);
    EXPECT_GT(speed, 1);
    EXPECT_LT(speed, 2 * kGravity * std::sin(radians(22)) / 1.82) << "a hoop with no losses";
    EXPECT_NEAR(trial.prop().spin.y * 0.5 / speed, 1, 0.1);
    trial.runUntil(9);
    EXPECT_NEAR(trial.place().x, 19.5, 0.05);
}

}  // namespace
}  // namespace berm
