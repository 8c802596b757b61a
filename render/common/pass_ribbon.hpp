// A suggested pass of a blade, as it is drawn in the world. Local axes.
#pragma once

#include <string>
#include <vector>

#include "physics/core/math.hpp"

namespace berm {

struct PassRibbon {
    // Where the ends of the cutting edge are to be.
    struct Rung {
        Vec3 left{0}, right{0};

        Vec3 middle() const { return (left + right) / 2.0; }
    };

    std::vector<Rung> rungs;  // from the blade onward
    std::string advice;       // shown over the first
};

}  // namespace berm
