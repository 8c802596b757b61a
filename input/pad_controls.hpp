// What a thumb or finger can do to a gamepad. Each way that a stick moves is a control of its own, from 0 to 1.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace berm {

enum class PadControl {
    leftForward,
    leftBack,
    leftLeft,
    leftRight,
    rightForward,
    rightBack,
    rightLeft,
    rightRight,
    leftTrigger,
    rightTrigger,
    leftBumper,  // this and all after it are buttons
    rightBumper,
    a,
    b,
    x,
    y,
    back,
    start,
    leftClick,
    rightClick,
    dpadUp,
    dpadDown,
    dpadLeft,
    dpadRight,
};

struct PadControlName {
    std::string_view name;   // in files
    std::string_view label;  // on the screen
};

// In the order of PadControl. Buttons are named as on an Xbox pad.
inline constexpr std::array<PadControlName, 24> kPadControls{{{"left_stick_forward", "L stick up"},
                                                              {"left_stick_back", "L stick down"},
                                                              {"left_stick_left", "L stick left"},
                                                              {"left_stick_right", "L stick right"},
                                                              {"right_stick_forward", "R stick up"},
                                                              {"right_stick_back", "R stick down"},
                                                              {"right_stick_left", "R stick left"},
                                                              {"right_stick_right", "R stick right"},
                                                              {"left_trigger", "LT"},
                                                              {"right_trigger", "RT"},
                                                              {"left_bumper", "LB"},
                                                              {"right_bumper", "RB"},
                                                              {"a", "A"},
                                                              {"b", "B"},
                                                              {"x", "X"},
                                                              {"y", "Y"},
                                                              {"back", "Back"},
                                                              {"start", "Start"},
                                                              {"left_stick_click", "L click"},
                                                              {"right_stick_click", "R click"},
                                                              {"dpad_up", "D-up"},
                                                              {"dpad_down", "D-down"},
                                                              {"dpad_left", "D-left"},
                                                              {"dpad_right", "D-right"}}};

constexpr std::size_t indexOf(PadControl control) {
    return static_cast<std::size_t>(control);
}

constexpr bool isButton(PadControl control) {
    return control >= PadControl::leftBumper;
}

}  // namespace berm
