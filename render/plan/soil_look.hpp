// What kind of soil the eye takes a set of bulk values for.
#pragma once

#include "physics/soil/soil.hpp"

namespace berm::render {

struct SoilLook {
    SoilGrain grain = SoilGrain::loam;
    float damp = 0;     // 0 dry to 1 sodden, as it lies in the bank
    bool turf = false;  // grass covers the site, if this is its top layer

    bool stony() const { return grain == SoilGrain::gravel || grain == SoilGrain::crushed; }
    bool granular() const { return stony() || grain == SoilGrain::sand; }

    // Each from 0 to 1.
    float stoniness() const;  // how far its lumps take the colours of stone
    float shine() const;      // of a fresh face
    float lumpiness() const;  // how uneven a heap of it is
};

// By the rules in docs/contributor/scene.md, unless the soil states its look. Its name plays no part.
SoilLook lookOf(const Soil& soil);

}  // namespace berm::render
