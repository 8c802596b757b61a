#include <gmock/gmock.h>

#include "app/guidance/edge_figures.hpp"
#include "app/guidance/guidance_pictures.hpp"
#include "app/guidance/offer.hpp"
#include "app/guidance/plan_map.hpp"
#include "app/guidance/section.hpp"
#include "app/scenario/json_reader.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/worksite/aids.hpp"
#include "physics/world/world.hpp"
#include "render/cab/cab_monitor.hpp"
#include "render/common/cut_fill_colours.hpp"

namespace berm {
namespace {

using testing::ElementsAre;

// The pad's floor is z = -0.5 + 0.02 (x - 10) + 0.03 (y - 10), and its sides are upright.
Scenario pad(const std::string& machine, double heading = 0) {
    return readScenario(JsonValue::parse(R"({"format": 1, "terrain": {"size": [40, 40], "soil": "dirt-1"},
        "design": [{"outline": [[10, 10], [30, 10], [30, 20], [10, 20]], "level": -0.5, "gradient": [0.02, 0.03],
                    "side_deg": 90}],
        "machines": [{"model": ")" + machine +
                                             R"(", "at": [18, 15], "heading_deg": )" + std::to_string(heading) + "}]}",
                                         "pad.json"));
}

double floorAt(const Vec2& at) {
    return -0.5 + 0.02 * (at.x - 10) + 0.03 * (at.y - 10);
}

// z = -0.01 x^2 about x = 20, with a hole from x = 24 to 26.
struct Crown : DesignSurface {
    std::optional<double> heightAt(const Vec2& at) const override {
        return at.x > 24 && at.x < 26 ? std::nullopt : std::optional(nearestHeight(at));
    }
    double nearestHeight(const Vec2& at) const override { return -0.01 * square(at.x - 20); }
};

struct GapNorthOf18 : SurveyGaps {
    bool missing(int /*i*/, int j) const override { return j > 180; }
};

Scenario surveyed(const std::string& machine) {
    Scenario scenario = pad(machine);
    auto model = std::make_shared<Model>(*scenario.model);
    auto site = std::make_shared<Site>(*model->site);
    site->gaps = std::make_shared<GapNorthOf18>();
    model->site = site;
    model->worksite.design[0].surface = std::make_shared<Crown>();
    scenario.model = model;
    return scenario;
}

TEST(EdgeFigures, ATiltedBladeIsMeasuredAtBothEndsAndTheMiddle) {
    const Scenario scenario = pad("dozer");
    Readings readings = World(scenario.model, 1).readings();
    const double tilt = radians(3), half = scenario.model->tool(0).width / 2, offset = 0.15;
    readings.tools[0].pose = Pose{{20, 15, -0.1}, glm::angleAxis(tilt, Vec3(1, 0, 0))} * toolPose(Vec3(0), 0, 1);
    const EdgeFigures edge = measureEdge(*scenario.model, readings, 0, offset);
    for (const int k : {0, 1, 2}) {
        const double left = (1 - k) * half;
        const double above = -0.1 + left * std::sin(tilt) - floorAt({20, 15 + left * std::cos(tilt)}) - offset;
        EXPECT_NEAR(edge.above[k].value(), above, 1e-9);
    }
    EXPECT_NEAR(edge.slope, std::tan(tilt), 1e-9);
    EXPECT_NEAR(edge.designSlope.value(), 0.03, 1e-9);
    const GradeReadout readout = readoutOf(edge, {});
    EXPECT_EQ(readout.word + " " + readout.figure + " " + readout.unit, "FILL 0.100 m");
    EXPECT_THAT(readout.bars, ElementsAre(-2, -3));  // 100 mm low, give or take half the width times 2.2 %
}

// An excavator's bucket faces its cab, and a loader's faces away.
TEST(EdgeFigures, LeftIsTheOperatorsOnEveryMachine) {
    for (const char* machine : {"excavator", "loader", "dozer"}) {
        const Scenario scenario = pad(machine, 180);
        const EdgeFigures edge = measureEdge(*scenario.model, World(scenario.model, 1).readings(), 0, 0);
        EXPECT_NEAR(edge.points.front().y, 15 - scenario.model->tool(0).width / 2, 0.01) << machine;
        EXPECT_NEAR(edge.ahead.x, -1, 1e-3) << machine;
        EXPECT_NEAR(edge.designSlope.value(), -0.03, 1e-4) << machine;
        // Each starts with its edge 0.3 m clear.
        EXPECT_NEAR(edge.above[1].value(), 0.3 - floorAt(edge.middle()), 0.02) << machine;
        EXPECT_EQ(readoutOf(edge, {}).bars.size(), machine == std::string("dozer") ? 2 : 1);
    }
}

