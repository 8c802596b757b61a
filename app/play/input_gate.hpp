// Reads the keyboard and the controllers before each tick, and shares what it finds between the seat and the menus.
// Presses are queued for the menus, so that none is lost however slowly frames come.
#pragma once

#include <mutex>
#include <vector>

#include "app/ui/status.hpp"
#include "app/ui/ui_input.hpp"
#include "input/gamepads.hpp"
#include "input/keyboard.hpp"
#include "input/menu_navigator.hpp"

namespace berm {

struct NavPress {
    Nav nav = Nav::none;
    bool byPad = false;
    Typing typing;  // in place of a move
};

// What the keys do to a page, in order.
std::vector<NavPress> pressesIn(const KeyboardState& keys);

// Since it was last taken.
struct MenuReading {
    std::vector<NavPress> presses;
    bool touched = false;  // anything at all
    bool byPad = false;    // was the last thing touched
    KeyboardState keys;
    PadState pad;

    bool flying = false;  // the sticks and keys fly the free camera, and do not reach the machine
    LookInput flight;
};

class InputGate {
public:
    InputGate(Keyboard& keyboard, Gamepads& gamepads) : keyboard_(keyboard), gamepads_(gamepads) {}

    // On the physics thread: before each tick, and after it.
    void read(KeyboardState& keys, PadState& pad);
    void follow(const PlayStatus& status);

    // From any thread. While a page has it all, the seat hears nothing. During a pause or a walk-round the two share
    // it: the seat keeps its switches and actions, less the keys and buttons that work a menu.
    enum class Share {
        seat,
        escapeToPage,
        keysToPage,  // the controllers stay with the seat
        allToPage,
        allToFlight,  // the same, but the sticks and keys fly a camera
    };
    void share(Share share);
    MenuReading take();

private:
    void queue(Nav nav, bool byPad);
    void queueKeys(const KeyboardState& keys);
    void queueMoves(const MenuMoves& moves);
    void fly(KeyboardState& keys, PadState& pad, bool accept);
    void steerFlight(const KeyboardState& keys, const PadState& pad);

    Keyboard& keyboard_;
    Gamepads& gamepads_;
    MenuNavigator navigator_;
    Key repeating_ = 0;
    double heldFor_ = 0;  // s
    bool paused_ = false, inspecting_ = false, freeView_ = false, walking_ = false;

    std::mutex mutex_;  // over all below
    Share share_ = Share::seat;
    MenuReading reading_;
};

}  // namespace berm
