#include "input/hands.hpp"

#include <gmock/gmock.h>

namespace berm {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr double kTick = 0.01;  // s
constexpr double kRounding = 1e-12;

Bindings smallCab() {
    Bindings bindings{.deadZone = 0.2, .keyRise = 0.5, .keyFall = 0.1, .gentleLever = 0.3};
    Layout& layout = bindings.layouts.emplace_back();
    layout.axes = {{"boom", {"", {'K'}, PadControl::rightBack}, {"", {'I'}, PadControl::rightForward}},
                   {"track", {"", {'Q'}, PadControl::leftTrigger}, {"", {'Z'}, PadControl::leftBumper}}};
    layout.axes.push_back({.name = "drive", .pedal = {.pad = PadControl::rightTrigger}});
    layout.switches = {{Switch::direction, "", {.pad = PadControl::y}, {.pad = PadControl::x}},
                       {Switch::gear, "", {"", {'R'}, PadControl::dpadRight}, {"", {'F'}, PadControl::dpadLeft}},
                       {Switch::horn, "", {"", {'B'}}}};
    bindings.actions[static_cast<std::size_t>(Action::switches)].pad = PadControl::rightClick;
    bindings.actions[static_cast<std::size_t>(Action::seat)].pad = PadControl::dpadDown;
    bindings.gentle.keys = {keyNamed("Shift")};
    bindings.actions[static_cast<std::size_t>(Action::pause)] = {"", {'P'}, PadControl::start};
    return bindings;
}

struct HandsTest : testing::Test {
    // The lever after so many ticks.
    double after(int ticks, const char* lever = "boom") {
        for (int tick = 0; tick < ticks; ++tick) {
            keyboard.read(keys);
            hands.update(keys, pad, kTick);
        }
        return hands.axis(lever);
    }
    void tap(PadControl button) {
        pad.pressed = {button};
        after(1);
        pad.pressed.clear();
    }
    double& travel(PadControl control) { return pad.travel[indexOf(control)]; }

    Keyboard keyboard;
    KeyboardState keys;
    PadState pad;
    Hands hands{smallCab()};
};

TEST_F(HandsTest, DriftIsIgnoredAndTravelBeyondItStartsFromZero) {
    travel(PadControl::rightBack) = 0.19;
    EXPECT_EQ(after(1), 0);
    EXPECT_TRUE(hands.atRest());
    travel(PadControl::rightBack) = 0.6;
    EXPECT_NEAR(after(1), 0.5, kRounding);
    EXPECT_FALSE(hands.atRest());
    travel(PadControl::rightBack) = 0;
    travel(PadControl::rightForward) = 1;
    EXPECT_EQ(after(1), -1);
}

TEST_F(HandsTest, ABumperReversesWithOrWithoutTheTrigger) {
    travel(PadControl::leftTrigger) = 1;
    EXPECT_EQ(after(1, "track"), 1);
    travel(PadControl::leftBumper) = 1;
    EXPECT_EQ(after(1, "track"), -1);
    travel(PadControl::leftTrigger) = 0;
    EXPECT_EQ(after(1, "track"), -1);
}

TEST_F(HandsTest, AKeyRampsUpSlowlyAndSpringsBack) {
    keyboard.press('K');
    EXPECT_NEAR(after(25), 0.5, kRounding);
    EXPECT_EQ(after(26), 1);
    keyboard.release('K');
    EXPECT_NEAR(after(5), 0.5, kRounding);
    EXPECT_EQ(after(6), 0);
}

TEST_F(HandsTest, AReversedKeyPassesThroughRestAndThenRamps) {
    keyboard.press('K');
    after(60);
    keyboard.release('K');
    keyboard.press('I');
    EXPECT_NEAR(after(10 + 25), -0.5, kTick / 0.5 + kRounding);  // it may spend one tick at rest
}

TEST_F(HandsTest, TheGentleKeyHoldsALeverPartWay) {
    keyboard.press('I');
    after(60);
    keyboard.press(keyNamed("Shift"));
    EXPECT_EQ(after(60), -0.3);
}

TEST_F(HandsTest, ATapBetweenReadingsNudgesTheLever) {
    keyboard.press('K');
    keyboard.release('K');
    EXPECT_NEAR(after(1), kTick / 0.5, kRounding);
    EXPECT_EQ(after(1), 0);
}

TEST_F(HandsTest, LosingTheFocusReleasesKeysButNotThePad) {
    keyboard.press('K');
    travel(PadControl::leftTrigger) = 1;
    after(60);
    keyboard.releaseAll();
    EXPECT_EQ(after(11), 0);
    EXPECT_EQ(hands.axis("track"), 1);
}

TEST_F(HandsTest, KeyboardAndPadAddUpToAFullLeverAtMost) {
    travel(PadControl::rightBack) = 0.6;
    keyboard.press('K');
    EXPECT_NEAR(after(10), 0.7, kRounding);
    EXPECT_EQ(after(60), 1);
    EXPECT_EQ(hands.axis("ripper"), 0);
}

TEST_F(HandsTest, AnActionIsAskedForOnceAPress) {
    keyboard.press('P');
    pad.pressed = {PadControl::start, PadControl::a};
    after(1);
    EXPECT_THAT(hands.requests(), ElementsAre(Action::pause, Action::pause));
    pad.pressed.clear();
    keyboard.press('P');  // as a held key repeats
    after(1);
    EXPECT_THAT(hands.requests(), IsEmpty());
}

TEST_F(HandsTest, APedalDrivesTheWayThatTheDirectionSwitchPoints) {
    travel(PadControl::rightTrigger) = 0.6;
    EXPECT_NEAR(after(1, "drive"), 0.5, kRounding);
    tap(PadControl::x);
    EXPECT_EQ(hands.axis("drive"), 0);
    tap(PadControl::x);
    tap(PadControl::x);
    EXPECT_NEAR(hands.axis("drive"), -0.5, kRounding);
    tap(PadControl::y);
    EXPECT_EQ(hands.direction(), 0) << "it stopped at reverse";
}

TEST_F(HandsTest, WhatIsHeldThroughAChangeOfMachineWaitsToBeLetGo) {
    keyboard.press('K');
    travel(PadControl::leftTrigger) = 1;
    after(60);
    hands.moveTo(hands.layout());
    EXPECT_EQ(after(60), 0);
    EXPECT_TRUE(hands.atRest());
    keyboard.release('K');
    after(1);
    keyboard.press('K');
    EXPECT_EQ(after(60), 1);
    EXPECT_EQ(hands.axis("track"), 0);
}

TEST_F(HandsTest, TheDpadReachesEverySwitchAndThenHasItsOwnUsesBack) {
    tap(PadControl::rightClick);
    tap(PadControl::dpadDown);
    EXPECT_THAT(hands.requests(), IsEmpty());
    tap(PadControl::dpadLeft);
    EXPECT_EQ(hands.moveOf(Switch::gear).presses, -1);
    tap(PadControl::dpadUp);
    tap(PadControl::dpadUp);
    travel(PadControl::dpadRight) = 1;
    after(1);
    EXPECT_EQ(hands.moveOf(Switch::horn).held, 1);
    EXPECT_EQ(hands.moveOf(Switch::gear).held, 0);

    tap(PadControl::rightClick);
    EXPECT_EQ(hands.moveOf(Switch::gear).held, 1);
    tap(PadControl::dpadDown);
    EXPECT_THAT(hands.requests(), ElementsAre(Action::seat));
}

}  // namespace
}  // namespace berm
