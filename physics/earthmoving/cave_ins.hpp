// Cohesive walls that crack and fall.
#pragma once

#include <span>

#include "physics/collision/footprint.hpp"
#include "physics/earthmoving/loose_soil.hpp"
#include "physics/terrain/slopes.hpp"

namespace berm {

class CaveIns {
public:
    // After the slopes have relaxed.
    void step(Terrain&, Slopes&, LooseSoil&, std::span<const Footprint>, double) {}
    void hash(Hasher&) const {}
};

}  // namespace berm
