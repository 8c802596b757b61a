// Turns keys and pads into named axes and actions: what the person's hands are asking for.
#pragma once

#include <vector>

#include "input/bindings.hpp"
#include "input/gamepads.hpp"
#include "input/keyboard.hpp"

namespace berm {

class Hands {
public:
    explicit Hands(Bindings bindings);

    // Takes a reading of the devices, `elapsed` seconds after the last.
    void update(const KeyboardState& keyboard, const PadState& pad, double elapsed);

    const Bindings& bindings() const { return bindings_; }

    // In -1..1, one for each of Bindings::axes.
    const std::vector<double>& axes() const { return axes_; }

    // 0 for a name that is not bound.
    double axis(std::string_view name) const;

    bool atRest() const;

    // The actions that were asked for in the last reading.
    const std::vector<Action>& requests() const { return requests_; }

private:
    double padLever(const AxisBinding& axis, const PadState& pad) const;
    double rampedKeyLever(double lever, const AxisBinding& axis, const KeyboardState& keyboard, double elapsed) const;
    void findRequests(const KeyboardState& keyboard, const PadState& pad);

    Bindings bindings_;
    std::vector<double> keyLevers_, axes_;
    std::vector<Action> requests_;
};

}  // namespace berm
