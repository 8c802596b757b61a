// The demo operator's skills in any cab, and in handling an excavator.
#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "app/operator/driving/truck_driver.hpp"
#include "app/training/survey.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/worksite/check_points.hpp"
#include "tests/app/handling/lesson.hpp"

namespace berm {
namespace {

using ::testing::HasSubstr;

enum Lever { kBoom, kStick, kBucket, kSwing };

std::string parked(const std::string& model, const std::string& more = "") {
    return R"({"model": ")" + model + R"(", "at": [30, 30])" + more + "}";
}

std::string step(const std::string& kind, const std::string& more = "") {
    return R"({"prompt": "Do it.", "do": ")" + kind + "\"" + (more.empty() ? "" : ", " + more) + "}";
}

std::string lever(const std::string& name, int way, double seconds = 1) {
    return step("lever", R"("lever": ")" + name + R"(", "way": )" + std::to_string(way) + R"(, "seconds": )" +
                             std::to_string(seconds));
}

class AnyMachine : public ::testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Shipped, AnyMachine,
                         ::testing::Values("excavator", "mini-excavator", "loader", "dozer", "truck"));

TEST_P(AnyMachine, IsStartedHasEachLeverTriedAndIsParkedGently) {
    const std::string machine = parked(GetParam(), R"(, "start": "cold")");
    const Scenario plain = Lesson::yard(machine, step("start_up"));
    std::string steps = step("start_up");
    for (const std::string& name : plain.model->machines[0].model->levers) {
        // Down first, for which a parked tool has no room.
        if (name != "brake" && name != "decelerate") steps += "," + lever(name, -1);
        steps += "," + lever(name, 1);
    }
    Lesson lesson(Lesson::yard(machine, steps + "," + step("shut_down")));
    const bool tool = lesson.scenario.model->toolOf(0).has_value();
    double tilt = 0, landing = 0;
    lesson.run(120, [&] {
        tilt = std::max({tilt, std::abs(lesson.machine().pitch), std::abs(lesson.machine().roll)});
        if (tool && lesson.world.readings().time() > 3 && toolHeight(lesson.world, 0) < 0.04)
            landing = std::max(landing, -lesson.tool().velocity.z);
    });
    EXPECT_EQ(lesson.complaints(), "");
    EXPECT_LT(tilt, radians(3));
    EXPECT_LT(landing, 0.25);
    EXPECT_LT(lesson.world.readings().moved, 30) << "it dug in";
    EXPECT_NEAR(toolHeight(lesson.world, 0), 0, 0.04);
}

TEST(Cab, MakesRoomForAPartThatIsAtItsStop) {
    Lesson lesson(Lesson::yard(parked("excavator"),
                               lever("boom", 1, 3) + "," + lever("stick", 1, 3) + "," + lever("bucket", 1, 3)));
    lesson.muddle(9, {1, 1, 1});
    bool relieved = false;
    lesson.run(40, [&] { relieved = relieved || lesson.machine().relieving; });
    EXPECT_EQ(lesson.complaints(), "");
    EXPECT_FALSE(relieved);
}

TEST(Cab, ParksTheBucketOnTheGroundAndNotOnWhatIsUnderIt) {
    Lesson lesson(
        Lesson::yard(parked("excavator"), step("shut_down"), R"("props": [{"barrier": 3, "at": [35.5, 32.2]}],)"));
    lesson.muddle(2, {1});
    lesson.muddle(0.5, {0, 0, 0, 1});
    lesson.run(40);
    EXPECT_EQ(lesson.complaints(), "");
    EXPECT_NEAR(toolHeight(lesson.world, 0), 0, 0.04);
}

