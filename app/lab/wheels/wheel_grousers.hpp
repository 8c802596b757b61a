// The grousered wheel of the continuum's paper: `berm lab wheel --engine sph`.
#pragma once

#include "app/lab/wheels/rotor_rig.hpp"

namespace berm::lab {

// On the level, and free to go ahead.
Rotor grouseredWheel(double duration);

inline constexpr Vec3 kPapersWheelBin{5, 0.8, 0.25};  // m

// Its slip against the slope, beside the grain engine's.
Result climbSlopes(const Request& request, Progress& progress);

// Its pull at a fixed slip and the cost of that, with the automatic active domain, with it doubled and with none.
Result compareDomains(const Request& request, Progress& progress);

}  // namespace berm::lab
