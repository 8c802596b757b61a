// How the particles in a bucket, or in a blade's pile, bear a prop.
#pragma once

#include "physics/world/soil_grip.hpp"

namespace berm {

// Particles push nothing. So those that touch the prop lend it their soil's strength, as rows between it and their
// tool, and it drifts with those round it. Returns whether any touch it.
bool addLoadGrip(const Gripped& prop, const Earthworks& soil, double gravity, std::span<const Body> bodies,
                 BodySolver& solver);

}  // namespace berm
