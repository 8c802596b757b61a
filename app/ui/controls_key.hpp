// The key to the controls, drawn from the same table that the controls follow.
#pragma once

#include <map>
#include <string>

#include "app/ui/canvas.hpp"
#include "app/ui/status.hpp"
#include "input/bindings.hpp"

namespace berm {

struct ControlsKey {
    const Bindings& bindings;
    const std::map<Key, std::string>& keyCaps;  // what the user's keyboard has on each key
    const PlayStatus& status;

    // A card for each hand, in the bottom corners of a screen of this size.
    void drawHands(const Canvas& screen, ImVec2 size) const;

    // The other keys and buttons, and the pad's name, in the top right corner.
    void drawActions(const Canvas& screen, ImVec2 size) const;

    // Of a binding's first key; empty if it has none.
    std::string keyCap(const Binding& binding) const;

    // Such as "P or Start", naming the pad's button only while a pad is plugged in.
    std::string howTo(Action action) const;
};

}  // namespace berm
