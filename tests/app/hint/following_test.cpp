// What comes of following the hint, and when it is planned again.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "app/files/data_folder.hpp"
#include "app/guidance/hint_view.hpp"
#include "app/operator/dozer/hands.hpp"
#include "app/scenario/json_reader.hpp"
#include "app/scenario/scenario.hpp"

namespace berm {
namespace {

using levelling::PassHint;

// An exercise with its dozer ready for work.
std::shared_ptr<const Model> siteOf(const char* scenario) {
    Model model = *loadScenario((dataFolder() / "scenarios" / scenario).string()).model;
    model.machines[0].switches = {};
    return std::make_shared<const Model>(std::move(model));
}

struct Driver {
    explicit Driver(const std::shared_ptr<const Model>& model)
        : world(model, 1), hands(DozerHands::of(*model, 0).value()), ground(model->site), keeper(model, true) {
        hands.leadValves();
    }

    HintStage look() {
        ground.accept(world.takeSnapshot());
        keeper.follow(world.readings(), 0, ground, 0);
        return keeper.stage();
    }

    // Returns whether the hint stayed as it was, all the way.
    bool drive(const PassHint& hint, bool onGrade = false) {
        const auto edgeAt = [&](double station, double offset = 0) {
            const Site& site = *world.model().site;
            const Vec2 point = hint.lane.at(station, offset);
            return onGrade
                       ? designHeight(world.model().worksite.design, site, point).value_or(startingHeight(site, point))
                       : hint.edgeAt(station, offset).z;
        };
        bool held = true;
        for (int step = 0; step < 60 * kStepsPerSecond; ++step) {
            hands.look(world);
            const double station = hint.lane.place(hands.edge()).x;
            if (station >= hint.lane.length) return held;
            held = held && !onGrade && look() == HintStage::shown && keeper.hint().lane.start == hint.lane.start;
            const double height = edgeAt(station), rise = (edgeAt(station + 0.25) - height) / 0.25;
            hands.stow();
            hands.gradeBlade(height + 0.05 * std::max(-station, 0.0),
                             rise * hint.lane.along + (edgeAt(station, 1) - height) * hint.lane.left());
            hands.follow(hint.lane, 1);
            hands.steerAtMost(0.5);
            hands.spareEndStops();
            world.step({.machines = {hands.levers()}});
        }
        return false;
    }

    // RMS over the site's own samples that are graded and within `reach` of the lane's axis, m.
    double error(const Lane& lane, double reach) const {
        const Site& site = *world.model().site;
        double sum = 0, samples = 0;
        for (int k = 0; k < site.columns * site.rows; ++k) {
            const int i = k % site.columns, j = k / site.columns;
            const Vec2 point = Vec2(i, j) * site.cell, place = lane.place(point);
            const std::optional<double> design = designHeight(world.model().worksite.design, site, point);
            const bool inside = place.x > 0 && place.x < lane.length && std::abs(place.y) < reach;
            if (!design || !levelling::isGraded(world.model(), point) || (!inside && std::isfinite(reach))) continue;
            sum += square(world.sampleHeight(i, j) - *design);
            ++samples;
        }
        return std::sqrt(sum / samples);
    }

    World world;
    DozerHands hands;
    LiveGround ground;
    HintKeeper keeper;
};

// `share` of the lane's error may be left.
void expectGainAsForetold(const char* scenario, double share) {
    constexpr double kHalfBlade = levelling::PassModel::kBladeWidth / 2;
    Driver driver(siteOf(scenario));
    ASSERT_EQ(driver.look(), HintStage::shown);
    const PassHint hint = driver.keeper.hint();
    const double before = driver.error(hint.lane, kHalfBlade), wholeBefore = driver.error(hint.lane, kInfinity);
    EXPECT_TRUE(driver.drive(hint));
    const double after = driver.error(hint.lane, kHalfBlade), wholeAfter = driver.error(hint.lane, kInfinity);
    fmt::print("Lane: {:.0f} to {:.0f} mm, expected {:.0f} to {:.0f}. Whole design: {:.0f} to {:.0f} mm.\n",
               1000 * before, 1000 * after, 1000 * hint.errorNow, 1000 * hint.errorAfter, 1000 * wholeBefore,
               1000 * wholeAfter);
    Driver plain(siteOf(scenario));
    plain.drive(hint, true);
    fmt::print("Holding the grade: lane {:.0f} mm, whole design {:.0f} mm, {:.1f} m along.\n",
               1000 * plain.error(hint.lane, kHalfBlade), 1000 * plain.error(hint.lane, kInfinity),
               hint.lane.place(plain.hands.edge()).x);
    EXPECT_NEAR(hint.errorNow, before, 0.05 * before);
    EXPECT_LT(after, share * before);
    EXPECT_NEAR(after, hint.errorAfter, 0.2 * before);
    EXPECT_LT(wholeAfter, wholeBefore);
}

TEST(FollowingTheHint, SpreadsHeapsIntoALayer) {
    expectGainAsForetold("exercises/18-spreading.json", 0.4);
}

TEST(FollowingTheHint, TrimsARoadWithACrossfall) {
    expectGainAsForetold("exercises/20-finish-grade.json", 0.5);
}

TEST(FollowingTheHint, TakesOnlyABladefulOfADeepCut) {
    expectGainAsForetold("job/pad.json", 0.9);
}

// A dozer that is put where it is wanted, on level ground with a heap.
struct KeptHint : testing::Test {
    static std::shared_ptr<const Model> yard(double datum) {
        const std::string text =
            fmt::format(R"({{"format": 1, "terrain": {{"size": [60, 30], "soil": "dirt-1", "shapes": [
            {{"outline": [[0, 0], [60, 0], [60, 30], [0, 30]], "level": {}}},
            {{"at": [22, 15], "radius": 0.7, "level": {}, "side_deg": 30}},
            {{"at": [36, 15], "radius": 0.7, "level": {}, "side_deg": 30}}]}},
            "design": [{{"outline": [[20, 10], [45, 10], [45, 20], [20, 20]], "level": {}}}],
            "machines": [{{"model": "dozer", "at": [10, 15]}}]}})",
                        datum, datum + 0.5, datum + 0.5, datum + 0.05);
        return readScenario(JsonValue::parse(text, "yard.json")).model;
    }

    // A second after the last time.
    HintStage put(const Vec2& edge, double headingDeg = 0, double speed = 0, double offset = 0) {
        readings.steps += kStepsPerSecond;
        readings.machines[0].heading = radians(headingDeg);
        readings.machines[0].speed = speed;
        readings.tools[0].pose.position = {edge, 0};
        keeper.follow(readings, 0, LiveGround(model->site), offset);
        return keeper.stage();
    }

    std::shared_ptr<const Model> model = yard(0);
    Readings readings = World(model, 1).readings();
    HintKeeper keeper{model, true};
};

