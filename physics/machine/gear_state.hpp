// What changes in a machine's tracks and tyres.
#pragma once

#include "physics/core/hash.hpp"

namespace berm {

struct GearState {
    double slip = 0;  // the largest among them: 0 rolling, 1 spinning on the spot

    void hash(Hasher& hasher) const { hasher.add(slip); }
};

}  // namespace berm
