// The panels that lie over the scene in play. They keep to the corners, and take no input.
#pragma once

#include <map>
#include <string>

#include "app/ui/controls_key.hpp"
#include "app/ui/status.hpp"
#include "app/ui/widgets.hpp"
#include "input/bindings.hpp"

namespace berm {

struct Model;

// How much of the key to the controls is wanted.
enum class KeyPart { none, hands, whole };

struct PanelChoice {
    std::string title;  // of the scenario
    KeyPart key = KeyPart::none;
    float menuWidth = 0;           // of the pause menu, at the left, in ems of Fonts::text
    bool flying = false;           // the free camera
    Overlays overlays;             // that the legend names
    const Model* model = nullptr;  // whose soils it names; may be null
    float topTaken = 0;            // in the middle, in the ems of panels
    bool advise = true;            // say why the machine does not move

    bool besideMenu() const { return menuWidth > 0; }
};

// What the panels leave free down each side, in their ems. Both are empty while no other card should be shown.
struct PanelRoom {
    Box left, right;
};

class Panels {
public:
    Panels(Bindings bindings, std::map<Key, std::string> keyCaps);

    PanelRoom draw(const Ui& ui, const PlayStatus& status, const PanelChoice& choice) const;

    ControlsKey key(const PlayStatus& status) const { return {bindings_, keyCaps_, status}; }

    // What the user's keyboard has on an action's first key; empty if it has none.
    std::string keyFor(Action action, const PlayStatus& status) const;

private:
    Bindings bindings_;
    std::map<Key, std::string> keyCaps_;
};

}  // namespace berm