TEST_F(KeptHint, StaysWhileItIsDrivenAndGoesWhenItIsLeft) {
    EXPECT_EQ(put({2, 15}), HintStage::noDesign);
    ASSERT_EQ(put({13, 15}), HintStage::shown);
    const Vec2 start = keeper.hint().lane.start;
    EXPECT_NEAR(start.x, 19.6, 0.25);
    ASSERT_EQ(put({20.5, 15.3}, 3, 0.8), HintStage::shown);
    EXPECT_EQ(keeper.hint().lane.start, start);

    ASSERT_EQ(put({20.6, 15.6}, 0, 0.8), HintStage::shown) << "off to one side";
    EXPECT_EQ(keeper.hint().lane.start, Vec2(20.6, 15.6));
    ASSERT_EQ(put({34, 15.6}, 0, 0.8), HintStage::shown) << "past its end";
    EXPECT_EQ(keeper.hint().lane.start, Vec2(34, 15.6));
    EXPECT_EQ(put({33, 15.6}, 0, -0.8), HintStage::reversing);
    EXPECT_EQ(put({33, 15.6}, 90), HintStage::turning);
    EXPECT_EQ(put({33, 15.6}, 180), HintStage::turning);
    ASSERT_EQ(put({33, 15.6}, 180), HintStage::shown);
    EXPECT_NEAR(keeper.hint().lane.along.x, -1, 1e-9);
}

TEST_F(KeptHint, FollowsTheOffsetAndTheSitesLevel) {
    ASSERT_EQ(put({13, 15}), HintStage::shown);
    const PassHint plain = keeper.hint();
    ASSERT_EQ(put({13, 15}, 0, 0, 0.1), HintStage::shown);
    EXPECT_GT(keeper.hint().edgeAt(2.4).z, plain.edgeAt(2.4).z + 0.02);

    model = yard(2);
    keeper = {model, true};
    ASSERT_EQ(put({13, 15}), HintStage::shown);
    EXPECT_NEAR(keeper.hint().edgeAt(2.4).z - 2, plain.edgeAt(2.4).z, 0.005);
}

TEST_F(KeptHint, SaysWhichWayToMoveTheBlade) {
    ASSERT_EQ(put({13, 15}), HintStage::shown);
    const auto said = [&](double station, double high, double leftHigh, LengthUnit unit = LengthUnit::metre) {
        const auto at = [&](double offset, double more) {
            return keeper.hint().edgeAt(station, offset) + Vec3(0, 0, high + more);
        };
        SiteUnits units;
        units.reference.heightUnit = unit;
        const HintView view =
            viewOf(keeper, {.points = {at(1.9, leftHigh / 2), at(0, 0), at(-1.9, -leftHigh / 2)}}, units);
        return view.advice + "; " + view.tilt;
    };
    EXPECT_EQ(said(-4, 0.3, 0), "Starts in 4.0 m; Hold");
    EXPECT_EQ(said(3, 0.015, 0.1), "Hold; Left 100 mm");
    EXPECT_EQ(said(3, 0.081, 0), "Lower 80 mm; Hold");
    EXPECT_EQ(said(3, -0.152, -0.06, LengthUnit::foot), "Raise 0.50 ft; Right 0.20 ft");
}

}  // namespace
}  // namespace berm
