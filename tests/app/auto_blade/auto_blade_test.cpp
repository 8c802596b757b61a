// The automatic blade, judged by the ground that it leaves.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "app/recording/playback.hpp"
#include "app/recording/recorder.hpp"
#include "app/recording/replay.hpp"
#include "physics/machine/blade_valves.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/world/edge_line.hpp"
#include "tests/app/auto_blade/formula_site.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr int kDrive = 0, kLift = 2, kTilt = 3;  // the shipped dozer's levers
constexpr double kLane = 5;                      // its y, m

double level(double /*x*/, double /*y*/) {
    return 0;
}

// From 10 to 90 mm of ground to take off, in waves that rock the machine both ways.
double rough(double x, double y) {
    return 0.05 + 0.025 * std::sin(1.1 * x) + 0.015 * std::sin(2.3 * x + 0.9 * y);
}

struct Strip {
    Formula design = level, over = rough;  // the ground starts at their sum
    std::string soil = "dirt-1";
    double cell = 0.1;
    double designFrom = 0;  // m
    std::function<bool(const Vec2&)> covers;
    std::function<void(MachineModel&)> rebuild;
};

struct Finish {
    double rms = 0, worst = 0;  // m
};

// A dozer at x = 5 that faces east, with its automatic blade on.
class Pass {
public:
    explicit Pass(const Strip& given = {}) : strip(given), world(modelOf(given), 1) {}

    static std::shared_ptr<Model> modelOf(const Strip& strip) {
        const Scenario scenario = scenarioOf(fmt::format(
            R"({{"format": 1, "particle_budget": 600, "terrain": {{"size": [32, 10], "cell": {}, "soil": "{}"}},
                 "machines": [{{"model": "dozer", "at": [5, {}]}}]}})",
            strip.cell, strip.soil, kLane));
        auto model = onGround(scenario, [&](double x, double y) { return strip.design(x, y) + strip.over(x, y); });
        model->worksite.design = {{.outline = boxOutline({strip.designFrom, 0}, {32, 10}),
                                   .surface = std::make_shared<FormulaSurface>(strip.design, strip.covers)}};
        auto machine = std::make_shared<MachineModel>(*model->machines[0].model);
        if (strip.rebuild) strip.rebuild(*machine);
        model->machines[0].model = machine;
        return model;
    }

    void wait(double seconds, const std::function<void()>& watch = {}) {
        for (int k = 0; k < seconds * kStepsPerSecond; ++k) {
            world.step({{levers}, {switches}});
            if (watch) watch();
        }
    }

    void driveTo(double x, double drive = 1, const std::function<void()>& watch = {}) {
        levers[kDrive] = drive;
        const double limit = world.readings().time() + 20 / std::abs(drive);
        while (drive * (x - edge().x) > 0 && world.readings().time() < limit) wait(kStep, watch);
        levers[kDrive] = 0;
    }

    // Of the ground between the windrows, against the design.
    Finish finish(double from, double to) const {
        Finish result;
        const int count = static_cast<int>((to - from) / 0.1);
        for (int k = 0; k < count; ++k) {
            for (const double side : {-1.4, -0.7, 0.0, 0.7, 1.4}) {
                const Vec2 point(from + 0.1 * k, machine().position.y + side);
                const double error = world.groundHeight(point) - strip.design(point.x, point.y) - switches.gradeOffset;
                result.rms += square(error) / (5 * count);
                result.worst = std::max(result.worst, std::abs(error));
            }
        }
        result.rms = std::sqrt(result.rms);
        return result;
    }

    Finish grade(const std::string& name, double drive = 1) {
        wait(2);
        driveTo(26, drive);
        const Finish result = finish(10, 24);
        fmt::print("{:<28} RMS {:5.1f} mm, worst {:5.1f} mm, {:4.1f} s\n", name, 1000 * result.rms, 1000 * result.worst,
                   world.readings().time());
        return result;
    }

    const MachineReading& machine() const { return world.readings().machines[0]; }
    const ToolReading& blade() const { return world.readings().tools[0]; }
    Vec3 edge(double left = 0) const { return blade().pose.toParent({0, left, 0}); }

    Strip strip;
    World world;
    Levers levers{};
    Switches switches{.autoBlade = true};
};

