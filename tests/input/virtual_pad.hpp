#pragma once

#include "input/simulated_pad.hpp"

namespace berm {

struct VirtualPad : SimulatedPad {
    explicit VirtualPad(const char* name = "Virtual pad") : SimulatedPad(name) {}
};

}  // namespace berm
