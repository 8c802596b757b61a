// The loader's skills on the sites of its exercises, with other steps, from odd poses, and in other soils.
#include <gtest/gtest.h>

#include <algorithm>

#include "app/operator/loader/operator.hpp"
#include "app/operator/skill.hpp"
#include "app/scenario/scenario.hpp"
#include "app/training/attempt.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

using Kind = Step::Kind;

enum Lever { kDrive, kSteer, kLift, kTilt };

// A shipped exercise, to be changed before it begins. Its particles are coarse, to keep the tests quick.
class Yard {
public:
    explicit Yard(const char* name) : Yard(loadScenario(name)) {}

    void park(const Vec2& at, double headingDeg) {
        model.machines[0] = {model.machines[0].model, at, radians(headingDeg)};
    }

    void scaleStrength(double factor) {
        model.soil.cohesion *= factor;
        model.soil.frictionAngle = std::atan(factor * std::tan(model.soil.frictionAngle));
    }

    World& world() {
        if (!world_) world_ = std::make_unique<World>(std::make_shared<Model>(model), 1);
        return *world_;
    }
    const MachineReading& loader() { return world().readings().machines[0]; }
    const ToolReading& bucket() { return world().readings().tools[0]; }

    void hold(const Levers& levers, double seconds) {
        for (int k = 0; k < seconds * kStepsPerSecond; ++k) world().step({.machines = {levers}});
    }

    // A new demo operator takes these steps, until they are done or `stop` holds. Gives the rules that it broke, and
    // the step that it was left at.
    template <class Stop>
    std::string work(const std::vector<Step>& steps, double seconds, const Stop& stop) {
        exercise.steps = steps;
        Attempt attempt(std::make_shared<Exercise>(exercise), world());
        const std::unique_ptr<Operator> hand = makeExerciseOperator(world().model(), attempt.coach());
        Controls controls;
        bool stopped = false;
        for (int k = 0; k < seconds * kStepsPerSecond && !attempt.over() && !stopped; ++k) {
            hand->work(world(), controls);
            world().step(controls);
            attempt.observe(world());
            stopped = stop();
        }
        std::string wrong;
        for (const Fault& fault : attempt.faults()) wrong += fault.rule + ": " + fault.what + " ";
        if (!attempt.coach().done() && !stopped)
            wrong += "step " + std::to_string(attempt.coach().step()) + ": " + attempt.coach().hint();
        return wrong;
    }
    std::string work(const std::vector<Step>& steps, double seconds) {
        return work(steps, seconds, [] { return false; });
    }

    // Over the starting ground, in a square, kg.
    double heapedAt(const Vec2& middle, double half) {
        const Site& site = *model.site;
        const glm::ivec2 first((middle - half) / site.cell), last((middle + half) / site.cell);
        double sum = 0;
        for (int j = first.y; j <= last.y; ++j) {
            for (int i = first.x; i <= last.x; ++i)
                sum += std::max(world().sampleHeight(i, j) - site.height(i, j), 0.0);
        }
        return sum * square(site.cell) * model.soil.looseDensity();
    }

    Model model;
    Exercise exercise;

private:
    explicit Yard(const Scenario& scenario) : model(*scenario.model), exercise(*scenario.exercise) {
        model.particleBudget = 250;
    }

    std::unique_ptr<World> world_;
};

Step stopAt(const Vec2& at, double headingDeg) {
    return {.kind = Kind::drive,
            .at = at,
            .within = 0.8,
            .heading = radians(headingDeg),
            .headingWithin = radians(10),
            .stop = true};
}

Step fillFrom(const Vec2& from) {
    return {.kind = Kind::fill, .from = from, .mass = 3000};
}

Step loadTruck(double mass) {
    return {.kind = Kind::loadTruck, .from = Vec2(34, 12), .mass = mass, .truck = 1};
}

TEST(LoaderDriving, TakesTheSlalomFromAStartThatIsOff) {
    for (const double side : {-1, 1}) {
        Yard yard("12-loader-controls");
        yard.model.machines[0].at += Vec2(0.3, 0.3 * side);
        yard.model.machines[0].heading += radians(5 * side);
        EXPECT_EQ(yard.work(std::vector(yard.exercise.steps), 130), "") << side;
    }
}

