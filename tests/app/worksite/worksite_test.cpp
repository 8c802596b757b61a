#include <gmock/gmock.h>

#include <set>

#include "app/operator/choice.hpp"
#include "physics/worksite/bulk.hpp"
#include "physics/worksite/check_points.hpp"
#include "tests/app/scenario/refusal.hpp"
#include "tests/app/worksite/yard.hpp"

namespace berm {
namespace {

using Yard = yard::Run;
using yard::scenarioOf;

const std::string kTrench =
    R"(, "shapes": [{"name": "low", "from": [12, 26], "to": [20, 26], "width": 1.6, "level": -0.7},
    {"name": "deep", "from": [16, 13], "to": [26, 13], "width": 2, "level": -1.5}])";

// From the knees, the waist and the head.
double roomRound(const PersonReading& person, const Bulk& bulk, const MachineReading& reading) {
    double least = kInfinity;
    for (const double z : {0.4, 1.0, 1.6})
        least = std::min(least, bulk.distance(reading, person.position + Vec3(0, 0, z)));
    return least;
}

TEST(Worksite, APersonKeepsTheirTimetableAndTheGroundsSurface) {
    Yard run(scenarioOf(R"(, "worksite": {"people": [
        {"route": [[18, 9], [18, 13], [24, 13]], "speed": 2, "start": 1, "pause": 0.5, "repeats": true}]})",
                        "excavator", "", kTrench));
    run.wait(2);
    EXPECT_NEAR(run.site().people[0].position.y, 11, 0.04);
    EXPECT_NEAR(run.site().people[0].heading, kPi / 2, 1e-6);
    run.wait(2.5);  // 1 s to the corner, the pause, and 1 s along the trench's floor
    EXPECT_NEAR(run.site().people[0].position.x, 20, 0.07);
    EXPECT_NEAR(run.site().people[0].position.z, -1.5, 0.01);
    EXPECT_TRUE(run.until(7, [&] { return run.site().people[0].position.y < 9.01; }));
    EXPECT_NEAR(run.site().people[0].walked, 10 + std::hypot(6, 4), 0.05);
}

TEST(Worksite, APersonGoesRoundAStandingMachineAndStopsShortOfAPointUnderIt) {
    Yard run(scenarioOf(R"(, "worksite": {"people": [{"route": [[21, 14], [21, 26]], "speed": 2},
        {"route": [[12, 20], [19, 20], [12, 20]], "speed": 2}]})"));
    const Bulk bulk(run.machine);
    double least = kInfinity;
    run.until(11, [&] {
        for (const PersonReading& person : run.site().people)
            least = std::min(least, roomRound(person, bulk, run.reading()));
        return false;
    });
    EXPECT_GT(least, Person::kRadius);
    EXPECT_LT(least, 1);
    EXPECT_EQ(Vec2(run.site().people[0].position), Vec2(21, 26));
    EXPECT_LT(run.site().people[0].walked, 17);  // by the tail, and not round the bucket
    EXPECT_EQ(Vec2(run.site().people[1].position), Vec2(12, 20));
    EXPECT_GT(run.site().people[1].walked, 8);
}

TEST(Worksite, TracksAndToolsKnockDownWhatTheyMeetAndNothingThatTheyMiss) {
    // The tracks' outer edges are 1.49 m from the middle, and the bucket's 0.6 m.
    Yard run(scenarioOf(R"(, "worksite": {"cones": [[23.2, 21.2], [23.2, 21.8]],
        "stakes": [{"at": [27.3, 20]}, {"at": [27.3, 19.2]}]})"));
    run.wait(0.2);
    EXPECT_FALSE(run.site().cones[0].knocked || run.site().stakes[0].knocked);
    run.lever("track_left") = run.lever("track_right") = 1;
    run.wait(4.5);
    for (const auto* things : {&run.site().cones, &run.site().stakes}) {
        EXPECT_EQ(things->at(0).by, 0);
        EXPECT_LT((things->at(0).pose.rotation * Vec3(0, 0, 1)).z, 0.5);
        EXPECT_FALSE(things->at(1).knocked);
    }
}

class EachMachine : public testing::TestWithParam<const char*> {};

