// The ground under the bodies that stand on it.
#pragma once

#include <span>

#include "physics/collision/footprint.hpp"
#include "physics/terrain/terrain.hpp"

namespace berm {

class Bearing {
public:
    // After the solve, and before the slopes relax.
    void step(Terrain&, std::span<const Footprint>, double) {}
    void hash(Hasher&) const {}
};

}  // namespace berm
