#include "app/play/bindings_file.hpp"

#include <gmock/gmock.h>

#include <set>
#include <span>

#include "app/files/data_folder.hpp"
#include "app/files/text_file.hpp"
#include "input/fitting.hpp"
#include "input/hands.hpp"
#include "tests/input/virtual_pad.hpp"

namespace berm {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// The ISO pattern, written out afresh: forward and left are negative in SDL.
struct Motion {
    const char* key;
    SDL_GameControllerAxis axis;
    double travel;
    const char* lever;
    double position;
};

constexpr std::array<Motion, 10> kIsoPattern{{{"W", SDL_CONTROLLER_AXIS_LEFTY, -1, "stick", 1},
                                              {"S", SDL_CONTROLLER_AXIS_LEFTY, 1, "stick", -1},
                                              {"A", SDL_CONTROLLER_AXIS_LEFTX, -1, "swing", 1},
                                              {"D", SDL_CONTROLLER_AXIS_LEFTX, 1, "swing", -1},
                                              {"I", SDL_CONTROLLER_AXIS_RIGHTY, -1, "boom", -1},
                                              {"K", SDL_CONTROLLER_AXIS_RIGHTY, 1, "boom", 1},
                                              {"J", SDL_CONTROLLER_AXIS_RIGHTX, -1, "bucket", 1},
                                              {"L", SDL_CONTROLLER_AXIS_RIGHTX, 1, "bucket", -1},
                                              {"Q", SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1, "track_left", 1},
                                              {"E", SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1, "track_right", 1}}};

using Moved = std::map<std::string, double>;

using Names = std::vector<std::string>;

const Names kExcavator{"boom", "stick", "bucket", "swing", "track_left", "track_right"};
const Names kLoader{"drive", "steer", "lift", "tilt", "brake"};
const Names kDozer{"drive", "steer", "lift", "tilt", "angle", "ripper", "decelerate"};
const Names kTruck{"drive", "steer", "brake", "tip"};
const std::vector<Switch> kAllSwitches{Switch::gear, Switch::throttle, Switch::floating, Switch::kickOuts,
                                       Switch::hook, Switch::horn,     Switch::ignition, Switch::lock};

// A file from before there were layouts and switches.
Bindings firstBindings() {
    return readBindings(JsonValue::read(BERM_FIRST_BINDINGS));
}

struct Cab {
    Names levers = kExcavator;
    Bindings bindings = loadShippedBindings();

    // The levers that are off centre after a second.
    Moved moved(const KeyboardState& keyboard, const PadState& pad) const {
        Hands hands(bindings);
        hands.moveTo(fitLayout(bindings, levers, kAllSwitches));
        hands.update(keyboard, pad, 1);
        Moved off;
        for (const std::string& lever : levers) {
            if (hands.axis(lever) != 0) off[lever] = hands.axis(lever);
        }
        return off;
    }

    Moved byPad(const std::function<void(VirtualPad&)>& work) const {
        VirtualPad pad;
        Gamepads pads;
        PadState state;
        pads.read(state);
        work(pad);
        pads.read(state);
        return moved({}, state);
    }

    Moved byKey(const char* key) const { return moved({.held = {keyNamed(key)}}, {}); }