TEST(Cab, ParksBeforeAWalkRoundAndReportsADefectOnlyFromItsPlace) {
    Lesson lesson(Lesson::yard(parked("loader"), step("walk_round"),
                               R"("worksite": {"defects": [{"at": "hoses"}, {"at": "left_tyre"}]},)"));
    std::vector<std::string> reported;
    const std::vector<CheckPoint> points = checkPoints(*lesson.scenario.model->machines[0].model);
    lesson.run(150, [&] {
        const int at = lesson.world.readings().worksite.walks[0].at;
        if (lesson.controls.switches[0].report) reported.push_back(at < 0 ? "nowhere" : points[at].key);
    });
    EXPECT_EQ(lesson.complaints(), "");
    EXPECT_THAT(reported, ::testing::UnorderedElementsAre("hoses", "left_tyre"));
}

class AnyExcavator : public ::testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Shipped, AnyExcavator, ::testing::Values("excavator", "mini-excavator"));

TEST_P(AnyExcavator, TravelsFromAnOddPoseWithTheBucketLowAndTheCabFacingTheWay) {
    Lesson lesson(Lesson::yard(parked(GetParam(), R"(, "heading_deg": 130)"),
                               step("drive", R"("at": [40, 36], "via": [[37, 30]], "within": 0.3, "heading_deg": 90,
                                                "heading_within_deg": 5, "stop": true)") +
                                   "," +
                                   step("drive", R"("at": [40, 26], "within": 0.3, "reverse": true, "stop": true)")));
    lesson.muddle(2, {0.8, 0.5, -0.5, 1});
    double way = 0, inBand = 0, facing = 0, toVia = kInfinity;
    lesson.run(150, [&] {
        const MachineReading& machine = lesson.machine();
        const double height = toolHeight(lesson.world, 0), stride = std::abs(machine.speed) * kStep;
        way += stride;
        inBand += height > 0.2 && height < 0.3 ? stride : 0;
        facing += machine.speed * std::cos(machine.swing) * kStep;
        toVia = std::min(toVia, glm::distance(Vec2(machine.position), Vec2(37, 30)));
    });
    EXPECT_EQ(lesson.complaints(), "");
    EXPECT_GT(inBand, 0.9 * way);
    EXPECT_GT(facing, 0.9 * way);
    EXPECT_LT(toVia, 1.2);
}

TEST_P(AnyExcavator, PlacesTheEdgeOverConesAndTracksToWhatIsOutOfReach) {
    Lesson lesson(
        Lesson::yard(parked(GetParam()),
                     step("place", R"("at": [30, 25.3], "height": 0.1, "within": 0.05, "seconds": 1)") + "," +
                         step("place", R"("at": [42, 31], "height": 1, "within": 0.05, "rake_deg": 0, "seconds": 1)"),
                     R"("worksite": {"cones": [[32.5, 27.5], [33.2, 26.8], [33.9, 26.1]]},)"));
    lesson.muddle(1, {0, 0, -0.6});
    lesson.run(90);
    EXPECT_EQ(lesson.complaints(), "");
}

TEST_P(AnyExcavator, FetchesAPipeAndCarriesItWithoutSwingingIt) {
    Lesson lesson(Lesson::yard(parked(GetParam()), step("set_down", R"("prop": 0, "at": [42, 32], "within": 0.15)"),
                               R"("props": [{"pipe": {"length": 1.5, "diameter": 0.5}, "at": [35, 26]}],)"));
    double sway = 0;
    lesson.run(150, [&] {
        const SlingReading& sling = lesson.world.readings().slings[0];
        if (sling.tension > 0.9 * sling.mass * kGravity && sling.hooked)
            sway = std::max(sway, std::asin(glm::length(Vec2(sling.eye - sling.end)) / sling.length));
    });
    EXPECT_EQ(lesson.complaints(), "");
    EXPECT_GT(sway, 0);
    EXPECT_LT(sway, radians(10));
}

