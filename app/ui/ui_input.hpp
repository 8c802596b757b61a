// What the user does to a page, whatever the device.
#pragma once

#include <optional>
#include <string>

#include "input/keyboard.hpp"
#include "physics/core/math.hpp"

namespace berm {

enum class Nav { none, up, down, left, right, accept, back, previous, next, start };

// One layout's worth. It holds at most one press: a frame in which there were more is laid out once for each.
struct UiInput {
    Nav nav = Nav::none;
    bool byPad = false;  // a gamepad was used last, so hints name its buttons

    std::string typed;  // UTF-8, with no control characters; a paste comes whole
    Edit edit = Edit::none;

    std::optional<Vec2> mouse;  // in pixels from the top left of the screen that has the panels
    bool mouseMoved = false;
    bool mouseDown = false;          // the left button
    bool mousePressed = false;       // it went down just now
    double wheel = 0;                // notches away from the user
    std::optional<Vec2> sceneClick;  // a click that was no drag, and on no panel; in the same pixels

    double elapsed = 1.0 / 60;  // since the last layout, s
};

}  // namespace berm
