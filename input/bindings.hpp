// Which key and which part of a gamepad does what. Both the controls and their key on the screen come from this.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/keys.hpp"
#include "input/pad_controls.hpp"

namespace berm {

enum class Action { view, demo, pause, panel, screenshot, restart, quit, seat, switches };

inline constexpr std::array<std::string_view, 9> kActionNames{"view",    "demo", "pause", "panel",   "screenshot",
                                                              "restart", "quit", "seat",  "switches"};

// The first three are turned up and down; the rest are on or off.
enum class Switch { direction, gear, throttle, floating, kickOuts, hook, horn, ignition, lock };

inline constexpr std::array<std::string_view, 9> kSwitchNames{"direction", "gear", "throttle", "float", "kick_outs",
                                                              "hook",      "horn", "ignition", "lock"};

constexpr bool turnsBothWays(Switch which) {
    return which <= Switch::throttle;
}

struct Binding {
    std::string label;  // what it does, such as "Boom up"
    std::vector<Key> keys;
    std::optional<PadControl> pad;

    bool bound() const { return !keys.empty() || pad; }
};

// Empty if it has no part of the pad.
inline std::string padLabel(const Binding& binding) {
    return binding.pad ? std::string(kPadControls[indexOf(*binding.pad)].label) : "";
}

struct AxisBinding {
    std::string name;     // a machine's lever, such as "boom"
    Binding plus, minus;  // toward +1 and toward -1
    std::string label;    // such as "Boom"
    Binding pedal;        // moves the lever the way that the direction switch points
};

struct SwitchBinding {
    Switch which = Switch::gear;
    std::string label;
    Binding plus, minus;  // one that is on or off has only `plus`
};

// The controls of one kind of machine.
struct Layout {
    std::string pattern;      // such as "ISO"
    std::string hint;         // a line for the screen, on keys that it does not otherwise show
    std::string stallAdvice;  // for the screen, when a lever pushes in vain
    std::vector<AxisBinding> axes;
    std::vector<SwitchBinding> switches;  // in the order of Switch
    std::vector<std::string> unbound;     // once it is fitted to a machine, the levers that nothing moves
};

struct Bindings {
    std::vector<Layout> layouts;                       // one or more
    std::vector<AxisBinding> spares;                   // nameless, for levers that no layout has
    std::array<Binding, kActionNames.size()> actions;  // in the order of Action

    double deadZone = 0.15;    // share of a stick's or trigger's travel that does nothing
    double keyRise = 0.5;      // time for a held key to move its lever from rest to the end, s
    double keyFall = 0.15;     // time for the lever to spring back from there, s
    Binding gentle;            // while one of its keys is held, keys move levers only so far:
    double gentleLever = 0.4;  // 0..1

    const Binding& of(Action action) const { return actions[static_cast<std::size_t>(action)]; }
};

}  // namespace berm
