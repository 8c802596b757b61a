// Marks against figures worked out by hand, the reading of exercises, and the shipped course.
#include <gmock/gmock.h>

#include <numeric>

#include "app/files/data_folder.hpp"
#include "app/operator/choice.hpp"
#include "app/training/survey.hpp"
#include "tests/app/scoring/lesson.hpp"

namespace berm {
namespace {

using testing::HasSubstr;

constexpr const char* kWaitASecond = R"({"do": "wait", "prompt": "Wait.", "seconds": 1})";

double markOf(const Score& score, Aspect aspect) {
    return score.parts[static_cast<std::size_t>(aspect)].score;
}

Score gradeLevelGround(const std::string& floor) {
    const Lesson lesson({.top = R"("design": [{"from": [25, 30], "to": [35.3, 30], "width": 2.3, )" + floor + "}]",
                         .steps = R"({"do": "grade", "prompt": "Grade."})"});
    return lesson.attempt.score(lesson.world);
}

TEST(Quality, FollowsTheBandsOfAPlaneThatRisesThroughTheGround) {
    // The error grows evenly from 0 to 0.2 m over the 10 m that are graded.
    const Score score = gradeLevelGround(R"("level": 0.003, "level_to": -0.203)");
    ASSERT_TRUE(score.grade);
    EXPECT_NEAR(score.grade->area, 10 * 2, 1.1);
    EXPECT_THAT(score.grade->shares, testing::Pointwise(testing::DoubleNear(0.015), std::array{0.125, 0.25, 0.5}));
    EXPECT_NEAR(score.grade->left, 0.1 * score.grade->area, 0.02);
    EXPECT_EQ(score.grade->overDug, 0);
    EXPECT_NEAR(markOf(score, Aspect::quality), 0.125 * 100 + 0.125 * 85 + 0.25 * 60, 1.5);
    const CutFillMap& map = score.map;
    EXPECT_NEAR(map.above[map.rows / 2 * map.columns + map.columns / 2], 100, 3);
    EXPECT_EQ(map.above.front(), CutFillMap::kNothing);
}

TEST(Quality, OverDiggingCostsMoreThanLeavingAsMuch) {
    EXPECT_NEAR(markOf(gradeLevelGround(R"("level": -0.04)"), Aspect::quality), 85, 1e-9);
    EXPECT_NEAR(markOf(gradeLevelGround(R"("level": 0.04)"), Aspect::quality), 60, 1e-9);
}

TEST(Shapes, AHeapHasTheVolumeOfItsFrustum) {
    const Scenario flat = Plot().read();
    const Scenario heaped = Plot{.shapes = R"({"at": [32, 30], "radius": 1, "level": 2, "side_deg": 45})"}.read();
    const std::vector<double>& heights = heaped.model->site->heights;
    EXPECT_NEAR(std::accumulate(heights.begin(), heights.end(), 0.0) * 0.01, kPi * 2 / 3 * (1 + 3 + 9), 0.2);
    EXPECT_EQ(heaped.model->site->rock, flat.model->site->rock);
}

TEST(Total, IsTheWeightedMeanOfThePartsThatAreMarked) {
    Lesson lesson({.exercise = R"("weights": {"safety": 1, "production": 3, "care": 0}, "par": {"time": 0.6},
                                  "rules": {"belt": {"points": 40}})",
                   .steps = kWaitASecond});
    lesson.switches().belt = false;
    lesson.hold({{"boom", 0.6}}, 2);
    const Score score = lesson.attempt.score(lesson.world);
    EXPECT_TRUE(score.finished);
    EXPECT_NEAR(score.total, (1 * 60 + 3 * 60) / 4.0, 1);
    EXPECT_FALSE(score.passed);
    ASSERT_EQ(score.practise.size(), 3U);
    EXPECT_THAT((std::array{score.practise[0].key, score.practise[1].key}),
                testing::UnorderedElementsAre("belt", "pace"));
}

TEST(Total, AFailNeverPassesAndARuleThatIsOffNeverCounts) {
    for (const std::string result : {"fail", "warning", "off"}) {
        Lesson lesson({.exercise = R"("weights": {"safety": 0}, "rules": {"belt": {"result": ")" + result + R"("}})",
                       .steps = kWaitASecond});
        lesson.switches().belt = false;
        lesson.hold({{"boom", 0.6}}, 2);
        const Score score = lesson.attempt.score(lesson.world);
        EXPECT_EQ(score.passed, result != "fail");
        EXPECT_EQ(score.total, result == "fail" ? 69 : 100);
        EXPECT_EQ(score.faults.size(), result == "off" ? 0U : 1U);
    }
}

TEST(Total, WhatIsCutShortIsScoredAndNotPassed) {
    Lesson lesson({.exercise = R"("time_limit": 8)", .steps = R"({"do": "wait", "prompt": "Wait.", "seconds": 10})"});
    lesson.hold({}, 20, [&] { return lesson.attempt.over(); });
    const Score score = lesson.attempt.score(lesson.world);
    EXPECT_EQ(lesson.world.readings().steps, 8 * kStepsPerSecond);
    EXPECT_EQ(score.total, 80);
    EXPECT_FALSE(score.passed);
    EXPECT_THAT(score.verdict, HasSubstr("Time ran out"));
}

TEST(Cycles, CountEachLoadAndAccountForTheTime) {
    Lesson lesson({.cohesion = 5000});
    double lifted = 0;
    for (const double floor : {-0.4, -0.8}) {
        lesson.dig(floor);
        lifted += lesson.tool().load;
        lesson.wait(3);
        lesson.swingTo(60);
        lesson.dump(7, 1.5);
        lesson.swingTo(0);
    }
    const Score score = lesson.attempt.score(lesson.world);
    ASSERT_EQ(score.cycles.size(), 2U);
    const std::array<double, 5>& phases = score.cycles[0].phases;
    EXPECT_NEAR(std::accumulate(phases.begin(), phases.end(), 0.0), score.cycles[1].start - score.cycles[0].start, 1.5);
    EXPECT_THAT(phases, testing::Each(testing::Gt(0.5)));
    EXPECT_GT(phases.back(), 3);
    EXPECT_NEAR(score.moved, lifted, 0.15 * lifted);

    // And all of it comes back from JSON.
    const std::string json = scoreJson(score, true);
    EXPECT_EQ(scoreJson(readScore(json), true), json);
    EXPECT_EQ(readScore(json).map.above, score.map.above);
    EXPECT_THROW(readScore(json.substr(0, json.size() / 2)), std::runtime_error);
}

TEST(ExerciseFiles, AreRefusedWithTheKeyAndWhatIsAllowed) {
    const std::vector<std::pair<Plot, std::string>> cases{
        {{.steps = R"({"do": "drve", "prompt": ""})"}, "did you mean \"drive\""},
        {{.steps = R"({"do": "drive", "prompt": ""})"}, "at"},
        {{.steps = R"({"do": "drive", "prompt": "", "at": [90, 2]})"}, "steps[0].at must be on the terrain"},
        {{.steps = R"({"do": "wait", "prompt": "", "seconds": 1, "mass": 3})"}, "mass"},
        {{.steps = R"({"do": "lever", "prompt": "", "lever": "lift"})"}, "boom"},
        {{.steps = R"({"do": "grade", "prompt": ""})"}, "has no \"design\""},
        {{.steps = R"({"do": "load_truck", "prompt": "", "mass": 100})"}, "needs a truck"},
        {{.others = R"({"model": "truck", "at": [18, 27], "job": {"from": [15, 27], "to": [35, 10]}})",
          .steps = R"({"do": "load_truck", "prompt": "", "mass": 30000})"},
         "with which the truck's driver leaves"},
        {{.exercise = R"("limits": {"spoil_set_back": 100})"}, "spoil_set_back"},
        {{.steps = R"({"do": "fill", "prompt": "", "mass": 9000})"}, "steps[0].mass must be"},
        {{.steps = R"({"do": "hook", "prompt": ""})"}, "has no \"props\""},
        {{.model = "dozer", .steps = R"({"do": "fill", "prompt": "", "mass": 100})"}, "with a bucket"},
        {{.exercise = R"("limits": {"line_clearence": 2})"}, "did you mean \"line_clearance\""},
        {{.exercise = R"("limits": {"grade_bands": [0.1, 0.05, 0.2]})"}, "narrowest first"},
        {{.exercise = R"("rules": {"spin": {"result": "jail"}})"}, "warning"},
        {{.shapes = R"({"outline": [[1, 1], [2, 2], [3, 3]], "level": 1})"}, "encloses no ground"},
        {{.top = R"("design": [{"at": [5, 5], "radius": 1, "level": -50}])"}, "above the rock"},
    };
    for (const auto& one : cases)
        EXPECT_THAT([&] { one.first.read(); }, testing::ThrowsMessage<InputError>(HasSubstr(one.second)));
}

Score workThrough(const Scenario& scenario, OperatorKind kind, double seconds) {
    World world(scenario.model, 1);
    Attempt attempt(scenario.exercise, world);
    const auto hands = makeOperator(kind, scenario);
    Controls controls;
    while (!attempt.over() && world.readings().time() < seconds) {
        hands->work(world, controls);
        controls.hazards = attempt.coach().hazardsDue(world);
        world.step(controls);
        attempt.observe(world);
    }
    return attempt.score(world);
}

class ShippedExercise : public testing::TestWithParam<std::string> {};

TEST_P(ShippedExercise, IsPassedCleanlyByTheDemoOperatorAndNotByIdleLevers) {
    const Scenario scenario = loadScenario(GetParam());
    ASSERT_TRUE(scenario.exercise);
    EXPECT_THAT(scenario.notes, testing::IsEmpty());
    EXPECT_FALSE(scenario.exercise->briefing.empty());
    EXPECT_TRUE(std::filesystem::exists(dataFolder() / "assets/pictures" / ("exercise-" + GetParam() + ".jpg")));
    const Score good = workThrough(scenario, OperatorKind::demo, kInfinity);
    EXPECT_TRUE(good.passed) << good.verdict;
    EXPECT_GE(good.total, 70);
    for (const Fault& fault : good.faults) EXPECT_EQ(fault.severity, Severity::warning) << fault.what;
    EXPECT_LT(workThrough(scenario, OperatorKind::idle, 10).total, 30);
}

INSTANTIATE_TEST_SUITE_P(Course, ShippedExercise, testing::ValuesIn(shippedNames("scenarios/exercises")),
                         [](const auto& one) { return one.param.substr(0, 2); });

}  // namespace
}  // namespace berm