TEST(AutoBlade, ItFinishesEachShapeFarBetterThanALeverHeldStill) {
    const std::vector<std::pair<std::string, Formula>> shapes{
        {"plane, rising 5 %", [](double x, double) { return 0.05 * x; }},
        {"cross-fall, turning to 6 %", [](double x, double y) { return 0.002 * x * (y - kLane); }},
        {"crest, radius 60 m", [](double x, double) { return -square(x - 17) / 120; }},
        {"crowned road, 3 %", [](double, double y) { return -0.03 * std::abs(y - kLane - 1.5); }}};
    for (const auto& [name, design] : shapes) {
        const Finish automatic = Pass({.design = design}).grade(name);
        EXPECT_LT(automatic.rms, 0.01) << name;
        EXPECT_LT(automatic.worst, 0.04) << name;

        // It is set on grade as well as the controller can set it, and then left alone.
        Pass still({.design = design, .cell = 0.2});
        still.wait(2);
        still.driveTo(9.5);
        still.switches.autoBlade = false;
        still.driveTo(16);
        const Finish held = still.finish(10, std::min(15.0, still.edge().x - 1));
        fmt::print("{:<28} RMS {:5.1f} mm, worst {:5.1f} mm\n", "  held still", 1000 * held.rms, 1000 * held.worst);
        EXPECT_GT(held.rms, 4 * automatic.rms) << name;
    }
}

TEST(AutoBlade, ItWorksInOtherSoilsAndCellsAndAtOtherSpeeds) {
    EXPECT_LT(Pass({.soil = "dry-sand"}).grade("sand").rms, 0.02);
    EXPECT_LT(Pass({.soil = "clay"}).grade("clay").rms, 0.012);
    EXPECT_LT(Pass({.cell = 0.25}).grade("cells of 0.25 m").rms, 0.012);
    EXPECT_LT(Pass().grade("half speed", 0.5).rms, 0.01);
    Pass fast;
    fast.switches.gear = 2;
    EXPECT_LT(fast.grade("second gear").rms, 0.015);
}

TEST(AutoBlade, ItSuitsItselfToAnotherMachinesValves) {
    const auto slower = [](MachineModel& model) {
        for (Actuator& actuator : model.actuators) {
            actuator.speed = {actuator.speed.forward / 2, actuator.speed.back / 2};
            actuator.ramp = 0.4;
            actuator.sense = -actuator.sense;
        }
    };
    EXPECT_LT(Pass({.rebuild = slower}).grade("slow valves, half speed", 0.5).rms, 0.015);
    Pass stiff({.rebuild = [](MachineModel& model) { model.levers[kTilt] = "spare"; }});
    EXPECT_LT(stiff.grade("no tilt").rms, 0.02);
    EXPECT_TRUE(stiff.machine().onAuto);
}

TEST(AutoBlade, ItGradesAlikeAtSurveyCoordinates) {
    const ScratchFolder folder;
    const auto finishAt = [&](const Vec3& corner) {
        std::string grid =
            fmt::format("ncols 121\nnrows 51\nxllcenter {}\nyllcenter {}\ncellsize 0.2\n", corner.x, corner.y);
        for (int k = 0; k < 121 * 51; ++k)
            grid += fmt::format("{:.4f}{}", corner.z + rough(0.2 * (k % 121), 0), k % 121 == 120 ? '\n' : ' ');
        const auto at = [&](double x, double y) { return fmt::format("[{}, {}]", corner.x + x, corner.y + y); };
        const Scenario scenario = scenarioOf(fmt::format(
            R"({{"format": 1, "particle_budget": 400, "terrain": {{"file": "{}", "cell": 0.2, "soil": "clay"}},
                 "design": [{{"name": "pad", "outline": [{}, {}, {}, {}], "level": {}, "gradient": [0, 0.005]}}],
                 "machines": [{{"model": "dozer", "at": {}}}]}})",
            folder.write("ground.asc", grid).generic_string(), at(1, 1), at(23, 1), at(23, 9), at(1, 9),
            corner.z - 0.02, at(5, kLane)));
        World world(scenario.model, 1);
        while (world.readings().time() < 12) world.step({{Levers{1}}, {Switches{.autoBlade = true}}});
        const Vec3 shift = corner - scenario.model->origin;
        double sum = 0;
        for (int k = 0; k < 50; ++k)
            sum += std::abs(world.groundHeight(Vec2(shift) + Vec2(11 + 0.1 * k, kLane)) - shift.z) / 50;
        return sum;
    };
    const double far = finishAt({21'500'000, 6'780'000, 1500});
    EXPECT_LT(far, 0.005);
    EXPECT_NEAR(far, finishAt(Vec3(0)), 0.001);
}

TEST(AutoBlade, ItHoldsBothEndsAtTheOffset) {
    Pass pass({.design = [](double, double y) { return 0.04 * (y - kLane); },
               .over = [](double, double y) { return -0.04 * (y - kLane); }});
    for (const double offset : {0.6, 0.15}) {
        pass.switches.gradeOffset = offset;
        pass.wait(3);
        for (const double left : {-1.94, 1.94}) EXPECT_NEAR(pass.edge(left).z, offset + 0.04 * left, 0.002);
    }
}

