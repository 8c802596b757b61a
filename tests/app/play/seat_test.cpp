// Several machines in one scenario, worked from the keyboard and the pad.
#include <gmock/gmock.h>

#include "app/play/cab.hpp"
#include "tests/app/play/yard.hpp"

namespace berm {
namespace {

using testing::ElementsAre;

constexpr const char* kExcavatorAndLoader =
    R"([{"model": "excavator", "at": [8, 5], "controls": [{"t": 0, "boom": 0.5}]}, {"model": "loader", "at": [6, 18]}])";

struct SeatTest : testing::Test {
    void open(SessionSettings settings) {
        model = settings.scenario.model;
        settings.afterStep = [this](const World& world, const Controls& given) {
            controls = given;
            readings = world.readings();
            hash = world.stateHash();
        };
        session = std::make_unique<Session>(settings);
    }

    void hold(std::initializer_list<const char*> names, int ticks) {
        KeyboardState keys;
        for (const char* name : names) keys.held.push_back(keyNamed(name));
        for (int tick = 0; tick < ticks; ++tick) session->tick(keys, {});
    }
    void type(const char* key) {
        session->tick({.pressed = {keyNamed(key)}}, {});
        hold({}, 1);
    }

    double lever(const char* name, std::size_t machine) const { return leverOf(*model, controls, name, machine); }
    const PlayStatus& status() const { return session->status(); }
    MachineGauges gauges() const { return status().gauges.machine.value_or(MachineGauges{}); }

