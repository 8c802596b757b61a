// What changes in a machine's tracks and tyres.
#pragma once

#include <cstdint>
#include <vector>

#include "physics/core/hash.hpp"
#include "physics/core/math.hpp"

namespace berm {

// One contact of a tyre or a track. Its vectors have x the way that it rolls, and y to the left.
struct Tread {
    double load = 0;        // in the last step, N
    Vec2 force{0};          // of the ground on it in the last step, N
    Vec2 lead{1, 0};        // the direction of the first of its two rows of grip
    double slip = 0;        // 0 rolling, 1 spinning on the spot
    std::int64_t row = -1;  // that first row, in this step's solver
};

struct GearState {
    double slip = 0;            // the largest among them: 0 rolling, 1 spinning on the spot
    std::vector<Tread> treads;  // the tracks', then one for each tyre

    void hash(Hasher& hasher) const {
        hasher.add(slip);
        hasher.add(treads);
    }
};

}  // namespace berm