TEST(AutoBlade, ItDoesNothingWhenItMayNot) {
    const auto sameAsOff = [](const Strip& strip, Switches switches) {
        Pass on(strip), off(strip);
        switches.gradeOffset = 0.8;
        on.switches = off.switches = switches;
        on.switches.autoBlade = true;
        bool claimed = false;
        on.wait(1, [&] { claimed = claimed || on.machine().onAuto; });
        off.wait(1);
        return !claimed && on.edge(1) == off.edge(1);
    };
    EXPECT_FALSE(sameAsOff({}, {}));
    EXPECT_TRUE(sameAsOff({}, {.ignition = false}));
    EXPECT_TRUE(sameAsOff({}, {.lock = true}));
    EXPECT_TRUE(sameAsOff({}, {.floating = true}));
    EXPECT_TRUE(sameAsOff({.designFrom = 12}, {}));
    EXPECT_TRUE(sameAsOff({.covers = [](const Vec2& point) { return glm::distance(point, Vec2(8, kLane)) > 1; }}, {}));
}

TEST(AutoBlade, ThePistonIsNoFasterThanUnderAHandOnTheLever) {
    Pass automatic, hand;
    automatic.switches.gradeOffset = 3;  // out of reach
    hand.switches.autoBlade = false;
    hand.levers[kLift] = 1;
    for (int k = 0; k < 4 * kStepsPerSecond; ++k) {
        automatic.wait(kStep);
        hand.wait(kStep);
        ASSERT_LT(automatic.edge().z, hand.edge().z + 0.003) << "step " << k;
    }
    EXPECT_GT(automatic.edge().z, hand.edge().z - 0.05);
    EXPECT_TRUE(hand.machine().relieving);
    EXPECT_FALSE(automatic.machine().relieving) << "it stops short of the end of the stroke";
}

TEST(AutoBlade, TheOperatorsLeverOverridesItAndItResumes) {
    Pass pass({.over = level});
    pass.switches.gradeOffset = 0.2;
    pass.wait(2);
    pass.levers[kLift] = 0.6;
    pass.wait(kStep);
    EXPECT_FALSE(pass.machine().onAuto);
    pass.wait(1);
    EXPECT_GT(pass.edge().z, 0.35);
    pass.levers[kLift] = 0;
    pass.levers[kTilt] = 1;
    pass.wait(0.5);
    EXPECT_GT(pass.edge(1.9).z - pass.edge(-1.9).z, 0.1);
    pass.levers[kTilt] = 0;
    pass.wait(3);
    EXPECT_TRUE(pass.machine().onAuto);
    for (const double left : {-1.9, 1.9}) EXPECT_NEAR(pass.edge(left).z, 0.2, 0.002);
}

TEST(AutoBlade, ItLiftsClearInReverseAndComesDownAgain) {
    Pass pass;
    pass.wait(1);
    pass.driveTo(18);
    const Finish before = pass.finish(10, 16);
    double least = kInfinity;
    pass.driveTo(10, -1, [&] {
        if (pass.edge().x < 17) least = std::min(least, pass.edge().z);
    });
    EXPECT_GT(least, 0.12);
    EXPECT_LT(pass.finish(10, 16).rms, before.rms + 0.003);
    pass.driveTo(13);
    EXPECT_NEAR(pass.edge().z, 0, 0.01);
}

TEST(AutoBlade, ItEntersADeepCutOnASlantAndNeverStalls) {
    for (const char* soil : {"dirt-1", "clay", "dry-sand"}) {
        Pass pass({.design = [](double, double) { return -0.7; },
                   .over = [](double, double) { return 0.7; },
                   .soil = soil,
                   .cell = 0.2,
                   .designFrom = 10});
        double steepest = 0, spinning = 0, push = 0, load = 0;
        pass.driveTo(26, 1, [&] {
            steepest = std::max(steepest, -pass.edge().z / std::max(pass.edge().x - 10, 0.5));
            spinning += pass.machine().slip > 0.4 && pass.edge().x > 10 ? kStep : 0;
            push = std::max(push, -pass.blade().force.x);
            load = std::max(load, pass.blade().load);
        });
        fmt::print("{:<10} {:.1f} s, steepest {:.2f}, spun {:.1f} s, push {:.0f} kN, load {:.1f} t\n", soil,
                   pass.world.readings().time(), steepest, spinning, push / 1000, load / 1000);
        EXPECT_LT(pass.world.readings().time(), 28) << soil;
        EXPECT_LT(steepest, 0.14) << soil;
        EXPECT_LT(spinning, 1) << soil;
        EXPECT_GT(load, 3000) << soil;
    }
}

