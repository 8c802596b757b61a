// The wizard, the pages and the files, as a user meets them.
#include <gmock/gmock.h>

#include "app/files/data_folder.hpp"
#include "app/files/text_file.hpp"
#include "app/wizard/profile_file.hpp"
#include "tests/app/controls/desk.hpp"
#include "tests/app/full_disk.hpp"
#include "tests/app/scratch_folder.hpp"
#include "tests/input/virtual_pad.hpp"

namespace berm {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Page = ControlsPages::Page;

struct Pages : testing::Test {
    ScratchFolder folder;
};

// Two sticks, a wheel, pedals and a gamepad. The right stick has a hat, a twist grip and a slider.
struct FullRig : Pages {
    void SetUp() override {
        for (const int axis : {0, 1}) pedals.set(axis, 1);
        desk.setUpSticks(left, right);
        desk.stroke(wheel, 0, 0, -0.5);
        desk.stroke(pedals, 0, 1, -1);
        desk.stroke(pedals, 1, 1, -1);
        for (const Uint8 ways : {SDL_HAT_UP, SDL_HAT_CENTERED}) {
            right.hat(ways);
            desk.frame();
        }
        for (int button = 2; button <= 8; ++button)
            desk.tap(left, button);  // forward, reverse, gears, horn, view, menu
        desk.stroke(right, 2, 0, -1);
        for (const int button : {4, 5}) desk.tap(right, button);
        desk.stroke(left, 0, 0, 1);  // skips the track levers
        desk.wait(6);
        right.set(3, 1);
        desk.wait(18);
        desk.stroke(right, 3, 1, -1);
        ASSERT_EQ(desk.pages.page(), Page::trial);
    }
    Moved moving(VirtualStick& device, int axis, double rest, double far, std::size_t layout) {
        device.set(axis, far);
        Moved moved = desk.moved(layout);
        device.set(axis, rest);
        return moved;
    }

