// The excavator's earthwork skills, on shapes, headings and soils that no shipped exercise has.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "app/operator/skill.hpp"
#include "app/scenario/json_reader.hpp"
#include "app/scenario/scenario.hpp"
#include "app/training/attempt.hpp"
#include "physics/worksite/bulk.hpp"

namespace berm {
namespace {

// The demo operator at these steps and a shut-down, with coarse particles to keep the tests quick.
class Dig {
public:
    Dig(const std::string& site, const std::string& steps, const std::string& limits = "")
        : scenario(readScenario(JsonValue::parse(
              R"({"format": 1, "particle_budget": 250, )" + site + R"(, "exercise": {"time_limit": 400, "limits": {)" +
                  limits + R"(}, "steps": [)" + steps + R"(, {"do": "shut_down", "prompt": "Park"}]}})",
              "dig.json"))),
          world(scenario.model, 1),
          attempt(scenario.exercise, world) {
        takeOver(*scenario.model);
    }

    // By a new operator, who believes the site to be as this model has it.
    void takeOver(const Model& known) { driver_ = makeExerciseOperator(known, attempt.coach()); }

    template <class Condition>
    void runUntil(const Condition& condition) {
        while (!attempt.over() && !condition()) {
            driver_->work(world, controls_);
            world.step(controls_);
            attempt.observe(world);
        }
    }

    Score finish() {
        runUntil([] { return false; });
        return attempt.score(world);
    }

    double ground(double x, double y) const { return world.groundHeight({x, y}); }
    const ToolReading& bucket() const { return world.readings().tools[0]; }

    Scenario scenario;
    World world;
    Attempt attempt;

private:
    std::unique_ptr<Operator> driver_;
    Controls controls_;
};

void expectClean(const Score& score) {
    EXPECT_TRUE(score.passed) << score.verdict;
    for (const Fault& fault : score.faults) ADD_FAILURE() << fault.what;
}

const std::string kGrade = R"({"do": "grade", "prompt": "Dig", "share": 0.8})";
const std::string kExcavator = R"("machines": [{"model": "excavator", "at": [12, 15]}])";

TEST(Earthwork, ASmallMachineLinesUpWithASlantingTrenchAndFollowsItsFall) {
    Dig dig(R"("terrain": {"size": [20, 20], "soil": "wet-earth", "cell": 0.05},
               "machines": [{"model": "mini-excavator", "at": [12, 6], "heading_deg": 100}],
               "design": [{"from": [8, 12], "to": [9.2, 10.4], "width": 0.6, "level": -0.35, "level_to": -0.2}])",
            kGrade);
    expectClean(dig.finish());
    EXPECT_NEAR(dig.ground(8.3, 11.6), -0.3125, 0.02);
    EXPECT_NEAR(dig.ground(8.9, 10.8), -0.2375, 0.02);
    EXPECT_GT(dig.ground(9.0, 11.5), -0.02);  // 0.2 m outside the wall
}

TEST(Earthwork, ANewOperatorTakesOverAFullBucketAndFinishesInSand) {
    Dig dig(R"("terrain": {"size": [36, 30], "soil": "dry-sand"},
               "machines": [{"model": "excavator", "at": [24, 15.3], "heading_deg": 175}],
               "design": [{"from": [14, 15], "to": [17, 15], "width": 1.2, "level": -0.35, "side_deg": 28}])",
            kGrade);
    dig.runUntil([&] { return dig.bucket().load > 600; });
    dig.takeOver(*dig.scenario.model);
    expectClean(dig.finish());
    EXPECT_NEAR(dig.ground(15.5, 15), -0.35, 0.025);
}

