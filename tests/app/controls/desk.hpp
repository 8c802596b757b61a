// A person at the controls pages, with whatever devices a test has plugged in.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <map>

#include "app/play/bindings_file.hpp"
#include "app/wizard/controls_pages.hpp"
#include "input/fitting.hpp"
#include "input/menu_navigator.hpp"
#include "tests/input/virtual_stick.hpp"

namespace berm {

using Moved = std::map<std::string, double>;

// One run of the program.
struct Desk {
    static constexpr double kFrame = 0.1;  // s

    explicit Desk(const std::filesystem::path& folder) : pages(devices, bindings, folder) { wait(1); }

    // As the menu lays out a frame: `nav` is the keyboard's, and the devices' go through the navigator.
    void frame(Nav nav = Nav::none, const KeyboardState& keys = {}) {
        devices.read(pad);
        const MenuMoves m = navigator.update(pad, kFrame);
        UiInput input{.nav = nav, .elapsed = kFrame};
        for (const auto& [moved, way] : {std::pair{m.up, Nav::up},
                                         {m.down, Nav::down},
                                         {m.left, Nav::left},
                                         {m.right, Nav::right},
                                         {m.accept, Nav::accept},
                                         {m.back, Nav::back}}) {
            if (moved) input = {.nav = way, .byPad = true, .elapsed = kFrame};
        }
        ui.begin(size, input);
        open = pages.draw(ui, pad, keys, kFrame);
        drawn = ui.end();
    }
    void type(const UiInput& input) {
        frame();
        ui.begin(size, input);
        pages.draw(ui, pad, {}, kFrame);
        ui.end();
    }
    void wait(int frames) {
        for (int k = 0; k < frames; ++k) frame();
    }

    // `down` moves the focus one row; without it, the keyboard does.
    void focus(const std::string& text, const std::function<void()>& down = {}) {
        frame();
        for (int tries = 0; ui.focusedText() != text; ++tries) {
            ASSERT_LT(tries, 70) << text;
            down ? down() : frame(Nav::down);
            frame();
        }
    }
    void choose(const std::string& text) {
        focus(text);
        frame(Nav::accept);
        wait(8);
    }

    // By way of half travel, as a hand does it.
    void stroke(VirtualStick& device, int axis, double rest, double far) {
        for (const double share : {0.05, 0.5, 1.0, 1.0, 0.5, 0.0}) {
            device.set(axis, std::lerp(rest, far, share));
            frame();
        }
        wait(4);
    }
    void tap(VirtualStick& device, int button) {
        for (const bool down : {true, false}) {
            device.hold(button, down);
            frame();
        }
    }
    void setUpSticks(VirtualStick& left, VirtualStick& right) {
        choose("Set up sticks, pedals and wheel");
        for (VirtualStick* stick : {&left, &right}) {
            stroke(*stick, 1, 0, -1);
            stroke(*stick, 0, 0, 1);
        }
    }

    // What one reading moves in the seat of the machine with that layout, to two places.
    Moved moved(std::size_t layout = 0) {
        Hands hands(bindings);
        hands.moveTo(bindings.layouts[layout]);
        devices.read(pad);
        hands.update({}, {.profile = pad.profile}, kFrame);
        hands.update({}, pad, kFrame);
        Moved off;
        for (const AxisBinding& axis : hands.layout().axes) {
            if (hands.axis(axis.name) != 0) off[axis.name] = std::round(100 * hands.axis(axis.name)) / 100;
        }
        return off;
    }

    Bindings bindings = loadShippedBindings();
    Gamepads devices;
    ControlsPages pages;
    MenuNavigator navigator;
    Ui ui;
    PixelSize size{640, 360};
    PadState pad;
    ImDrawData* drawn = nullptr;
    bool open = true;
};

inline constexpr std::size_t kExcavator = 0, kLoader = 1, kDozer = 2, kTruck = 3;

}  // namespace berm
