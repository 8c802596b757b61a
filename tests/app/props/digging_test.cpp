// Props among tools and moving soil.
#include <gtest/gtest.h>

#include "app/operator/choice.hpp"
#include "physics/world/world.hpp"
#include "tests/app/props/trial.hpp"

namespace berm {
namespace {

// Digs from x = 2 to 5, holds its load 2 m up from 8 to 11 s, takes it to x = 8.8 by 14 s and has dumped it by 17 s.
const std::string kScoop = R"("rigs": [{
    "tool": {"width": 1.2, "profile": [[0, 0], [0.8, 0], [1, 0.4], [0.8, 0.8], [0.3, 0.8]], "sides": true, "teeth": 5},
    "path": [{"t": 0, "at": [2, 5, 0.05], "rake_deg": 40}, {"t": 1, "at": [2.7, 5, -0.45], "rake_deg": 35},
             {"t": 4, "at": [4.4, 5, -0.45], "rake_deg": 15}, {"t": 5, "at": [5, 5, -0.1], "rake_deg": -20},
             {"t": 6, "at": [5.2, 5, 0.8], "rake_deg": -65}, {"t": 8, "at": [5.2, 5, 2.4]}, {"t": 11, "at": [5.2, 5, 2.4]},
             {"t": 11.5, "at": [5.4, 5, 2.4]}, {"t": 12, "at": [5.8, 5, 2.4]}, {"t": 12.5, "at": [6.4, 5, 2.4]},
             {"t": 14, "at": [8.8, 5, 2.4]}, {"t": 17, "at": [8.8, 5, 1.6], "rake_deg": 110},
             {"t": 17.5, "at": [8.8, 5, 1.6]}, {"t": 19.5, "at": [8.8, 5, 5]}]}])";

Vec3 inTool(Trial& trial, int prop = 0) {
    return trial.state.soil.tools()[0].stance.pose.toLocal(trial.place(prop));
}

TEST(Bucket, DigsUpARockCarriesItWithItsWeightAndDumpsIt) {
    Trial trial(modelWith(kScoop + R"(, "props": [{"rock": 0.45, "seed": 4, "at": [3.6, 5], "depth": 0.25}])"));
    double fastest = 0;
    while (trial.time() < 9.5) {
        trial.step();
        fastest = std::max(fastest, glm::length(trial.prop().velocity));
    }
    EXPECT_LT(fastest, 2.5) << "it is not thrown";
    ASSERT_GT(trial.place().z, 1.3);

    const Vec3 held = inTool(trial);
    double force = 0;
    for (int k = 0; k < kStepsPerSecond; ++k) {
        trial.step();
        force += trial.state.solver.force(2) / kStepsPerSecond;  // the carriage's upward row
    }
    const double others = (200 + trial.state.soil.tools()[0].load) * kGravity;
    EXPECT_NEAR((force - others) / trial.weight(), 1, 0.1);

    trial.runUntil(13.5);
    EXPECT_LT(glm::distance(inTool(trial), held), 0.1);
    trial.runUntil(20);
    EXPECT_LT(trial.place().z, 1);
    EXPECT_NEAR(trial.place().x, 8.8, 2);
    EXPECT_EQ(trial.prop().mass, 0) << "asleep";
    EXPECT_EQ(trial.state.soil.massError().total(), 0);
}

TEST(Bucket, ARockRidesOnTheLoadAndParticlesKeepOutOfIt) {
    Trial trial(modelWith(kScoop + R"(, "props": [{"rock": 0.45, "seed": 2, "at": [15, 15]}])"));
    trial.runUntil(8.5);
    Body& rock = trial.prop();
    rock.pose.position = {4.8, 5, 3.1};
    trial.state.props.wake(0, trial.state.bodies);
    trial.runUntil(10);
    const Vec3 landed = inTool(trial);
    trial.runUntil(13.5);
    EXPECT_GT(trial.place().z, 2.1);
    EXPECT_LT(glm::distance(inTool(trial), landed), 0.1);
    EXPECT_TRUE(trial.state.collider.strikes().empty()) << "it is clear of the steel";

    const Particles& particles = trial.state.soil.loose().particles;
    for (std::size_t k = 0; k < particles.size(); ++k)
        EXPECT_GT(clearance(*trial.shape().solid, rock.pose.toLocal(particles.position(k))).distance, 0);
}