TEST(LoaderDriving, TakesOverBentWithItsBucketUpAndFacingAnyWay) {
    for (const double heading : {0, 100, 180, -70}) {
        Yard yard("12-loader-controls");
        yard.park({18, 36}, heading);
        yard.hold({0, 1, 1, -0.4}, 4);
        EXPECT_EQ(yard.work({stopAt({42, 31}, 180)}, 90), "") << heading;

        // Racked back, the bucket's heel is level with its hinge to a few centimetres.
        EXPECT_NEAR(yard.loader().parts[yard.model.machines[0].model->tools[0].body].position.z, 0.45, 0.1);
    }
}

TEST(LoaderDriving, GoesRoundAConeOnItsWayThatAStraightRunKnocksDown) {
    for (const bool straight : {true, false}) {
        Yard yard("12-loader-controls");
        yard.model.worksite.cones = {{24, 36.3}};
        yard.park({10, 36}, 0);
        if (straight) {
            yard.hold({1}, 9);
        } else {
            EXPECT_EQ(yard.work({stopAt({40, 36}, 0)}, 40), "");
        }
        EXPECT_EQ(yard.world().readings().worksite.cones[0].knocked, straight);
    }
}

TEST(LoaderDriving, BacksALoadDownARampUnasked) {
    Yard yard("15-load-and-carry");
    yard.park({17, 20}, 50);
    Step up = stopAt({60, 14}, 0);
    up.via = {{27, 14}, {33, 14}, {52, 14}};
    const Step down{.kind = Kind::drive, .at = {24, 14}, .within = 2, .stop = true};
    double lowestPitch = 0, highestPitch = 0, lean = 0;
    const auto watch = [&] {
        lowestPitch = std::min(lowestPitch, degrees(yard.loader().pitch));
        highestPitch = std::max(highestPitch, degrees(yard.loader().pitch));
        lean = std::max(lean, std::abs(degrees(yard.loader().roll)));
        return false;
    };
    ASSERT_EQ(yard.work({fillFrom({25, 30.5})}, 30), "");
    EXPECT_EQ(yard.work({up, down}, 110, watch), "");
    EXPECT_NEAR(highestPitch, degrees(std::atan(0.12)), 2);
    EXPECT_GT(lowestPitch, -3.5);
    EXPECT_LT(lean, 5);
    EXPECT_GT(yard.bucket().load, 3000);
}

TEST(LoaderPlacing, BringsTheEdgeToPointsAheadAsideAndBehind) {
    Yard yard("12-loader-controls");
    yard.park({14, 36}, 0);
    for (const Vec3& point : {Vec3(26, 39, 3), Vec3(26, 37, 0.3), Vec3(10, 30, 1.5)}) {
        const Step step{
            .kind = Kind::place, .at = Vec2(point), .within = 0.2, .height = point.z, .rake = 0, .seconds = 1};
        EXPECT_EQ(yard.work({step}, 70), "") << point.z;
        EXPECT_LT(glm::distance(yard.bucket().pose.position, point), 0.2);
    }
}

TEST(LoaderLoading, LoadsATruckCleanlyInWeakerAndStrongerSoil) {
    for (const double factor : {0.8, 1.2}) {
        Yard yard("14-v-cycle");
        yard.park({20.3, 12 + factor - 1}, 25 * (factor - 1));
        yard.scaleStrength(factor);
        double raised = 0;
        const auto watch = [&] {
            if (yard.bucket().pose.position.z > 3) raised = std::max(raised, yard.bucket().load);
            return false;
        };
        EXPECT_EQ(yard.work({loadTruck(3500), {.kind = Kind::wait, .seconds = 3}}, 55, watch), "") << factor;
        EXPECT_GT(yard.world().readings().beds[0].load, 0.93 * raised);
    }
}

