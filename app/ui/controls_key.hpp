// The key to the controls, drawn from the same table that the controls follow.
#pragma once

#include <map>
#include <string>

#include "app/ui/canvas.hpp"
#include "app/ui/status.hpp"
#include "input/bindings.hpp"

namespace berm {

inline constexpr float kKeyCardWidth = 15.5F;

struct ControlsKey {
    const Bindings& bindings;
    const std::map<Key, std::string>& keyCaps;  // what the user's keyboard has on each key
    const PlayStatus& status;

    // A card for each hand, in the bottom corners of a screen of this size.
    void drawHands(const Canvas& screen, ImVec2 size) const;

    // The top of the card at that side, kLeft or kRight, above the bottom of the screen.
    float handHeight(float side) const;

    // The switches, the other keys and buttons, and the pad's name, in the top right corner. What matters least is left
    // out if it would reach below `floor`. Returns the card's bottom.
    float drawActions(const Canvas& screen, ImVec2 size, float floor) const;

    // As the profile has it.
    const Binding& of(Action action) const;

    // Of a binding's first key; empty if it has none.
    std::string keyCap(const Binding& binding) const;

    // Such as "P or Start", naming the pad's button only while a pad is plugged in.
    std::string howTo(const Binding& binding) const;
    std::string howTo(Action action) const { return howTo(of(action)); }
};

}  // namespace berm