TEST(Bucket, ADeepBoulderStallsItAndAShallowOneIsPrisedOut) {
    const auto dig = [](const std::string& props) {
        Trial trial(modelWith(R"("rigs": [{"force_limit": 25000,
            "tool": {"width": 1, "profile": [[0, 0], [0.8, 0]], "teeth": 4},
            "path": [{"t": 0, "at": [2, 5, 0.05], "rake_deg": 35}, {"t": 1, "at": [2.5, 5, -0.3]}, {"t": 5, "at": [5.5, 5, -0.3]}]}],
            "props": )" + props));
        const Vec3 start = trial.place();
        trial.runUntil(5);
        return Vec2(trial.state.bodies[0].pose.position.x, glm::distance(trial.place(), start));
    };
    const Vec2 deep = dig(R"([{"rock": [1.2, 1.4, 1.4], "at": [4.5, 5], "depth": 0.7}])");
    EXPECT_LT(deep.x, 4.4);
    EXPECT_LT(deep.y, 0.01);
    const Vec2 shallow = dig(R"([{"rock": 0.6, "at": [4.5, 5], "depth": 0.2}])");
    EXPECT_GT(shallow.x, 5.4);
    EXPECT_GT(shallow.y, 0.5);
}

TEST(Blade, PushesARockAlongInItsPile) {
    Trial trial(modelWith(R"("rigs": [{"tool": {"width": 3, "profile": [[0, 0], [1.3, 0]]},
        "path": [{"t": 0, "at": [2, 5, 0], "rake_deg": 65}, {"t": 1, "at": [2.6, 5, -0.1]}, {"t": 8, "at": [9.6, 5, -0.1]}]}],
        "props": [{"rock": 0.6, "at": [6.5, 5]}])"));
    trial.runUntil(8);
    EXPECT_GT(trial.place().x, 9.3);
    EXPECT_LT(trial.place().x, 11.5);
    EXPECT_GT(trial.place().z, 0);
}

TEST(Bed, CarriesARockOnItsLoadAndTipsBothOff) {
    Trial trial(modelWith(kScoop + R"(, "props": [{"rock": 0.45, "seed": 2, "at": [15, 15]}],
        "beds": [{"size": [2.4, 1.8, 0.5], "path": [{"t": 20, "at": [7.5, 5, 0.6]}, {"t": 23, "at": [9, 5, 1]},
                                                   {"t": 26, "at": [9, 5, 1], "tip_deg": 60}]}])"));
    trial.runUntil(18.5);
    const Bed& bed = trial.state.soil.beds().all()[0];
    Vec2 top(0.1, 0);
    for (int k = 1; k < 24; ++k) top.x = bed.surface({0.1 * k, 0}).height > bed.surface(top).height ? 0.1 * k : top.x;
    ASSERT_GT(bed.surface(top).height, 0.25);
    trial.prop().pose.position = Vec3(7.5 + top.x, 5, 0.85 + bed.surface(top).height);
    trial.state.props.wake(0, trial.state.bodies);
    trial.runUntil(20);
    const auto inBed = [&] { return bed.read(trial.state.bodies).pose.toLocal(trial.place()); };
    const Vec3 loaded = inBed();
    EXPECT_GT(trial.bottom(), 0.7) << "clear of the floor";
    trial.runUntil(22.9);
    EXPECT_LT(glm::distance(inBed(), loaded), 0.3);
    trial.runUntil(29);
    EXPECT_LT(trial.place().z, 0.9);
    EXPECT_LT(trial.place().x, 9.6);
}

TEST(State, ACopyGoesOnAsTheOriginalDoes) {
    Trial trial(modelWith(
        kScoop +
        R"(, "props": [{"rock": 0.4, "scatter": {"count": 6, "region": [2.5, 4.5, 5, 5.5], "depth": [0, 0.4]}}])"));
    trial.runUntil(3);
    Trial copy(trial.model);
    copy.state = trial.state;
    trial.runUntil(5);
    copy.runUntil(5);
    EXPECT_EQ(copy.state.hash(), trial.state.hash());
}

TEST(Shipped, RocksComeOutOfTheTrenchOntoTheHeap) {
    const Scenario scenario = loadScenario("rocks");
    auto model = std::make_shared<Model>(*scenario.model);
    model->particleBudget = 600;
    World world(model, 1);
    const std::unique_ptr<Operator> driver = makeDemoOperator(*model);
    Controls controls;
    double fastest = 0;
    std::vector<PropReading> before = world.readings().props;
    int onHeap = 0;
    while (world.readings().time() < scenario.duration.value_or(0) && onHeap < 4) {
        driver->work(world, controls);
        world.step(controls);
        onHeap = 0;
        for (std::size_t k = 0; k < before.size(); ++k) {
            const PropReading& rock = world.readings().props[k];
            const Vec3& at = rock.pose.position;
            fastest = std::max(fastest, glm::distance(before[k].pose.position, at) / kStep);
            const bool carried = std::abs(at.y - model->props[k].at.y) > 2.5;
            if (carried && rock.asleep && at.z > 0 && world.groundHeight(Vec2(at)) > 0.05) ++onHeap;
            before[k] = rock;
        }
    }
    EXPECT_GE(onHeap, 4);
    EXPECT_LT(fastest, 10) << "a fall of 5 m";
    EXPECT_EQ(world.massError(), 0);
}

}  // namespace
}  // namespace berm