// The operator of a free scenario raises the load early and lowers it late.
TEST(LoaderLoading, AnOperatorWhoWorksFlatOutIsMarkedDown) {
    Yard yard("14-v-cycle");
    yard.park({20, 12}, 0);
    yard.model.machines[0].job = Job{{34, 12}, {25.5, 23}};
    Attempt attempt(std::make_shared<Exercise>(yard.exercise), yard.world());
    const std::unique_ptr<Operator> hand = makeLoaderOperator(yard.model, 0);
    Controls controls;
    for (int k = 0; k < 40 * kStepsPerSecond && attempt.faults().empty(); ++k) {
        hand->work(yard.world(), controls);
        yard.world().step(controls);
        attempt.observe(yard.world());
    }
    ASSERT_FALSE(attempt.faults().empty());
    EXPECT_EQ(attempt.faults()[0].rule, "travel_height");
}

TEST(LoaderLoading, KeepsBackWhatWouldOverloadTheTruck) {
    Yard yard("14-v-cycle");
    yard.park({20, 12}, 0);
    yard.exercise.rules.limits.payload = 3000;
    EXPECT_EQ(yard.work({loadTruck(1500), {.kind = Kind::wait, .seconds = 12}}, 70), "");
    EXPECT_GT(yard.bucket().load, 1000);
}

TEST(LoaderLoading, TakesOverInThePileAndOverTheTruck) {
    Yard yard("14-v-cycle");
    yard.park({21, 12}, 0);
    yard.hold({1}, 5);
    ASSERT_GT(yard.bucket().load, 500);
    const auto pouring = [&] { return yard.world().readings().beds[0].load > 3000; };
    ASSERT_EQ(yard.work({loadTruck(9000)}, 60, pouring), "");
    ASSERT_TRUE(pouring());
    EXPECT_EQ(yard.work({stopAt({10, 12}, 0)}, 50), "");
}

// The whole yard rises 7 % to the east and 3 % to the north.
TEST(LoaderStockpiling, WorksOnASlopingFloor) {
    Yard yard("13-stockpile");
    Site site = *yard.model.site;
    for (int j = 0; j < site.rows; ++j) {
        for (int i = 0; i < site.columns; ++i) site.heights[j * site.columns + i] += (0.07 * i + 0.03 * j) * site.cell;
    }
    yard.model.site = std::make_shared<Site>(site);
    yard.park({18, 14}, 0);
    const Step step{.kind = Kind::moveSoil, .from = Vec2(33, 13), .to = Vec2(25, 30), .within = 3.5, .volume = 4};
    EXPECT_EQ(yard.work({step}, 95), "");
    EXPECT_GT(yard.heapedAt({25, 30}, 3.5), 6000);
}

// Outside an exercise, and with no way marked.
TEST(LoaderStockpiling, FindsTheRampToAHeapOnAnotherLevel) {
    Yard yard("15-load-and-carry");
    yard.park({17, 20}, 50);
    yard.model.machines[0].job = Job{{25, 30.5}, {72, 14}};
    const std::unique_ptr<Operator> hand = makeLoaderOperator(yard.model, 0);
    Controls controls{.switches = {Switches()}};
    double lean = 0;
    for (int second = 0; second < 100 && yard.heapedAt({72, 14}, 3.5) < 3000; ++second) {
        for (int k = 0; k < kStepsPerSecond; ++k) {
            hand->work(yard.world(), controls);
            yard.world().step(controls);
            lean = std::max(lean, std::abs(degrees(yard.loader().roll)));
        }
    }
    EXPECT_GT(yard.heapedAt({72, 14}, 3.5), 3000);
    EXPECT_LT(lean, 9);
}

TEST(LoaderSkills, AreOnlyForLoadersAndTheirSteps) {
    Yard yard("14-v-cycle");
    yard.exercise.steps = {stopAt({10, 12}, 0), {.kind = Kind::rip}};
    EXPECT_NE(makeLoaderSkill({yard.model, yard.exercise, 0}), nullptr);
    EXPECT_EQ(makeLoaderSkill({yard.model, yard.exercise, 1}), nullptr);
    yard.exercise.machine = 1;
    EXPECT_EQ(makeLoaderSkill({yard.model, yard.exercise, 0}), nullptr);
}

}  // namespace
}  // namespace berm