    std::shared_ptr<const Model> model;
    std::unique_ptr<Session> session;
    Controls controls;
    Readings readings;
    std::uint64_t hash = 0;
};

TEST_F(SeatTest, TheKeysAndTheGaugesFollowTheSeatAndTheScriptGoesOn) {
    open(yard(kExcavatorAndLoader));
    type("Tab");
    EXPECT_EQ(status().seat, 1);
    EXPECT_EQ(status().driver, Driver::user);
    hold({"W"}, 120);
    EXPECT_EQ(lever("drive", 1), 1);
    EXPECT_EQ(lever("stick", 0), 0);
    EXPECT_EQ(lever("boom", 0), 0.5);
    ASSERT_GT(readings.machines[1].speed, 0.5);
    EXPECT_NEAR(gauges().speed, readings.machines[1].speed, 0.2);
    EXPECT_EQ(gauges().revs, readings.machines[1].revs);
    EXPECT_TRUE(gauges().onTyres);

    session->tick({}, {.pressed = {PadControl::dpadDown}});
    EXPECT_EQ(status().seat, 0);
    EXPECT_EQ(status().driver, Driver::script);
    EXPECT_NEAR(gauges().speed, 0, 0.01);
}

TEST_F(SeatTest, AMachineThatIsLeftOnTheMoveIsBrakedGentlyAndAHeldKeyDoesNotFollow) {
    SessionSettings settings = yard(kExcavatorAndLoader);
    settings.seat = 1;
    open(settings);
    hold({"W", "B"}, 120);
    ASSERT_TRUE(controls.switches[1].horn);
    session->tick({.held = {'W'}, .pressed = {keyNamed("Tab")}}, {});
    for (int tick = 0; tick < 120; ++tick) {
        const Levers before = controls.machines[1];
        hold({"W"}, 1);
        for (std::size_t k = 0; k < before.size(); ++k) ASSERT_NEAR(controls.machines[1][k], before[k], 0.04);
    }
    EXPECT_EQ(lever("drive", 1), 0);
    EXPECT_FALSE(controls.switches[1].horn);
    EXPECT_NEAR(readings.machines[1].speed, 0, 0.05);
    EXPECT_EQ(lever("stick", 0), 0);
    EXPECT_EQ(status().driver, Driver::script);
}

TEST_F(SeatTest, AMachineGoesBackToItsScriptWithItsSwitchesAsTheyWereLeft) {
    open(yard(kExcavatorAndLoader));
    type("R");
    EXPECT_EQ(status().driver, Driver::user);
    EXPECT_EQ(lever("boom", 0), 0);
    type("Tab");
    EXPECT_LT(lever("boom", 0), 0.05);
    hold({}, 30);
    EXPECT_EQ(lever("boom", 0), 0.5);
    EXPECT_EQ(controls.switches[0].gear, 2);
}

TEST_F(SeatTest, LookingInOnEachMachineChangesNothing) {
    const auto hashAfter = [&](const char* key) {
        SessionSettings settings =
            yard(R"([{"model": "excavator", "at": [8, 5]}, {"model": "excavator", "at": [8, 18]}])");
        settings.operatorKind = OperatorKind::demo;
        open(settings);
        for (int press = 0; press < 15; ++press) type(key);
        return hash;
    };
    EXPECT_EQ(hashAfter("Tab"), hashAfter("V"));
}

TEST_F(SeatTest, SwitchesReachTheMachineAndStopAtTheirEnds) {
    open(yard(R"([{"model": "loader", "at": [6, 12]}])"));
    for (int press = 0; press < 9; ++press) type("R");
    type("F");
    EXPECT_EQ(controls.switches[0].gear, 3);
    hold({"-"}, 60);
    EXPECT_NEAR(controls.switches[0].throttle, 0.5, 1e-9);
    hold({"-"}, 120);
    EXPECT_EQ(controls.switches[0].throttle, 0);
    EXPECT_LT(gauges().revs, 0.6 * gauges().ratedRevs);
    for (const char* key : {"X", "Y", "T", "1", "2"}) type(key);
    const Switches switches = controls.switches[0];
    EXPECT_THAT((std::array{switches.floating, switches.kickOuts, switches.hook, switches.ignition, switches.lock}),
                ElementsAre(true, true, false, false, true))
        << "a loader has no hook";
}

TEST_F(SeatTest, TheDemoOperatorStartsAMachineThatWasSwitchedOffAndKeepsItAfterTheUserLeaves) {
    open(yard(kExcavatorAndLoader));
    for (const char* key : {"1", "2", "R", "G", "Tab"}) type(key);
    hold({}, 40);
    EXPECT_TRUE(controls.switches[0].ignition);
    EXPECT_FALSE(controls.switches[0].lock);
    EXPECT_EQ(controls.switches[0].gear, 1);
    type("Tab");
    EXPECT_EQ(status().driver, Driver::demo);
}

TEST_F(SeatTest, ATruckObeysWhoeverSitsInItAndThenGoesBackToItsDriver) {
    const char* site = R"({"format": 1, "terrain": {"size": [70, 40], "cell": 0.25, "soil": "dry-sand"}, "machines": [
        {"model": "truck", "at": [14, 20], "job": {"from": [34, 20], "to": [55, 20]}},
        {"model": "mini-excavator", "at": [6, 4]}]})";
    SessionSettings settings{readScenario(JsonValue::parse(site, "site.json")), loadShippedBindings()};
    settings.operatorKind = OperatorKind::demo;
    open(settings);
    hold({}, 60);
    ASSERT_GT(lever("drive", 0), 0);
    hold({"S"}, 40);
    EXPECT_EQ(lever("drive", 0), -1);
    EXPECT_EQ(gauges().bedLoad, 0);
    EXPECT_FALSE(status().gauges.tool);
    type("Tab");
    hold({}, 120);
    EXPECT_GT(lever("drive", 0), 0);
}

TEST(Cab, EveryLeverOfEveryShippedMachineHasKeysAndAPartOfThePad) {
    for (const std::string name : {"excavator", "mini-excavator", "loader", "dozer", "truck"}) {
        const SessionSettings settings = yard(R"([{"model": ")" + name + R"(", "at": [12, 12]}])");
        const MachineModel& machine = *settings.scenario.model->machines[0].model;
        const Layout layout = layoutFor(machine, settings.bindings);
        EXPECT_EQ(layout.axes.size(), machine.levers.size()) << name;
        for (const AxisBinding& axis : layout.axes) {
            EXPECT_TRUE(!axis.plus.keys.empty() && (axis.plus.pad || axis.pedal.pad)) << name << " " << axis.name;
        }
    }
}

TEST(Cab, ALeverThatNothingMovesIsNamedWithItsMachine) {
    const SessionSettings settings = yard(kExcavatorAndLoader);
    Bindings bindings = settings.bindings;
    EXPECT_THAT(unboundLevers(settings.scenario.model->machines, bindings), testing::IsEmpty());
    bindings.layouts.resize(1);
    EXPECT_THAT(unboundLevers(settings.scenario.model->machines, bindings),
                ElementsAre(testing::HasSubstr("brake of machines[1]")));
}

}  // namespace
}  // namespace berm