TEST(EdgeFigures, ASurfaceIsFollowedAndItsHolesAndTheSurveysGapsAreNamed) {
    const Scenario scenario = surveyed("dozer");
    Readings readings = World(scenario.model, 1).readings();
    const auto at = [&](double x, double y) {
        readings.tools[0].pose = toolPose({x, y, 0}, 0, 1);
        return measureEdge(*scenario.model, readings, 0, 0);
    };
    EXPECT_NEAR(at(23, 15).above[1].value(), 0.09, 1e-9);
    EXPECT_EQ(readoutOf(at(23, 15), {}).word, "CUT");
    EXPECT_EQ(readoutOf(at(21, 15), {}).word, "ON GRADE");
    EXPECT_EQ(readoutOf(at(25, 15), {}).word, "OFF DESIGN");
    EXPECT_FALSE(at(20, 17.9).unsurveyed);
    const EdgeFigures astride = at(20, 19.5);
    EXPECT_TRUE(astride.unsurveyed && !astride.above.front() && astride.above.back() && !astride.designSlope);
}

TEST(LightBar, LightsAnArrowAtEachStep) {
    std::vector<int> lit;
    for (const double above : {-3.0, -0.06, -0.021, -0.019, 0.019, 0.03, 0.06, 0.2, 0.3})
        lit.push_back(arrowsFor(above).value());
    EXPECT_THAT(lit, ElementsAre(-4, -2, -1, 0, 0, 1, 2, 3, 4));
}

TEST(SiteUnits, PlacesAreInTheSurveysOwnUnit) {
    constexpr double kFoot = 1200.0 / 3937;
    const SiteUnits feet{{.unit = LengthUnit::usFoot, .heightUnit = LengthUnit::usFoot, .scale = Vec2(kFoot)},
                         kFoot * Vec3(6e6, 2e6, 5000)};
    EXPECT_THAT(feet.place({12, 24, -1.2}), ElementsAre("6000039.37", "2000078.74", "4996.06"));
    EXPECT_EQ(feet.height(0.1524) + feet.heightName(), "0.50ft");
    const SiteUnits far{{}, {21.5e6, 6.78e6, 30}};
    EXPECT_THAT(far.place({0.01, 0.02, 0.003}), ElementsAre("21500000.01", "6780000.02", "30.003"));
}

TEST(Section, EndsTheDesignAtItsEdgeAndStopsAtTheRim) {
    const Scenario scenario = pad("dozer");
    const auto points = cutSection(*scenario.model, LiveGround(scenario.model->site), {29, 12}, {1, 0}, -3.03, 20);
    double last = -kInfinity;
    for (const SectionPoint& point : points) {
        EXPECT_LE(point.along, 11);
        if (!point.design) continue;
        EXPECT_NEAR(*point.design, floorAt({29 + point.along, 12}), 1e-9);
        last = point.along;
    }
    EXPECT_NEAR(last, 1, 0.006);  // a span of 0.33 m, halved six times
}

TEST(PlanMap, CoversTheDesignAndHatchesTheGaps) {
    const Scenario scenario = surveyed("dozer");
    PlanMap map(scenario.model, 0.43);
    double designed = 0, whole = 0, rim = 0, southmostHatch = kInfinity;
    for (const PlanMap::Plot* plot : map.plotsRound({20, 20}, 30, LiveGround(scenario.model->site), 0)) {
        for (std::size_t k = 0; k < plot->triangles.size(); k += 3) {
            const auto node = [&](std::size_t corner) { return plot->nodes[plot->triangles[k + corner]]; };
            const double area =
                glm::length(glm::cross(Vec3(node(1).at - node(0).at, 0), Vec3(node(2).at - node(0).at, 0))) / 2;
            whole += area;
            if (node(0).design) designed += area;
        }
        for (const auto& [from, to] : plot->rim) rim += glm::distance(from, to);
        for (const auto& [from, to] : plot->hatching) southmostHatch = std::min(southmostHatch, from.y);
    }
    // Each of eight corners may lose half a cell.
    EXPECT_NEAR(designed, 20 * 10 - 2 * 10, 0.8);
    EXPECT_NEAR(rim, 2 * 18 + 4 * 10, 2);
    EXPECT_NEAR(whole, 40 * 40, 1e-6);
    EXPECT_NEAR(southmostHatch, 18, 0.43);
}

