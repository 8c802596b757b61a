// The hollow that a sinking box leaves.
#pragma once

#include "physics/earthmoving/berms.hpp"

namespace berm {

// Lowers the columns under the box to its underside while it sinks, and keeps the walls from sliding in.
void pressDent(Terrain& terrain, const Footprint& print, Berms& berms);

}  // namespace berm