// The truck's cab lies on the short way from the soil to its body.
TEST(Loading, GoesTheLongWayRoundACab) {
    Lesson lesson(Lesson::yard(parked("excavator") + R"(, {"model": "truck", "at": [31.5, 35.8]})",
                               step("load_truck", R"("truck": 1, "mass": 900, "from": [36.3, 30])")));
    double rightmost = 0;
    lesson.run(90, [&] { rightmost = std::min(rightmost, lesson.machine().swing); });
    EXPECT_EQ(lesson.complaints(), "");
    EXPECT_LT(rightmost, -kPi);
}

TEST(Loading, ASmallExcavatorMovesToWhereItReachesBothSoilAndTruck) {
    Lesson lesson(Lesson::yard(R"({"model": "mini-excavator", "at": [28, 30]},
                                  {"model": "truck", "at": [26.35, 36], "heading_deg": 180})",
                               step("load_truck", R"("truck": 1, "mass": 100, "from": [34, 31])")));
    lesson.run(60);
    EXPECT_EQ(lesson.complaints(), "");
}

TEST(Loading, APatientDriverWaitsForASlowTrainee) {
    Lesson lesson(Lesson::yard(parked("excavator") + R"(, {"model": "truck", "at": [26.35, 36], "heading_deg": 180,
                                                          "job": {"from": [30, 36], "to": [15, 50]}})",
                               step("load_truck", R"("truck": 1, "mass": 900, "from": [36.3, 30])")));
    lesson.run(40);
    ASSERT_EQ(lesson.complaints(), "");
    lesson.muddle(1.5, {0, 0, 0, -1});
    for (const double patience : {kInfinity, 2.0}) {
        const std::unique_ptr<Operator> driver = makeTruckDriver(*lesson.scenario.model, 1, patience);
        for (int k = 0; k < (patience > 2 ? 65 : 15) * kStepsPerSecond; ++k) {
            driver->work(lesson.world, lesson.controls);
            lesson.world.step(lesson.controls);
        }
        EXPECT_EQ(truckAwaitsLoad(lesson.world, 1), patience > 2);
    }
}

TEST(Exercises, ArePassedFromAnotherStartInOtherSoil) {
    for (const char* name : {"02-excavator-controls", "04-bucket-placement"}) {
        Lesson lesson(Lesson::varied(name, {0.3, -0.3}, radians(5), 0.8));
        EXPECT_TRUE(lesson.run(300).passed) << name;
        EXPECT_EQ(lesson.complaints(), "") << name;
    }
}

TEST(Exercises, AreTakenOverAtAnyMoment) {
    for (const char* name : {"01-walk-round", "11-pipe-lift"}) {
        Lesson lesson(Lesson::varied(name, {-0.3, 0.3}, radians(-5), 1.2));
        for (int turn = 0; turn < 30 && !lesson.attempt.over(); ++turn) {
            lesson.run(11.3);
            lesson.handOver();
        }
        EXPECT_EQ(lesson.complaints(), "") << name;
    }
}

TEST(Exercises, TravelIsMarkedDownForAHighBucket) {
    Lesson lesson(Lesson::varied("03-excavator-travel", {0, 0}, 0, 1));
    lesson.run(30, [&] {
        if (lesson.attempt.coach().step() == 1)
            lesson.controls.machines[0] = {toolHeight(lesson.world, 0) < 1 ? 0.5 : 0, 0, 0, 0, 1, 1};
    });
    EXPECT_THAT(lesson.complaints(), HasSubstr("travel_height"));
}

TEST(Exercises, PlacementIsMarkedDownForSwingingBeforeLifting) {
    Lesson lesson(Lesson::varied("04-bucket-placement", {0, 0}, 0, 1));
    lesson.run(20, [&] {
        if (lesson.attempt.coach().step() == 1)
            lesson.controls.machines[0] = {toolHeight(lesson.world, 0) < 0.2 ? 0.4 : 0, 0, 0, -0.5};
    });
    EXPECT_THAT(lesson.complaints(), HasSubstr("knocked_down"));
}

}  // namespace
}  // namespace berm