    VirtualStick left, right, wheel{"Wheel", 1, 8, 0}, pedals{"Pedals", 2, 0, 0};
    VirtualPad gamepad;
    Desk desk{folder.path()};
};

TEST_F(FullRig, IsDescribedOnceAndSuitsAllFourMachines) {
    const std::array<Moved, 4> pulled{{{{"boom", 1}}, {{"lift", 1}}, {{"lift", 1}}, {{"tip", 1}}}};
    const std::array<Moved, 4> rightFoot{{{{"track_right", 1}}, {{"drive", 1}}, {{"decelerate", 1}}, {{"drive", 1}}}};
    const std::array<Moved, 4> leftFoot{{{{"track_left", 1}}, {{"brake", 1}}, {}, {{"brake", 1}}}};
    for (const std::size_t machine : {kExcavator, kLoader, kDozer, kTruck}) {
        EXPECT_EQ(moving(right, 1, 0, 1, machine), pulled[machine]);
        EXPECT_EQ(moving(pedals, 0, 1, -1, machine), rightFoot[machine]);
        EXPECT_EQ(moving(pedals, 1, 1, -1, machine), leftFoot[machine]);
        EXPECT_EQ(moving(wheel, 0, 0, 0.5, machine), (machine == kExcavator ? Moved{} : Moved{{"steer", -1}}));
    }
    EXPECT_EQ(moving(right, 2, 0, 1, kDozer), (Moved{{"angle", -1}}));
    gamepad.push(SDL_CONTROLLER_AXIS_LEFTX, -1);
    EXPECT_EQ(moving(right, 0, 0, -1, kExcavator), (Moved{{"bucket", 1}, {"swing", 1}})) << "and a gamepad as well";
    EXPECT_EQ(readControlProfile(JsonValue::parse(textOf(desk.pages.profile()), "Default.json")), desk.pages.profile());
}

TEST_F(FullRig, LooksByHatSetsTheThrottleReversesTheTracksAndRumbles) {
    Hands hands(desk.bindings);
    const auto read = [&] {
        desk.devices.read(desk.pad);
        hands.update({}, desk.pad, Desk::kFrame);
    };
    read();
    right.hat(SDL_HAT_LEFTUP);
    right.set(3, -1);
    left.hold(8, true);
    read();
    EXPECT_THAT(hands.status().look, testing::FieldsAre(-1, 1, false, 0));
    EXPECT_EQ(hands.dial(), 1);
    EXPECT_EQ(hands.status().menus, 1);

    for (const bool down : {true, false, true, false}) {
        left.hold(3, down);
        read();
    }
    pedals.set(0, -1);
    read();
    EXPECT_EQ(hands.axis("track_right"), -1);
    EXPECT_EQ(hands.dial(), std::nullopt);

    desk.devices.rumble(1, 0.5);
    EXPECT_THAT(left.rumble(), testing::FieldsAre(0xFFFF, 0x7FFF));
}

TEST_F(FullRig, EveryPageFitsItsWindowAtEitherTextSize) {
    desk.size = {1280, 720};
    for (const double textSize : {1.0, 1.3}) {
        desk.ui.setTextSize(textSize);
        for (int page = 0; page <= static_cast<int>(Page::name); ++page) {
            desk.pages.open(static_cast<Page>(page), desk.pad);
            desk.frame();
            for (const ImDrawVert& vertex : desk.drawn->CmdLists[0]->VtxBuffer) {
                ASSERT_TRUE((Box{{-1, -1}, {1281, 721}}.holds(vertex.pos))) << page;
            }
        }
    }
}

TEST_F(Pages, AGamepadAloneChoosesSaeTunesAnAxisAndLeavesAndAllIsKept) {
    VirtualPad pad;
    {
        Desk desk(folder.path());
        const auto tap = [&](SDL_GameControllerButton button) {
            pad.tap(button);
            desk.wait(2);
        };
        const auto down = [&] { tap(SDL_CONTROLLER_BUTTON_DPAD_DOWN); };
        desk.focus("Pattern", down);
        tap(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
        desk.focus("Dead zones and curves", down);
        tap(SDL_CONTROLLER_BUTTON_A);
        desk.focus("Curve", down);
        for (int step = 0; step < 10; ++step) tap(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
        desk.focus("Inverted", down);
        tap(SDL_CONTROLLER_BUTTON_A);
        tap(SDL_CONTROLLER_BUTTON_B);
        pad.tap(SDL_CONTROLLER_BUTTON_B);
        desk.frame();
        EXPECT_FALSE(desk.open);
    }
    Desk desk(folder.path());
    pad.push(SDL_CONTROLLER_AXIS_LEFTY, -1);
    pad.push(SDL_CONTROLLER_AXIS_RIGHTY, -1);
    pad.push(SDL_CONTROLLER_AXIS_LEFTX, -0.83);  // 0.8 of the way from the dead zone's edge, which cubed is 0.51
    EXPECT_EQ(desk.moved(), (Moved{{"boom", -1}, {"stick", 1}, {"swing", -0.51}}));
    pad.push(SDL_CONTROLLER_AXIS_RIGHTY, 0);
    pad.push(SDL_CONTROLLER_AXIS_LEFTX, 0);
    EXPECT_EQ(desk.moved(), (Moved{{"boom", -1}})) << "in SAE the left hand has the boom";
    EXPECT_EQ(desk.moved(kDozer), (Moved{{"drive", 1}})) << "and other machines are as they were";
}

TEST_F(Pages, AGamepadThatIsTakenThroughTheWizardStaysAGamepad) {
    VirtualPad pad;
    Desk desk(folder.path());
    desk.choose("Set up sticks, pedals and wheel");
    for (const auto& [axis, far] : {std::pair{SDL_CONTROLLER_AXIS_LEFTY, -1.0},
                                    {SDL_CONTROLLER_AXIS_LEFTX, 1.0},
                                    {SDL_CONTROLLER_AXIS_RIGHTY, -1.0},
                                    {SDL_CONTROLLER_AXIS_RIGHTX, 1.0}}) {
        for (const double travel : {far, 0.0}) {
            pad.push(axis, travel);
            desk.wait(5);
        }
    }
    for (int part = 0; part < 13; ++part) {
        ASSERT_EQ(desk.pages.page(), Page::wizard) << part;
        pad.tap(SDL_CONTROLLER_BUTTON_A);
        desk.frame();
    }
    EXPECT_EQ(desk.pages.page(), Page::trial);
    EXPECT_TRUE(desk.pages.profile().devices.empty());
}

TEST_F(Pages, WornSticksWithNoButtonsSetThemselvesUpAndDoNotCreep) {
    VirtualStick left("Bare stick", 2, 0, 0), right("Bare stick", 2, 0, 0);
    left.set(0, 0.02);
    left.set(1, 0.06);
    Desk desk(folder.path());
    desk.focus("Set up sticks, pedals and wheel", [&] { desk.stroke(left, 1, 0.06, 1); });
    left.set(0, 1);
    desk.wait(10);
    left.set(0, 0.02);
    desk.wait(8);
    ASSERT_EQ(desk.pages.page(), Page::wizard);
    desk.stroke(left, 1, 0.2, -1);  // it comes back somewhere else
    desk.stroke(left, 0, 0.02, 1);
    desk.stroke(right, 1, 0, -1);
    desk.stroke(right, 0, 0, 1);
    for (int part = 0; part < 13; ++part) desk.stroke(right, 0, 0, 1);
    ASSERT_EQ(desk.pages.page(), Page::trial);
    desk.wait(70);
    EXPECT_EQ(desk.pages.page(), Page::main);
    for (const double wandered : {0.0, 0.1, 0.28}) {
        left.set(1, wandered);
        EXPECT_EQ(desk.moved(), Moved{}) << wandered;
    }
    left.set(1, 1);
    EXPECT_EQ(desk.moved(), (Moved{{"stick", -1}}));
}

TEST_F(Pages, AKeyIsReboundOnOneMachineAndLosesItsOldUseThere) {
    Desk desk(folder.path());
    desk.choose("Change one control");
    desk.choose("Boom up");
    desk.frame(Nav::none, {.pressed = {keyNamed("W")}});
    desk.wait(1);
    Hands hands(desk.bindings);
    hands.update({.held = {keyNamed("W")}}, desk.pad, 1);
    EXPECT_EQ(hands.axis("boom"), 1);
    EXPECT_EQ(hands.axis("stick"), 0);
    EXPECT_THAT(applyProfile(desk.bindings.layouts[kDozer], desk.bindings, desk.pages.profile()).axes[0].plus.keys,
                testing::Contains(keyNamed("W")));
}

TEST_F(Pages, ProfilesAreKeptByNameAndTheLastIsRemembered) {
    {
        Desk desk(folder.path());
        desk.choose("New, rename or remove a profile");
        for (int k = 0; k < 7; ++k) desk.type({.edit = Edit::backspace});
        desk.type({.typed = "Sam"});
        desk.choose("Save a copy under this name");
        desk.choose("Pattern");
    }
    EXPECT_THAT(ProfileStore(folder.path()).names(), ElementsAre("Default", "Sam"));
    Desk desk(folder.path());
    EXPECT_EQ(desk.pages.profile().pattern, Pattern::sae);
    desk.choose("Profile");
    EXPECT_EQ(ProfileStore(folder.path()).loadLast(), ControlProfile{});
}

TEST_F(Pages, AProfileIsNamedWithTheKeysOnTheScreenAndStaysInItsFolder) {
    Desk desk(folder.path());
    desk.choose("New, rename or remove a profile");
    desk.choose("Name");
    desk.type({.edit = Edit::home});
    desk.type({.typed = "../Zoë/"});
    desk.frame(Nav::accept);
    desk.choose("Rename it");
    EXPECT_THAT(ProfileStore(folder.path()).names(), ElementsAre("-Zoë-Default"));
}

TEST_F(Pages, WhatAFullDiskRefusedIsToldHeldAndSavedOnceThereIsRoom) {
    ProfileStore(folder.path()).save({.name = "Sam"});
    ProfileStore(folder.path()).save({});
    const std::string earlier = folder.read("controls/Default.json");
    {
        Desk desk(folder.path());
        const FullDisk full(60);  // room for the name of the last one used, and not for a profile
        desk.choose("Pattern");
        desk.choose("Profile");
        ASSERT_EQ(desk.pages.profile().name, "Sam");
        EXPECT_THAT(desk.pages.takeMessage(), AllOf(HasSubstr("not saved"), HasSubstr("Default.json")));
        EXPECT_EQ(folder.read("controls/Default.json"), earlier);

        desk.choose("New, rename or remove a profile");
        desk.type({.typed = "s"});
        desk.choose("Rename it");
        EXPECT_EQ(desk.pages.profile().name, "Sam");
    }
    ProfileStore store(folder.path());
    EXPECT_THAT(store.names(), ElementsAre("Default", "Sam"));
    EXPECT_EQ(store.loadLast().name, "Sam");
    EXPECT_EQ(store.load("Default").value().pattern, Pattern::sae);
}

TEST_F(Pages, ADamagedProfileIsSetAsideAndALaterOneIsLeftAlone) {
    const std::string damaged = R"({"format": 1, "devices": [)", later = R"({"format": 2, "hands": 3})";
    folder.write("controls/Default.json", damaged);
    ProfileStore onlyLooking(folder.path(), true);
    EXPECT_FALSE(onlyLooking.save(onlyLooking.loadLast()));
    ASSERT_EQ(folder.read("controls/Default.json"), damaged);

    ProfileStore store(folder.path());
    EXPECT_TRUE(store.save(store.loadLast()));
    EXPECT_THAT(store.takeMessage(), AllOf(HasSubstr("Default.json"), HasSubstr("set aside")));
    EXPECT_EQ(folder.read("controls/Default.json.damaged-1"), damaged);

    folder.write("controls/Default.json", later);
    EXPECT_FALSE(store.save({}));
    EXPECT_TRUE(store.save(store.loadLast()));
    EXPECT_EQ(folder.read("controls/Default.json"), later);
    EXPECT_THAT(store.names(), ElementsAre("Default 2"));
}

TEST(ProfileFile, AMistakeNamesTheFileTheKeyAndWhatIsAllowed) {
    const std::string sound = R"({"format": 1, "pattern": "SAE",
        "devices": [{"name": "Stick", "guid": "01", "axes": [{"axis": 2, "rest": 0, "dead_zone": 0.1}]}],
        "rig": {"left_pedal": {"device": 1, "axis": 2, "way": "+"}},
        "rebindings": [{"function": "horn", "key": "H"}]})";
    const auto errorWith = [&](const std::string& right, const std::string& wrong) -> std::string {
        try {
            readControlProfile(JsonValue::parse(replaced(sound, right, wrong), "mine.json"));
        } catch (const InputError& error) {
            return error.what();
        }
        return "no error";
    };
    EXPECT_EQ(errorWith("SAE", "ISO"), "no error");
    EXPECT_THAT(errorWith("SAE", "DIN"), AllOf(HasSubstr("mine.json:1"), HasSubstr("pattern"), HasSubstr("ISO")));
    EXPECT_THAT(errorWith("0.1", "1"), AllOf(HasSubstr("dead_zone"), HasSubstr("0.9")));
    EXPECT_THAT(errorWith(R"("device": 1)", R"("device": 2)"), HasSubstr("left_pedal.device"));
    EXPECT_THAT(errorWith(R"(2, "way")", R"(3, "way")"), HasSubstr("listed axes"));
    EXPECT_THAT(errorWith(R"("rest": 0)", R"("low": 0.5)"), HasSubstr("between low and high"));
    EXPECT_THAT(errorWith("horn", "hron"), HasSubstr("horn"));
}

TEST(BindingsFile, AnOlderOneGainsTheNewActionsOnlyWhereTheirKeysAreFree) {
    std::string text = readTextFile(dataFolder() / "assets" / "bindings.json", 1);
    text = text.substr(0, text.rfind(',', text.find(R"("menu": )"))) + "}}";
    const Bindings bindings = readBindings(JsonValue::parse(replaced(text, R"(["V"])", R"(["F1"])"), "old.json"));
    EXPECT_THAT(bindings.of(Action::menu).keys, ElementsAre(keyNamed("F10")));
    EXPECT_THAT(bindings.of(Action::inspector).keys, testing::IsEmpty());
}

TEST(Gamepad, LooksRoundByItsDpadWhileTheRightStickIsPressed) {
    VirtualPad pad;
    Gamepads devices;
    PadState state;
    Hands hands(loadShippedBindings());
    for (const auto button : {SDL_CONTROLLER_BUTTON_RIGHTSTICK, SDL_CONTROLLER_BUTTON_DPAD_UP}) {
        pad.hold(button, true);
        devices.read(state);
        hands.update({}, state, 0.1);
    }
    EXPECT_EQ(hands.status().look.up, 1);
    EXPECT_EQ(hands.pickedSwitch(), std::nullopt);
    EXPECT_THAT(hands.requests(), testing::IsEmpty()) << "D-pad up would save a picture";
}

TEST(Joystick, ThatIsNotSetUpMovesNothingAndIsMentionedOnceItIsUsed) {
    VirtualStick stick;
    Desk desk({});
    EXPECT_EQ(desk.pad.notice, "");
    stick.set(1, 1);
    EXPECT_EQ(desk.moved(), Moved{});
    EXPECT_THAT(desk.pad.notice, HasSubstr("Flight stick is not set up"));
}

TEST(MenuNavigator, RepeatsAHeldHatButNotAPedalAndIgnoresDrift) {
    VirtualStick stick, pedals("Pedals", 3, 0, 0);
    Gamepads devices;
    MenuNavigator navigator;
    PadState state;
    bool touched = false;
    const auto downsIn = [&](int frames) {
        int downs = 0;
        touched = false;
        for (int frame = 0; frame < frames; ++frame) {
            devices.read(state);
            const MenuMoves moves = navigator.update(state, 0.0625);
            downs += moves.down ? 1 : 0;
            touched = touched || moves.touched;
        }
        return downs;
    };
    downsIn(1);
    stick.set(1, 0.1);
    EXPECT_EQ(downsIn(16), 0);
    EXPECT_FALSE(touched);
    pedals.set(1, 1);
    EXPECT_EQ(downsIn(16), 1);
    EXPECT_TRUE(touched);
    stick.hat(SDL_HAT_DOWN);
    EXPECT_EQ(downsIn(16), 6) << "at once, after 7 frames, and then every second frame";
}

}  // namespace
}  // namespace berm
