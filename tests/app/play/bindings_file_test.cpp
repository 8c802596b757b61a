#include "app/play/bindings_file.hpp"

#include <gmock/gmock.h>

#include <set>

#include "app/scenario/data_folder.hpp"
#include "app/scenario/text_file.hpp"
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

// The levers that are off centre after a second.
Moved moved(const KeyboardState& keyboard, const PadState& pad) {
    Hands hands(loadShippedBindings());
    hands.update(keyboard, pad, 1);
    Moved levers;
    for (const AxisBinding& axis : hands.bindings().axes) {
        if (hands.axis(axis.name) != 0) levers[axis.name] = hands.axis(axis.name);
    }
    return levers;
}

Moved movedByPad(const std::function<void(VirtualPad&)>& work) {
    VirtualPad pad;
    Gamepads pads;
    PadState state;
    pads.read(state);
    work(pad);
    pads.read(state);
    return moved({}, state);
}

Moved movedByKey(const char* key) {
    return moved({.held = {keyNamed(key)}}, {});
}

TEST(ShippedBindings, KeysAndPadFollowTheIsoPattern) {
    for (const Motion& motion : kIsoPattern) {
        const Moved expected{{motion.lever, motion.position}};
        EXPECT_EQ(movedByKey(motion.key), expected);
        EXPECT_EQ(movedByPad([&](VirtualPad& pad) { pad.push(motion.axis, motion.travel); }), expected);
    }
}

TEST(ShippedBindings, BumpersReverseTheTracksAndArrowsWorkBoth) {
    EXPECT_EQ(movedByPad([](VirtualPad& pad) { pad.hold(SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true); }),
              (Moved{{"track_left", -1}}));
    EXPECT_EQ(movedByPad([](VirtualPad& pad) { pad.hold(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, true); }),
              (Moved{{"track_right", -1}}));
    EXPECT_EQ(movedByKey("Up"), (Moved{{"track_left", 1}, {"track_right", 1}}));
    EXPECT_EQ(movedByKey("Left"), (Moved{{"track_left", -1}, {"track_right", 1}}));
}

TEST(ShippedBindings, EveryActionHasAKeyAndAButtonOfItsOwn) {
    std::set<Key> keys;
    std::set<std::optional<PadControl>> buttons{std::nullopt};
    for (const Binding& action : loadShippedBindings().actions) {
        EXPECT_TRUE(keys.insert(action.keys.at(0)).second) << action.label;
        EXPECT_TRUE(buttons.insert(action.pad).second) << action.label;
        EXPECT_EQ(moved({.held = action.keys}, {}), Moved{}) << action.label;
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
    EXPECT_THAT(errorWith("\"format\": 1", "\"format\": 2"), HasSubstr("format"));
}

}  // namespace
}  // namespace berm