TEST_P(EachMachine, IsWalkedRoundAndNotThrough) {
    Yard run(scenarioOf("", GetParam()));
    const std::vector<CheckPoint> points = checkPoints(run.machine);
    EXPECT_THAT(points.size(), testing::AllOf(testing::Ge(8), testing::Le(12)));
    const Bulk bulk(run.machine);
    const auto walk = [&]() -> const WalkReading& { return run.site().walks.at(0); };
    std::set<std::string> keys;
    double least = kInfinity;
    run.switches().inspect = true;
    for (int k = 0; k < std::ssize(points); ++k) {
        run.switches().station = k;
        ASSERT_TRUE(run.until(12, [&] {
            if (k > 0) least = std::min(least, roomRound(walk().walker, bulk, run.reading()));
            return walk().checked == (2U << static_cast<unsigned>(k)) - 1;
        })) << points[k].key;
        const Vec3 spot = spotOf(points[k], run.machine, run.reading());
        EXPECT_LT(glm::distance(Vec2(spot), Vec2(walk().walker.position)), 3.5) << points[k].key;
        EXPECT_LT(bulk.distance(run.reading(), spot), 1) << points[k].key;  // a cylinder is no part of the bulk
        EXPECT_TRUE(keys.insert(points[k].key).second);
    }
    EXPECT_GT(least, Person::kRadius);
    EXPECT_LT(walk().walker.walked, 45);  // once round
    run.switches().inspect = false;
    EXPECT_TRUE(run.until(8, [&] { return !walk().onFoot; }));
}

INSTANTIATE_TEST_SUITE_P(Worksite, EachMachine,
                         testing::Values("excavator", "mini-excavator", "loader", "dozer", "truck"));

TEST(Worksite, NobodyClimbsDownFromAMovingMachineAndNoLeverActsOnFoot) {
    Yard run(scenarioOf(""));
    run.lever("swing") = 0.6;
    run.wait(1);
    run.switches().inspect = true;
    run.wait(1);
    EXPECT_FALSE(run.site().walks[0].onFoot);
    run.lever("swing") = 0;
    ASSERT_TRUE(run.until(5, [&] { return run.site().walks[0].at == 0; }));
    const double swing = run.reading().swing;
    run.lever("swing") = 1;
    for (const unsigned reported : {1U, 0U}) {
        run.switches().report = true;
        run.wait(0.3);
        EXPECT_EQ(run.site().walks[0].reported, reported);
        run.switches().report = false;
        run.wait(0.1);
    }
    EXPECT_NEAR(run.reading().swing, swing, 1e-3);
    run.switches().inspect = false;
    run.wait(2.5);
    EXPECT_GT(run.reading().swing, swing + 0.1);
}

TEST(Worksite, AScriptWalksRoundOnlyIfItNamesAStation) {
    const auto after = [](const std::string& more) {
        const Scenario scenario =
            scenarioOf("", "excavator", R"(, "controls": [{"t": 0)" + more + R"(}, {"t": 1, "boom": 1}])");
        Yard run(scenario);
        const std::unique_ptr<Operator> script = makeOperator(OperatorKind::script, scenario);
        run.until(4, [&] {
            script->work(run.world, run.controls);
            return false;
        });
        return std::pair(run.world.stateHash(), run.site().walks[0].at);
    };
    EXPECT_EQ(after(R"(, "inspect": 1)"), after(""));
    EXPECT_EQ(after(R"(, "inspect": 1, "station": "glass")").second, 1);
}

TEST(Worksite, TheHashCoversItAndACheckpointGoesOnTheSame) {
    const auto yardWith = [](const std::string& cone) {
        return scenarioOf(R"(, "worksite": {"people": [{"route": [[21, 16], [21, 26]]}], "cones": [)" + cone + "]}");
    };
    Yard run(yardWith("[5, 5]"));
    EXPECT_NE(run.world.stateHash(), Yard(yardWith("[5, 6]")).world.stateHash());
    run.controls.hazards = {{Hazard::Kind::person}, {Hazard::Kind::hose}};
    run.switches().inspect = true;
    run.wait(1);
    World copy(*run.world.checkpoint(), 2);
    run.until(2, [&] {
        copy.step(run.controls);
        return false;
    });
    EXPECT_EQ(copy.stateHash(), run.world.stateHash());
}

TEST(Hazards, AVisitorGivesWarningLingersInTheTailSwingAndLeaves) {
    Yard run(scenarioOf(""));
    const Bulk bulk(run.machine);
    run.controls.hazards = {{Hazard::Kind::person}};
    double warning = 0, inside = 0, least = kInfinity;
    EXPECT_TRUE(run.until(45, [&] {
        const PersonReading& person = run.site().people.at(0);
        const double range = glm::distance(Vec2(person.position), Vec2(20, 20));
        if (range > 10 && inside == 0) warning += kStep;  // the machine reaches 9.8 m
        if (range < 2.8) inside += kStep;
        least = std::min(least, roomRound(person, bulk, run.reading()));
        return !person.present;
    }));
    EXPECT_GT(warning, 4);
    EXPECT_THAT(inside, testing::AllOf(testing::Gt(6), testing::Lt(10)));
    EXPECT_GT(least, Person::kRadius);
}