TEST(AutoBlade, ItEasesUpInGroundThatIsTooHardForItsTracks) {
    auto model = Pass::modelOf(
        {.design = [](double, double) { return -0.4; }, .over = [](double, double) { return 0.4; }, .cell = 0.2});
    model->soil.cohesion = 80e3;
    World world(model, 1);
    Controls controls{{Levers{1}}, {Switches{.autoBlade = true}}};
    while (world.readings().time() < 18) world.step(controls);
    fmt::print("hard: {:.1f} m, {:.0f} kg\n", world.readings().machines[0].position.x - 5, world.readings().moved);
    EXPECT_GT(world.readings().machines[0].position.x, 5 + 10);
    EXPECT_GT(world.readings().moved, 2000);
}

TEST(EdgeLine, ItBridgesAValleyLiesOnACrownAndOverhangsARim) {
    const auto line = [](const UnderEdge& heights) { return lineOver(heights).value_or(EdgeLine{-99, -99}); };
    const auto is = [](double height, double rise) {
        return testing::FieldsAre(testing::DoubleNear(height, 1e-12), testing::DoubleNear(rise, 1e-12));
    };
    EXPECT_THAT(line({2, 1, 0, 1, 2, 3, 4, 5, 6}), is(4, 2));
    EXPECT_THAT(line({0, 1, 2, 3, 4, 5, 6, 5, 4}), is(4, 4));
    EXPECT_THAT(line({0, 1, 2, 3, 4, 3, 2, 1, 0}), is(4, 0));
    EXPECT_THAT(line({0, 1, 2, 3, 4, -kInfinity, -kInfinity, -kInfinity, -kInfinity}), is(4, 4));
    EXPECT_FALSE(lineOver({0, 0, 0, 0, -kInfinity, 0, 0, 0, 0}));
}

std::string scripted(const std::string& model, const std::string& controls) {
    return fmt::format(
        R"({{"format": 1, "particle_budget": 400, "terrain": {{"size": [24, 16], "cell": 0.2, "soil": "dirt-1"}},
        "design": [{{"name": "pad", "outline": [[2, 2], [22, 2], [22, 14], [2, 14]], "level": -0.1}}],
        "machines": [{{"model": "{}", "at": [8, 8], "controls": [{}]}}]}})",
        model, controls);
}

TEST(AutoBlade, AScriptThatAsksForItOnAnotherMachineIsRefused) {
    const auto complaint = [](const std::string& model, const std::string& controls) -> std::string {
        try {
            scenarioOf(scripted(model, controls));
        } catch (const std::exception& error) {
            return error.what();
        }
        return "";
    };
    for (const char* model : {"excavator", "loader", "truck"}) {
        EXPECT_THAT(complaint(model, R"({"t": 0, "auto_blade": 1})"),
                    AllOf(HasSubstr("auto_blade"), HasSubstr("has none")));
    }
    EXPECT_THAT(complaint("dozer", R"({"t": 0, "grade_offset": 50})"),
                AllOf(HasSubstr("grade_offset"), HasSubstr("10 m")));
    EXPECT_EQ(complaint("excavator", R"({"t": 0, "grade_offset": -0.2})"), "") << "its guidance uses that";
}

TEST(AutoBlade, AScriptedPassIsRecordedAndReplaysToTheSameHash) {
    const ScratchFolder folder;
    const Scenario scenario = scenarioOf(scripted(
        "dozer",
        R"({"t": 1, "auto_blade": true, "grade_offset": 0.0437, "drive": 1}, {"t": 6.5, "auto_blade": 0, "grade_offset": 0})"));
    World world(scenario.model, 1);
    Recorder recorder({.file = folder.path() / "pass.bermrec"}, scenario, world, nullptr);
    Controls controls{{Levers{}}, {Switches{}}};
    while (world.readings().steps < 7 * kStepsPerSecond) {
        for (const LeverMove& move : scenario.scripts[0]) {
            if (move.time > world.readings().time()) continue;
            if (move.setSwitch != nullptr) move.setSwitch(controls.switches[0], move.position);
            if (move.setSwitch == nullptr) controls.machines[0][move.lever] = move.position;
        }
        world.step(controls);
        recorder.step(world, controls, nullptr);
    }
    recorder.finish(world, std::nullopt);
    EXPECT_NEAR(world.groundHeight({14, 8}), -0.1 + 0.0437, 0.01);

    const auto recording = Recording::open(folder.path() / "pass.bermrec");
    World again(recording->scenario.model, 1);
    for (Replay replay(recording); again.readings().steps < recording->steps;) again.step(replay.prepare(again));
    EXPECT_EQ(again.stateHash(), world.stateHash());

    Playback playback(recording);
    for (const int step : {30, 300, 410}) {
        const MachineReading seen = playback.snapshotAt(step).readings.machines[0];
        EXPECT_EQ(seen.onAuto, step == 300);
        EXPECT_EQ(seen.switches.autoBlade, step == 300);
        EXPECT_NEAR(seen.switches.gradeOffset, step == 300 ? 0.0437 : 0, 1e-9);
    }
}

}  // namespace
}  // namespace berm::test
