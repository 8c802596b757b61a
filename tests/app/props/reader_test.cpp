#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "physics/world/prop_solids.hpp"
#include "tests/app/props/trial.hpp"
#include "tests/app/scenario/refusal.hpp"

namespace berm {
namespace {

std::shared_ptr<const Model> withProp(const std::string& keys) {
    return modelWith(R"("props": [{)" + keys + "}]");
}

TEST(Shapes, APipeHasATubesMassAndInertiaAndIsHollow) {
    const auto model = withProp(R"("pipe": {"length": 2, "diameter": 1, "wall": 0.1}, "at": [5, 5])");
    const PropShape& pipe = *model->props[0].shape;
    // A ring of 16 sides has 1.3 % more area than the round one that it holds.
    EXPECT_NEAR(pipe.mass / (2400 * kPi * (0.25 - 0.16) * 2), 1, 0.025);
    EXPECT_NEAR(pipe.inertia[0][0] / (pipe.mass * (0.25 + 0.16) / 2), 1, 0.025);
    EXPECT_NEAR(clearance(*pipe.solid, Vec3(0)).distance, 0.4, 0.005);
}

TEST(Shapes, RocksFillTheirBoxesAndSomeAreConcave) {
    int concave = 0;
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        const Solid rock = rockSolid({1, 0.8, 0.6}, seed);
        EXPECT_LT(glm::distance(rock.high - rock.low, Vec3(1, 0.8, 0.6)), 1e-6);
        bool dented = false;
        for (const Vec3& a : rock.pieces.front().vertices) {
            for (const Vec3& b : rock.pieces.back().vertices)
                dented = dented || clearance(rock, (a + b) / 2.0).distance > 0;
        }
        concave += dented ? 1 : 0;
    }
    EXPECT_GT(concave, 3);
    EXPECT_LT(concave, 17);
}

TEST(Shapes, ScalingMatchesIntegration) {
    const PropShape scaled = PropShape(rockSolid({0.5, 0.4, 0.3}, 7), 2650).scaled(3);
    const PropShape direct(rockSolid({1.5, 1.2, 0.9}, 7), 2650);
    EXPECT_NEAR(scaled.mass / direct.mass, 1, 1e-3);
    EXPECT_NEAR(scaled.inertia[1][1] / direct.inertia[1][1], 1, 1e-3);
}

TEST(Scatter, KeepsPropsApartWithinTheirRegionAndDepths) {
    const auto model = withProp(R"("rock": 0.5, "scatter": {"count": 60, "region": [4, 6, 10, 9], "depth": [0.5, 2]})");
    ASSERT_EQ(model->props.size(), 60U);
    for (const Prop& prop : model->props) {
        EXPECT_EQ(prop.at, glm::clamp(prop.at, Vec2(4, 6), Vec2(10, 9)));
        EXPECT_NEAR(prop.depth.value_or(0), 1.25, 0.75);
    }
    Trial trial(model);
    for (int a = 0; a < 60; ++a) {
        for (int b = 0; b < a; ++b) EXPECT_GT(trial.state.collider.distance(a, b, trial.state.bodies), 0);
    }
}

TEST(Props, MistakesAreNamed) {
    const std::vector<std::pair<const char*, const char*>> mistakes{
        {R"("at": [5, 5])", "props[0] must have one of rock, pipe, barrier or pieces"},
        {R"("rock": 9, "at": [5, 5])", "props[0].rock must be a number from 0.1 to 5 m"},
        {R"("rock": 1, "at": [0.1, 5])", "the whole prop is on the terrain"},
        {R"("rock": 1, "at": [5, 5], "depth": 5.9)", "the whole prop is above the rock"},
        {R"("rock": 1, "at": [5, 5], "depth": 1, "drop": 1)", "cannot be given with drop"},
        {R"("rock": 1, "at": [5, 5], "mass": 900, "density": 2000)", "cannot be given with density"},
        {R"("rock": 1, "at": [5, 5], "mass": 1e6)", "props[0].mass must be"},
        {R"("pipe": {"length": 2, "diameter": 1, "wall": 0.5}, "at": [5, 5])", "pipe.wall must be"},
        {R"("pieces": [{"corners": [[0, 0, 0]]}], "at": [5, 5])", "at least 0.05 m long"},
        {R"("pieces": [{"radius": 1}], "at": [5, 5])", "one of corners or box"},
        {R"("rock": 1, "scatter": {"count": 30, "region": [4, 4, 6, 6]})", "has room for only"},
        {R"("rock": 1, "scatter": {"count": 3, "region": [4, 4, 26, 6]})", "on the terrain"},
        {R"("rock": 1, "scatter": {"count": 3, "region": [4, 4, 9, 9], "depth": [2, 1]})", "[least, most]"},
        {R"("rock": 1, "at": [5, 5], "scatter": {"count": 3, "region": [4, 4, 9, 9]})",
         "cannot be given with scatter"}};
    for (const auto& mistake : mistakes)
        EXPECT_THAT(refusal([&] { withProp(mistake.first); }), testing::HasSubstr(mistake.second));
}

}  // namespace
}  // namespace berm
