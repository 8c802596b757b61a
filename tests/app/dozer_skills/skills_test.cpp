// The dozer's skills, on headings and shapes that no shipped exercise has, and its exercises done carelessly.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include "app/operator/dozer/hands.hpp"
#include "app/operator/skill.hpp"
#include "app/scenario/json_reader.hpp"
#include "app/scenario/scenario.hpp"
#include "app/training/attempt.hpp"

namespace berm {
namespace {

// The site is coarse, for speed.
Scenario sceneOf(const std::string& terrain, const std::string& machine, const std::string& steps,
                 const std::string& more = "") {
    const std::string text = R"({"format": 1, "particle_budget": 400, )" + more +
                             R"( "terrain": {"size": [44, 44], "cell": 0.2, "depth": 3, )" + terrain +
                             R"(}, "machines": [{"model": "dozer", )" + machine + R"(}], "exercise": {"steps": [)" +
                             steps + R"(, {"do": "wait", "prompt": "Wait.", "seconds": 0.1}]}})";
    return readScenario(JsonValue::parse(text, "dozer.json"));
}

class Shift {
public:
    explicit Shift(Scenario given)
        : scenario(std::move(given)), world(scenario.model, 1), attempt(scenario.exercise, world) {}

    void step() {
        world.step(controls);
        attempt.observe(world);
    }

    // Until the steps are done and the last skill has let go, which shows as rest. `watch` sees every step.
    testing::AssertionResult demonstrate(
        double limit, const std::function<void()>& watch = [] {}) {
        const auto demo = makeExerciseOperator(*scenario.model, attempt.coach());
        while ((!attempt.over() || controls.machines[0] != Levers{}) && world.readings().time() < limit) {
            demo->work(world, controls);
            step();
            watch();
        }
        if (!attempt.faults().empty()) return testing::AssertionFailure() << attempt.faults()[0].what;
        if (attempt.coach().done()) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "step " << attempt.coach().step() << ": " << attempt.coach().hint();
    }

    bool caughtFor(const std::string& rule) const {
        return std::any_of(attempt.faults().begin(), attempt.faults().end(),
                           [&](const Fault& fault) { return fault.rule == rule; });
    }

    const MachineReading& machine() const { return world.readings().machines[0]; }
    Vec3 tool(int number) const { return world.readings().tools[number].pose.position; }

