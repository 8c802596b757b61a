// The exchange of mass at a cutting edge: resting soil comes loose down to the edge's path and the failure plane.
#pragma once

#include "physics/earthmoving/loose_soil.hpp"
#include "physics/earthmoving/tool.hpp"
#include "physics/terrain/terrain.hpp"

namespace berm {

// The gap under an edge that loose soil runs into and fills, m. Particles are too coarse to do that by themselves.
inline double bridgedGap(const ParticleSizes& sizes) {
    return 1.5 * sizes.diameter();
}

// Cuts the columns that the edge passed in the last step, or fills them up to it; holds the zone's columns; and loosens
// its wedges if they are shearing. Wedge soil that stays at rest is added to the wedge's aggregate.
void cutSoil(Tool& tool, Terrain& terrain, LooseSoil& loose);

// The cells under the part of a tool's plan from `rear` to `front`, and `side` to each side, and some more.
CellRange cellsUnder(const ToolStance& stance, const Terrain& terrain, double rear, double front, double side);

}  // namespace berm