TEST(PlanMap, FollowsTheGroundAsItIsDugAndTheOffset) {
    const Scenario scenario = pad("dozer");
    World world(scenario.model, 1);
    LiveGround ground(scenario.model->site);
    PlanMap map(scenario.model, 0.4);
    const auto colours = [&](PlanMap& of, double offset) {
        std::vector<glm::vec3> all;
        for (const PlanMap::Plot* plot : of.plotsRound({22, 15}, 4, ground, offset)) {
            for (const PlanMap::Node& node : plot->nodes) all.push_back(node.colour);
        }
        return all;
    };
    const std::vector<glm::vec3> before = colours(map, 0);
    for (int step = 0; step < 120; ++step) {
        world.step({.machines = {{1, 0, step < 50 ? -1.0 : 0.0}}});  // drive, steer, lift
        const Snapshot snapshot = world.takeSnapshot();
        ground.accept(snapshot);
        map.noteChanges(snapshot);
    }
    ASSERT_GT(world.readings().moved, 50);
    for (int k = 0; k < 100; ++k) {
        const Vec2 at(19 + 0.053 * k, 14 + 0.02 * k);
        EXPECT_NEAR(ground.height(at), world.groundHeight(at), 1e-6);  // tiles hold floats
    }
    EXPECT_NE(colours(map, 0), before);
    for (const double offset : {0.0, 0.2}) {
        PlanMap fresh(scenario.model, 0.4);
        EXPECT_EQ(colours(map, offset), colours(fresh, offset));
    }
    // Level ground that is on grade, and so is evenly lit.
    const PlanMap::Node& node = map.plotsRound({14, 14}, 0, ground, -floorAt({12.8, 12.8})).at(0)->nodes.at(0);
    EXPECT_EQ(node.colour, 0.86F * render::kOnGradeColour);
}

struct WatchedGround : WideGround {
    double height(int i, int j) const override {
        ++reads;
        farthest = std::max({farthest, i, j});
        return 0;
    }
    double roughHeight(int i, int j) const override { return height(i, j); }
    double roughSpacing() const override { return 10; }

    mutable int reads = 0, farthest = 0;
};

TEST(Guidance, ReadsOnlyTheGroundRoundTheMachineAndLessOfItAfterTheFirstFrame) {
    Scenario scenario = pad("dozer");
    const Snapshot snapshot = World(scenario.model, 1).takeSnapshot();
    const auto ground = std::make_shared<WatchedGround>();
    auto model = std::make_shared<Model>(*scenario.model);
    model->site = std::make_shared<Site>(Site{.columns = 100000, .rows = 100000, .wide = ground});
    model->worksite.design[0].outline = {{10, 10}, {9000, 10}, {9000, 9000}, {10, 9000}};
    scenario.model = model;
    GuidancePictures guidance(scenario);
    guidance.accept(snapshot);
    Ui ui;
    Shot shot;
    guidance.layOut(ui, shot, {1280, 720});
    EXPECT_GT(std::exchange(ground->reads, 0), 10000);
    guidance.layOut(ui, shot, {1280, 720});
    EXPECT_LT(ground->reads, 3000);
    EXPECT_LT(ground->farthest, 500);
    EXPECT_TRUE(shot.aids->design && shot.readout);
}

TEST(Offer, FollowsTheMachineTheDesignAndTheExam) {
    const auto offered = [](const Scenario& scenario, bool exam) {
        const GuidanceChoice choice = guidanceOffered(scenario, 0, exam);
        return std::array{choice.layout != GuidanceLayout::off, choice.colours, choice.autoBlade};
    };
    EXPECT_THAT(offered(pad("dozer"), false), ElementsAre(true, true, true));
    EXPECT_THAT(offered(pad("loader"), false), ElementsAre(true, true, false));
    EXPECT_THAT(offered(pad("truck"), false), ElementsAre(false, true, false));
    EXPECT_THAT(offered(pad("dozer"), true), ElementsAre(false, false, false));
    EXPECT_THAT(offered(surveyed("dozer"), true), ElementsAre(true, false, false));
    EXPECT_THAT(offered(loadScenario("demo"), false), ElementsAre(false, false, false));
}

TEST(Monitor, ShowsTheLightBarAndGivesItsPlaceBack) {
    render::Monitor monitor(1);
    const auto lamp = [&](const std::optional<GradeReadout>& grade) {
        monitor.show({.grade = grade});
        return monitor.texture()->at(176, 240);
    };
    const auto plain = lamp(std::nullopt);
    const auto off = lamp(GradeReadout{"CUT", "0.120", "m", 3, {3}}),
               on = lamp(GradeReadout{"ON GRADE", "0.004", "m", 0, {0}});
    EXPECT_GT(on[1], 2 * off[1]);
    EXPECT_GT(on[1], 2 * on[0]);
    EXPECT_EQ(lamp(std::nullopt), plain);
}

}  // namespace
}  // namespace berm
