// The gamepads that are plugged in, read through SDL. It needs no window and no display.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "input/pad_controls.hpp"

namespace berm {

// All the pads as one: each control is as far as any pad has it.
struct PadState {
    std::string name;                                  // of the first pad; empty with none
    std::array<double, kPadControls.size()> travel{};  // 0..1, with no dead zone
    std::vector<PadControl> pressed;                   // buttons, since the last reading
};

struct ControllerInfo {
    std::string name;
    bool usable = false;  // whether SDL knows its layout as a gamepad's
};

// SDL has one queue of events, so keep one of these at a time. Any one thread at a time may use it.
class Gamepads {
public:
    Gamepads();
    ~Gamepads();
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;

    // Why SDL did not start, in which case there are never any pads; empty if it did.
    const std::string& failure() const { return failure_; }

    // Every game controller, joysticks and wheels included.
    std::vector<ControllerInfo> controllers() const;

    // Takes in pads that were plugged in or pulled out, and fills `state`.
    void read(PadState& state);

private:
    struct Pad;

    void open(int device);

    std::string failure_;
    std::vector<std::unique_ptr<Pad>> pads_;
};

}  // namespace berm