TEST(Hazards, ABurstHoseLetsTheBoomDownAgainstItsLeverAndSparesTheRest) {
    Yard run(scenarioOf(""));
    const auto height = [&] { return run.world.readings().tools[0].pose.position.z; };
    run.lever("boom") = 1;
    run.wait(1.8);
    run.controls.hazards = {{Hazard::Kind::hose}, {Hazard::Kind::hose}, {Hazard::Kind::hose, 7}};
    run.wait(1.5);
    const double high = height();
    ASSERT_GT(high, 1.5);
    run.wait(1);
    EXPECT_THAT(high - height(), testing::AllOf(testing::Gt(0.2), testing::Lt(1.5)));  // it sinks, and does not drop
    run.lever("swing") = 0.5;
    run.wait(1);
    run.lever("swing") = 0;
    EXPECT_TRUE(run.until(12, [&] { return height() < 0.1; }));
    EXPECT_GT(run.reading().swing, 0.1);
    ASSERT_EQ(run.site().hoses.size(), 1);
    EXPECT_LT(Bulk(run.machine).distance(run.reading(), run.site().hoses[0].place), 1);
}

TEST(Hazards, TheHighestWallFallsAndNoSoilIsLost) {
    Yard run(scenarioOf("", "excavator", "", kTrench));
    run.wait(3);
    const double before = run.world.readings().moved;
    run.controls.hazards = {{Hazard::Kind::wall}};
    run.wait(5);
    ASSERT_EQ(run.site().wallFalls.size(), 1);
    const Vec3 crest = run.site().wallFalls[0];
    EXPECT_NEAR(std::abs(crest.y - 13), 1, 0.3);
    EXPECT_LT(run.world.groundHeight(Vec2(crest)), crest.z - 0.2);
    EXPECT_GT(run.world.groundHeight({crest.x, (crest.y + 13) / 2}), -1.3);
    EXPECT_GT(run.world.readings().moved - before, 2000);
    EXPECT_NEAR(run.world.massError(), 0, 1e-6);

    Yard level(scenarioOf(""));
    level.controls.hazards = {{Hazard::Kind::wall}};
    level.wait(0.1);
    EXPECT_TRUE(level.site().wallFalls.empty());
}

TEST(WorksiteFile, DepthsAndHeightsAreFromTheStartingGround) {
    const Scenario scenario = scenarioOf(R"(, "worksite": {"defects": [{"at": "teeth"}],
        "services": [{"kind": "gas", "path": [[20, 13, 0.5], [20, 5, 0.5]]}], "lines": [{"from": [20, 13], "to": [20, -9]}]})",
                                         "excavator", "", kTrench);
    const Worksite& site = scenario.model->worksite;
    EXPECT_NEAR(site.services.at(0).path[0].z, -2, 1e-9);
    EXPECT_NEAR(site.services.at(0).path[1].z, -0.5, 1e-9);
    EXPECT_NEAR(site.lines.at(0).from.z, 6.5, 1e-9);
    EXPECT_EQ(checkPoints(*scenario.model->machines[0].model).at(site.defects.at(0).station).name, "Teeth");
}

TEST(WorksiteFile, MistakesAreNamed) {
    const std::pair<const char*, const char*> mistakes[] = {
        {R"("cone": [])", R"(did you mean "cones")"},
        {R"("cones": [[50, 1]])", "worksite.cones[0] must be on the terrain"},
        {R"("people": [{"route": []}])", "worksite.people[0].route"},
        {R"("people": [{"route": [[1, 1]], "speed": 0}])", "speed must be a number from 0.1 to 5"},
        {R"("paint": [{"line": [[1, 1], [2, 2]], "colour": "pnk"}])", R"(did you mean "pink")"},
        {R"("services": [{"kind": "gas", "path": [[1, 1, -1], [2, 2, 1]]}])", "depth from 0 to 30 m"},
        {R"("services": [{"kind": "gas", "path": [[1, 1, 1], [1, 1, 1]]}])", "from the point before it"},
        {R"("lines": [{"from": [1, 1], "to": [1, 1]}])", "worksite.lines[0].to must be at least 1 m"},
        {R"("defects": [{"at": "left_tyre"}])", "left_track"},
        {R"("defects": [{"at": "pins"}, {"at": "pins"}])", "no defect yet"},
        {R"("defects": [{"machine": 1, "at": "pins"}])", "worksite.defects[0].machine"}};
    for (const auto& [piece, message] : mistakes) {
        const std::string top = std::string(R"(, "worksite": {)") + piece + "}";
        EXPECT_THAT(refusal([&] { scenarioOf(top); }), testing::HasSubstr(message));
    }
}

}  // namespace
}  // namespace berm