TEST(Earthwork, ACableAcrossTheDesignKeepsItsCover) {
    Dig dig(R"("terrain": {"size": [36, 30], "soil": "clay"}, )" + kExcavator + R"(,
               "design": [{"from": [22, 15], "to": [18, 15], "width": 1.2, "level": -0.6}],
               "worksite": {"services": [{"kind": "power", "path": [[18, 11, 0.6], [22, 19, 0.6]], "diameter": 0.1}]})",
            R"({"do": "grade", "prompt": "Dig", "share": 0.2})");
    const Model& model = *dig.scenario.model;
    double least = kInfinity;
    dig.runUntil([&] {
        least = std::min(least, clearance(model.tool(0), dig.bucket().pose, model.worksite.services[0]));
        return false;
    });
    expectClean(dig.finish());
    EXPECT_GT(least, 0.53);
    EXPECT_LT(least, 0.8);
    EXPECT_GT(dig.ground(20, 15), -0.05);
    EXPECT_NEAR(dig.ground(18.3, 15), -0.6, 0.05);
    EXPECT_NEAR(dig.ground(21.8, 15), -0.6, 0.05);
}

TEST(Earthwork, ALowLineIsKeptClearOfOnlyByAnOperatorWhoKnowsOfIt) {
    const std::string site = R"("terrain": {"size": [36, 30], "soil": "dirt-2"}, )" + kExcavator + R"(,
        "design": [{"from": [19.5, 15], "to": [17.5, 15], "width": 1.2, "level": -0.3}],
        "worksite": {"lines": [{"from": [2, 19.5], "to": [34, 19.5], "height": 8.3, "sag": 0}]})";
    const std::string step = R"({"do": "grade", "prompt": "Dig", "share": 0.8, "to": [13, 20]})";
    expectClean(Dig(site, step).finish());

    Dig careless(site, step);
    Model unaware = *careless.scenario.model;
    unaware.worksite.lines.clear();
    careless.takeOver(unaware);
    const Score score = careless.finish();
    ASSERT_FALSE(score.faults.empty());
    EXPECT_EQ(score.faults.back().rule, "overhead_line");
}

TEST(Earthwork, AnUprightDesignThatIsTooDeepHasItsSidesLaidBackFirst) {
    Dig dig(R"("terrain": {"size": [36, 30], "soil": "clay"}, )" + kExcavator + R"(,
               "design": [{"from": [20.5, 15], "to": [19, 15], "width": 1.2, "level": -0.8}])",
            kGrade, R"("trench_depth": 0.7, "soil_type": "C", "trench_length": 1)");
    dig.runUntil([&] { return dig.ground(19.8, 15) < -0.7; });
    EXPECT_LT(dig.ground(19.8, 15.9), -0.25);
    EXPECT_LT(dig.ground(19.8, 14.1), -0.25);
    expectClean(dig.finish());
    EXPECT_NEAR(dig.ground(19.8, 15), -0.8, 0.025);
}

TEST(Earthwork, APadIsRaisedFromAHeapAndStruckLevel) {
    Dig dig(R"("terrain": {"size": [36, 30], "soil": "dirt-1",
                           "shapes": [{"at": [16, 21], "radius": 0.5, "level": 1.4, "side_deg": 35}]}, )" +
                kExcavator + R"(,
               "design": [{"outline": [[19, 14.2], [21, 14.2], [21, 15.8], [19, 15.8]], "level": 0.25, "side_deg": 28}])",
            R"({"do": "grade", "prompt": "Fill", "share": 0.8, "from": [16, 21]})");
    expectClean(dig.finish());
    EXPECT_NEAR(dig.ground(20, 15), 0.25, 0.025);
    EXPECT_LT(dig.ground(16, 21), 1);
}

TEST(Earthwork, TheBucketIsFilledAndSoilIsMovedFromFlatGround) {
    Dig dig(R"("terrain": {"size": [36, 30], "soil": "pit-run-gravel"}, )" + kExcavator,
            R"({"do": "fill", "prompt": "Fill", "mass": 1200, "from": [18, 15]},
               {"do": "move_soil", "prompt": "Move", "from": [18, 15], "to": [12, 22], "volume": 1.5})");
    expectClean(dig.finish());
    EXPECT_LT(dig.ground(19, 15), -0.2);
    EXPECT_GT(dig.ground(12, 22), 0.4);
}

}  // namespace
}  // namespace berm
