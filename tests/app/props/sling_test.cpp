#include <gtest/gtest.h>

#include <cmath>

#include "app/operator/operator.hpp"
#include "tests/app/props/trial.hpp"

namespace berm {
namespace {

enum Lever { kBoom, kStick, kBucket, kSwing };

// An excavator on hard ground, and a block of 0.4 m that the test puts where it wants.
struct Lift : Trial {
    explicit Lift(double mass)
        : Trial(modelWith(R"("machines": [{"model": "excavator", "at": [10, 6]}],
                             "blocks": [{"size": [0.4, 0.4, 0.4], "at": [2, 18], "mass": )" +
                              std::to_string(mass) + "}]",
                          40, 1e6)) {}

    SlingReading sling() const { return state.slings[0].read(state.things, state.bodies); }
    Body& block() { return body(Thing::Kind::block); }
    MachineReading machine() const {
        MachineReading reading;
        readMachine(*model->machines[0].model, state.machines[0], state.bodies, reading);
        return reading;
    }

    template <class Done>
    void work(Lever lever, double position, const Done& done) {
        controls.machines[0][lever] = position;
        for (int k = 0; k < 20 * kStepsPerSecond && !done(); ++k) step();
        controls.machines[0][lever] = 0;
    }
    void tuckBucket() {
        const double end = time() + 2.5;
        work(kBucket, 1, [&] { return time() > end; });
    }
    void hookBelowEye() {
        block().pose.position = sling().eye - Vec3(0, 0, kSlingLength + 0.3);
        controls.switches[0].hook = true;
        step();
    }
};

TEST(Sling, TakesOnlyALoadInReachPullsOnlyAndLetsGo) {
    Lift lift(1000);
    lift.controls.switches[0].hook = true;
    lift.runUntil(0.2);
    EXPECT_FALSE(lift.sling().hooked);

    lift.tuckBucket();
    lift.block().pose.position = Vec3(Vec2(lift.sling().eye) + Vec2(0, 1.1), 0.2);
    lift.runUntil(lift.time() + 0.5);
    ASSERT_TRUE(lift.sling().hooked);
    EXPECT_EQ(lift.sling().tension, 0);
    EXPECT_EQ(lift.sling().mass, 1000);

    lift.work(kBoom, 0.6, [&] { return lift.block().pose.position.z > 1; });
    lift.runUntil(lift.time() + 2);
    double tension = 0;
    for (int k = 0; k < 200; ++k) {
        lift.step();
        const SlingReading sling = lift.sling();
        tension += sling.tension * (sling.eye.z - sling.end.z) / kSlingLength / 200;
    }
    EXPECT_NEAR(tension / (1000 * kGravity), 1, 0.03);
    EXPECT_NEAR(glm::distance(lift.sling().eye, lift.sling().end), kSlingLength, 0.01);

    lift.controls.switches[0].hook = false;
    lift.runUntil(lift.time() + 1.5);
    EXPECT_LT(lift.block().pose.position.z, 0.4);
}

TEST(Sling, ALoadSwingsAsAPendulum) {
    Lift lift(300);
    lift.tuckBucket();
    lift.work(kBoom, 1, [&] { return lift.sling().eye.z > 4; });
    lift.runUntil(lift.time() + 2);
    lift.hookBelowEye();
    lift.runUntil(lift.time() + 1);
    const double length = glm::distance(lift.sling().eye, lift.block().pose.position);
    lift.block().velocity.y = 0.4;
    std::vector<double> crossings;
    double widest = 0;
    for (int k = 0; k < 12 * kStepsPerSecond; ++k) {
        const double before = lift.block().pose.position.y - lift.sling().eye.y;
        lift.step();
        const double after = lift.block().pose.position.y - lift.sling().eye.y;
        if (before > 0 && after <= 0) crossings.push_back(lift.time() - kStep * after / (after - before));
        if (crossings.size() >= 3) widest = std::max(widest, std::abs(after));
    }
    ASSERT_GE(crossings.size(), 3U);
    EXPECT_NEAR((crossings[2] - crossings[0]) / 2 / (2 * kPi * std::sqrt(length / kGravity)), 1, 0.01);
    EXPECT_GT(widest, 0.8 * 0.4 * std::sqrt(length / kGravity)) << "nothing damps it";
}

TEST(Sling, AHeavyLoadTipsTheMachineAtItsMomentBalance) {
    Lift lift(30000);
    lift.tuckBucket();
    lift.work(kBoom, 1, [&] { return lift.sling().eye.z > 3.5; });
    lift.work(kStick, 1, [&] { return lift.sling().eye.x > 18; });
    lift.work(kSwing, 0.5, [&] { return lift.machine().swing > radians(85); });
    lift.work(kBoom, -0.4, [&] { return lift.sling().eye.z < 2.9; });
    lift.runUntil(lift.time() + 2);
    lift.block().pose.position = Vec3(Vec2(lift.sling().eye), 0.2);
    lift.controls.switches[0].hook = true;
    lift.work(kBoom, 0.3, [&] { return lift.machine().roll < radians(-2); });
    ASSERT_LT(lift.machine().roll, radians(-2));
    lift.runUntil(lift.time() + 3);
    EXPECT_LT(lift.block().pose.position.z, 0.21);

    // It stands on one track, which bears somewhere between its middle and its outer edge.
    const auto balance = [&](double fulcrum) {
        const MachineModel& model = *lift.model->machines[0].model;
        const double line = lift.machine().position.y + fulcrum;
        double moment = 0;
        for (std::size_t k = 0; k < model.bodies.size(); ++k) {
            const Body& body = lift.state.bodies[lift.state.machines[0].firstBody + k];
            moment += body.mass * kGravity * (line - body.pose.position.y);
        }
        return moment / (lift.sling().eye.y - line);
    };
    double tension = 0;
    for (int k = 0; k < 120; ++k) {
        lift.step();
        tension += lift.sling().tension / 120;
    }
    EXPECT_GT(tension, 0.97 * balance(2.38 / 2));
    EXPECT_LT(tension, 1.03 * balance(2.38 / 2 + 0.3));
    RecordProperty("tension", std::to_string(tension) + " N, from " + std::to_string(balance(1.19)) + " to " +
                                  std::to_string(balance(1.49)));
}

struct Outcome {
    Vec2 place{0};    // of the load at the end, from the machine
    double tilt = 0;  // the machine's most, rad
};

// The machine is at (10, 10), and a barrier is `from` metres to its right.
Outcome craneJob(const std::string& machine, double mass, double from, const Vec2& to) {
    const std::string at = "[10, " + std::to_string(10 - from) + "]";
    const auto model =
        modelWith(R"("machines": [{"model": ")" + machine + R"(", "at": [10, 10], "job": {"from": )" + at +
                      R"(, "to": [)" + std::to_string(10 + to.x) + ", " + std::to_string(10 + to.y) + R"(]}}],
        "props": [{"barrier": 1.5, "at": )" +
                      at + R"(, "mass": )" + std::to_string(mass) + "}]",
                  34, 20000);
    World world(model, 1);
    const std::unique_ptr<Operator> driver = makeDemoOperator(*model);
    Controls controls;
    Outcome outcome;
    const Readings& now = world.readings();
    while (now.time() < 40) {
        driver->work(world, controls);
        world.step(controls);
        outcome.tilt = std::max(outcome.tilt, std::hypot(now.machines[0].pitch, now.machines[0].roll));
    }
    EXPECT_FALSE(now.slings[0].hooked);
    EXPECT_TRUE(now.props[0].asleep);
    outcome.place = Vec2(now.props[0].pose.position) - 10.0;
    return outcome;
}

TEST(Crane, HooksWhereTheBucketCannotBeTucked) {
    EXPECT_LT(glm::distance(craneJob("excavator", 1000, 7.5, {6, 0}).place, Vec2(6, 0)), 0.3);
    EXPECT_LT(glm::distance(craneJob("mini-excavator", 400, 3.3, {3.5, 0}).place, Vec2(3.5, 0)), 0.3);
}

TEST(Crane, SetsALoadDownShortOfAPlaceBeyondItsReachOrItsBalance) {
    const Outcome light = craneJob("excavator", 500, 6, {9.5, -9.5}), heavy = craneJob("excavator", 4000, 5, {0, -9.5});
    EXPECT_NEAR(light.place.x, -light.place.y, 0.3);
    EXPECT_GT(glm::length(light.place), 7);
    EXPECT_NEAR(heavy.place.x, 0, 0.3);
    EXPECT_GT(-heavy.place.y, 4);
    EXPECT_LT(-heavy.place.y, glm::length(light.place) - 0.5);
    EXPECT_LT(std::max(light.tilt, heavy.tilt), radians(1.5));
}

TEST(Shipped, ThePipeIsLiftedSwungAndSetDown) {
    const Scenario scenario = loadScenario("lift");
    const Model& model = *scenario.model;
    World world(scenario.model, 1);
    const std::unique_ptr<Operator> driver = makeDemoOperator(model);
    Controls controls;
    double highest = 0;
    while (world.readings().time() < scenario.duration.value_or(0)) {
        driver->work(world, controls);
        world.step(controls);
        highest = std::max(highest, world.readings().props[0].pose.position.z);
        ASSERT_TRUE(world.readings().strikes.empty()) << world.readings().time();
    }
    const PropReading& pipe = world.readings().props[0];
    EXPECT_GT(highest, 1.1);
    EXPECT_LT(glm::distance(Vec2(pipe.pose.position), model.machines[0].job.value_or(Job{}).to), 0.25);
    EXPECT_NEAR(pipe.pose.position.z, 0.55, 0.02);
    EXPECT_TRUE(pipe.asleep);
    EXPECT_FALSE(world.readings().slings[0].hooked);
}

}  // namespace
}  // namespace berm