    Scenario scenario;
    World world;
    Attempt attempt;
    Controls controls{{Levers{}}, {Switches{}}};
};

// Of the places on a grid over a lane, the share for which `holds`.
double shareOf(const Lane& lane, double halfWidth, const std::function<bool(const Vec2&)>& holds) {
    constexpr int kAlong = 30, kAcross = 13;
    int count = 0;
    for (int i = 0; i < kAlong; ++i) {
        for (int j = 0; j < kAcross; ++j)
            count +=
                holds(lane.at(lane.length * (i + 0.5) / kAlong, halfWidth * (2 * (j + 0.5) / kAcross - 1))) ? 1 : 0;
    }
    return static_cast<double>(count) / (kAlong * kAcross);
}

TEST(DozerSkills, ItDrivesARouteBothWaysWithItsToolsClear) {
    Shift shift(sceneOf(R"("soil": "wet-earth")", R"("at": [10, 10], "heading_deg": 200)", R"(
        {"do": "drive", "prompt": "Go.", "via": [[14, 18], [22, 20]], "at": [28, 14], "within": 0.5, "stop": true,
         "heading_deg": -100, "heading_within_deg": 5},
        {"do": "drive", "prompt": "Back.", "via": [[29, 22]], "at": [25, 28], "within": 0.5, "stop": true,
         "reverse": true})"));
    double nearest = kInfinity, lowest = kInfinity, forwardOnSecondLeg = 0;
    ASSERT_TRUE(shift.demonstrate(90, [&] {
        nearest = std::min(nearest, glm::distance(Vec2(shift.machine().position), Vec2(14, 18)));
        lowest = std::min({lowest, shift.tool(0).z, shift.tool(1).z});
        if (shift.machine().position.y > 22) forwardOnSecondLeg = std::max(forwardOnSecondLeg, shift.machine().speed);
    }));
    EXPECT_LT(nearest, 0.8);
    EXPECT_GT(lowest, 0.2);
    EXPECT_LT(forwardOnSecondLeg, 0.1);
    EXPECT_LT(glm::distance(Vec2(shift.machine().position), Vec2(25, 28)), 0.25) << "it stops in the middle";
}

TEST(DozerSkills, ItPlacesTheEdgeBehindItselfAndWhereItStands) {
    Shift shift(sceneOf(R"("soil": "wet-earth")", R"("at": [20, 20], "heading_deg": 30)", R"(
        {"do": "place", "prompt": "Here.", "at": [20.3, 20], "height": 0.05, "within": 0.15, "seconds": 1},
        {"do": "place", "prompt": "There.", "at": [12, 23], "height": 0.8, "within": 0.15, "seconds": 1})"));
    ASSERT_TRUE(shift.demonstrate(70));
    EXPECT_LT(glm::distance(shift.tool(0), Vec3(12, 23, 0.8)), 0.15);
}

TEST(DozerSkills, ItFindsASlotFromFacingAwayAndKeepsToIt) {
    Shift shift(sceneOf(R"("soil": "clay")", R"("at": [36, 24], "heading_deg": 10)", R"(
        {"do": "move_soil", "prompt": "Push.", "from": [28, 28], "to": [19, 19], "within": 3.5, "volume": 3.5})"));
    ASSERT_TRUE(shift.demonstrate(110));
    const Lane slot{{28, 28}, glm::normalize(Vec2(-1, -1)), 8};
    const auto cut = [&](const Vec2& point) { return shift.world.groundHeight(point) < -0.05; };
    EXPECT_GT(shareOf({slot.at(1.5), slot.along, 4}, 1.5, cut), 0.95);
    for (const double side : {-3.2, 3.2}) EXPECT_EQ(shareOf(slot.shifted(side), 0.7, cut), 0);
}

TEST(DozerSkills, ItCutsASkewPadToAFallBothWays) {
    // 10 m by 6 m, along (-0.6, 0.8). Its floor is from 0.03 to 0.19 m down.
    Shift shift(sceneOf(R"("soil": "dirt-1")", R"("at": [31, 9], "heading_deg": 100)",
                        R"({"do": "grade", "prompt": "Cut.", "shape": "pad", "within": 0.05, "share": 0.85})",
                        R"("design": [{"name": "pad", "outline": [[22, 14], [26.8, 17.6], [20.8, 25.6], [16, 22]],
                                       "level": -0.15, "gradient": [0.0184, 0.0088], "side_deg": 20}],)"));
    ASSERT_TRUE(shift.demonstrate(200));
    const auto onGrade = [&](const Vec2& point) {
        const double design = -0.15 + 0.0184 * (point.x - 22) + 0.0088 * (point.y - 14);
        return std::abs(shift.world.groundHeight(point) - design) < 0.025;
    };
    EXPECT_GT(shareOf({{24.4, 15.8}, {-0.6, 0.8}, 10}, 2.8, onGrade), 0.85);
}

TEST(DozerSkills, ItFetchesFillFromAHeapBeforeThePad) {
    Shift shift(sceneOf(
        R"("soil": "pit-run-gravel", "shapes": [{"at": [20, 29], "radius": 0.8, "level": 0.8, "side_deg": 33}])",
        R"("at": [21, 37], "heading_deg": -80)",
        R"({"do": "grade", "prompt": "Fill.", "shape": "pad", "from": [20, 29], "within": 0.05, "share": 0.8})",
        R"("design": [{"name": "pad", "from": [20, 26], "to": [20, 21], "width": 3, "level": 0.1, "side_deg": 30}],)"));
    ASSERT_TRUE(shift.demonstrate(150));
    const auto onGrade = [&](const Vec2& point) { return std::abs(shift.world.groundHeight(point) - 0.1) < 0.05; };
    EXPECT_GT(shareOf({{20, 26}, {0, -1}, 5}, 1.3, onGrade), 0.8);
}

TEST(DozerSkills, ItRipsInStraightLinesAndOnlyWhereItIsAsked) {
    Shift shift(sceneOf(R"("soil": "dirt-3")", R"("at": [33, 14], "heading_deg": 180)", R"(
        {"do": "rip", "prompt": "Rip.", "area": [[26, 16], [29, 20], [22.6, 24.8], [19.6, 20.8]], "depth": 0.25,
         "share": 0.8})"));
    const Lane middle{{27.5, 18}, {-0.8, 0.6}, 8};
    double askew = 0, slowest = kInfinity;
    ASSERT_TRUE(shift.demonstrate(160, [&] {
        if (shift.tool(1).z > -0.1) return;
        askew = std::max(askew, std::abs(std::remainder(shift.machine().heading - std::atan2(0.6, -0.8), 2 * kPi)));
        slowest = std::min(slowest, shift.machine().speed);
    }));
    EXPECT_LT(degrees(askew), 6);
    EXPECT_GT(slowest, 0);
    const auto heaved = [&](const Vec2& point) { return shift.world.groundHeight(point) > 0.01; };
    EXPECT_GT(shareOf(middle, 2.3, heaved), 0.6);
    for (const double side : {-4.5, 4.5}) EXPECT_EQ(shareOf(middle.shifted(side), 0.5, heaved), 0);
}

// A shipped exercise with its machine running and a little out of place, in ground of another strength.
Scenario varied(const std::string& name, double strength) {
    Scenario scenario = loadScenario(name);
    const auto model = std::make_shared<Model>(*scenario.model);
    model->particleBudget = 400;
    model->soil.cohesion *= strength;
    model->machines[0].at += Vec2(0.3, -0.3);
    model->machines[0].heading += radians(5);
    model->machines[0].switches = {};
    scenario.model = model;
    return scenario;
}

TEST(DozerExercises, RippingIsDoneCleanlyInHarderGround) {
    Shift shift(varied("19-ripping", 1.2));
    EXPECT_TRUE(shift.demonstrate(400));
}

TEST(DozerExercises, ADeepCutSpinsTheTracks) {
    for (const char* name : {"17-slot-dozing", "19-ripping"}) {
        Shift shift(varied(name, 1));
        DozerHands hands = DozerHands::of(*shift.scenario.model, 0).value();
        while (!shift.caughtFor("spin") && shift.world.readings().time() < 20) {
            hands.look(shift.world);
            hands.holdBlade(shift.tool(0).x > 17 ? -0.5 : 0.2);
            hands.follow({{17, 16}}, 1);
            shift.controls.machines[0] = hands.levers();
            shift.step();
        }
        EXPECT_TRUE(shift.caughtFor("spin")) << name;
    }
}

}  // namespace
}  // namespace berm
