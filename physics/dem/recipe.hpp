// The grains that make a soil.
#pragma once

#include "physics/dem/grain.hpp"

namespace berm::dem {

struct GrainRecipe {
    GrainMaterial material;      // its density is for the packer's bulk; a bed scales it to weigh what the bank does
    double solidFraction = 0.6;  // for pack(), at the bank state
};

}  // namespace berm::dem