    void expect(std::span<const Motion> motions) const {
        for (const Motion& motion : motions) {
            const Moved expected{{motion.lever, motion.position}};
            EXPECT_EQ(byKey(motion.key), expected);
            EXPECT_EQ(byPad([&](VirtualPad& pad) { pad.push(motion.axis, motion.travel); }), expected);
        }
    }
};

TEST(ShippedBindings, KeysAndPadFollowTheIsoPattern) {
    Cab{}.expect(kIsoPattern);
    Cab{kExcavator, firstBindings()}.expect(kIsoPattern);
}

TEST(ShippedBindings, BumpersReverseTheTracksAndArrowsWorkBoth) {
    for (const Cab& cab : {Cab{}, Cab{kExcavator, firstBindings()}}) {
        EXPECT_EQ(cab.byPad([](VirtualPad& pad) { pad.hold(SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true); }),
                  (Moved{{"track_left", -1}}));
        EXPECT_EQ(cab.byPad([](VirtualPad& pad) { pad.hold(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, true); }),
                  (Moved{{"track_right", -1}}));
        EXPECT_EQ(cab.byKey("Up"), (Moved{{"track_left", 1}, {"track_right", 1}}));
        EXPECT_EQ(cab.byKey("Left"), (Moved{{"track_left", -1}, {"track_right", 1}}));
    }
}

TEST(ShippedBindings, TheLoaderDozerAndTruckAreLaidOutAsTheRealOnes) {
    const Motion left{"A", SDL_CONTROLLER_AXIS_LEFTX, -1, "steer", 1};
    const Motion throttle{"W", SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1, "drive", 1};
    const Motion brake{"Q", SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1, "brake", 1};
    const Motion raise{"K", SDL_CONTROLLER_AXIS_RIGHTY, 1, "lift", 1};
    Cab{kLoader}.expect({{left, throttle, brake, raise, {"J", SDL_CONTROLLER_AXIS_RIGHTX, -1, "tilt", 1}}});
    Cab{kTruck}.expect({{left, throttle, brake, {"K", SDL_CONTROLLER_AXIS_RIGHTY, 1, "tip", 1}}});
    Cab{kDozer}.expect({{left,
                         raise,
                         {"S", SDL_CONTROLLER_AXIS_LEFTY, 1, "drive", -1},
                         {"Q", SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1, "ripper", -1},
                         {"E", SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1, "decelerate", 1}}});
}

TEST(ShippedBindings, NothingHasTwoUsesInOneCab) {
    const Bindings bindings = loadShippedBindings();
    Names mongrel = kDozer;
    mongrel.insert(mongrel.end(), {"brake", "tip", "winch"});
    for (const Names& levers : {kExcavator, kLoader, kDozer, kTruck, mongrel}) {
        const Layout layout = fitLayout(bindings, levers, kAllSwitches);
        EXPECT_EQ(layout.axes.size(), levers.size());
        std::vector<Binding> all(bindings.actions.begin(), bindings.actions.end());
        for (const AxisBinding& axis : layout.axes) all.insert(all.end(), {axis.plus, axis.minus, axis.pedal});
        for (const SwitchBinding& binding : layout.switches) {
            all.insert(all.end(), {binding.plus, binding.minus});
            EXPECT_TRUE(binding.which == Switch::direction || !binding.plus.keys.empty()) << binding.label;
        }
        std::set<Key> keys;
        std::set<PadControl> pads;
        for (const Binding& binding : all) {
            EXPECT_TRUE(binding.keys.empty() || keys.insert(binding.keys[0]).second) << binding.label;
            EXPECT_TRUE(!binding.pad || pads.insert(*binding.pad).second) << binding.label;
        }
    }
}

TEST(Fitting, AUsersOwnLeversBorrowKeysOrTakeSpareOnesAndTheRestAreReported) {
    const Cab own{{"drive", "steer", "lift", "tilt", "brake", "side_shift", "a", "b", "c", "d", "e"}};
    EXPECT_EQ(own.byKey("J"), (Moved{{"tilt", 1}}));
    EXPECT_EQ(own.byKey("U"), (Moved{{"side_shift", -1}}));
    const Layout layout = fitLayout(own.bindings, own.levers, {});
    EXPECT_EQ(layout.axes.at(5).label, "Side shift");
    EXPECT_EQ(layout.unbound, (Names{"d", "e"}));
    EXPECT_EQ((Cab{{"track_left", "track_right", "lift"}}.byKey("K")), (Moved{{"lift", 1}}));
}

TEST(Fitting, AnOlderFileGainsOnlyTheKeysOfBermsOwnNewActions) {
    const Bindings bindings = firstBindings();
    EXPECT_THAT(fitLayout(bindings, kExcavator, kAllSwitches).switches, testing::IsEmpty());
    EXPECT_EQ(fitLayout(bindings, kTruck, kAllSwitches).unbound, kTruck);
    const Bindings shipped = loadShippedBindings();
    for (std::size_t k = 0; k < kActionNames.size(); ++k) {
        const auto action = static_cast<Action>(k);
        const Binding expected = action == Action::seat || action == Action::switches ? Binding{} : shipped.actions[k];
        EXPECT_EQ(bindings.actions[k].keys, expected.keys);
        EXPECT_EQ(bindings.actions[k].pad, expected.pad);
    }
}

TEST(ShippedBindings, EveryActionHasAKeyAndAButtonOfItsOwn) {
    std::set<Key> keys;
    std::set<std::optional<PadControl>> buttons;
    const Bindings bindings = loadShippedBindings();
    for (const Binding& action : bindings.actions) {
        // A keyboard has a key for every switch, and so needs none to pick one.
        EXPECT_TRUE(action.pad == PadControl::rightClick || keys.insert(action.keys.at(0)).second) << action.label;
        EXPECT_TRUE(action.pad ? buttons.insert(action.pad).second : &action >= &bindings.of(Action::menu))
            << action.label;
        EXPECT_EQ(Cab{}.moved({.held = action.keys}, {}), Moved{}) << action.label;
    }
}

std::string errorWith(const std::string& right, const std::string& wrong) {
    std::string text = readTextFile(dataFolder() / "assets" / "bindings.json", 1);
    text.replace(text.find(right), right.size(), wrong);
    try {
        readBindings(JsonValue::parse(text, "mine.json"));
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

TEST(BindingsFile, AMistakeNamesTheFileTheKeyAndWhatIsAllowed) {
    EXPECT_THAT(errorWith("\"F12\"", "\"F13\""), AllOf(HasSubstr("mine.json:"), HasSubstr("keys"), HasSubstr("F12")));
    EXPECT_THAT(errorWith("left_trigger", "left_triger"), HasSubstr("left_trigger"));
    EXPECT_THAT(errorWith("\"dead_zone\": 0.15", "\"dead_zone\": 1"), AllOf(HasSubstr("dead_zone"), HasSubstr("0.9")));
    EXPECT_THAT(errorWith("\"start\"", "\"left_trigger\""), HasSubstr("a button"));
    EXPECT_THAT(errorWith("\"swing\"", "\"stick\""), HasSubstr("not bound already"));
    EXPECT_THAT(errorWith("kick_outs", "kickouts"), AllOf(HasSubstr("kickouts"), HasSubstr("kick_outs")));
    EXPECT_THAT(errorWith("\"format\": 1", "\"format\": 2"), HasSubstr("format"));
}

}  // namespace
}  // namespace berm
