// A shaped grain's turn, as a snapshot carries it: in the bits that its kind leaves over, so that the real-time model's
// particles are no larger for it.
#pragma once

#include "physics/core/math.hpp"
#include "physics/world/snapshot.hpp"

namespace berm {

// It is kept within half a degree.
void setTurn(ParticleImage& particle, const Quat& turn);
Quat turnOf(const ParticleImage& particle);

}  // namespace berm
