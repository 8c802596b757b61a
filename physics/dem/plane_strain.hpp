// A scenario's soil fails in plane wedges and long slopes, at its stated friction and cohesion. Grains are calibrated
// in triaxial compression, where the same soil is weaker, since nothing holds it along the third axis.
#pragma once

#include "physics/soil/soil.hpp"

namespace berm::dem {

// What a triaxial test gives for a soil that has these values in plane strain: 31.9 degrees for 38.
Soil inTriaxialTerms(Soil soil);

}  // namespace berm::dem
