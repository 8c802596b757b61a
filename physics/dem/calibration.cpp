#include "physics/dem/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "physics/dem/stated_grains.hpp"

namespace berm::dem {

// Until the lab has measured its own: Servin, Berglund and Nystedt 2021 give a friction of 0.3 for 39 degrees and 0.4
// for 44, a grain cohesion of 15 kPa for 8.7 kPa at 35 degrees, and a porosity of 0.42.
GrainRecipe recipeFor(const Soil& soil, double diameter) {
    const StatedGrains stated = soil.grains ? *soil.grains : StatedGrains{};
    const double friction = std::min(0.4 * std::pow(std::tan(soil.frictionAngle) / std::tan(radians(44)), 1.2), 1.0);
    GrainRecipe recipe{.solidFraction = stated.solidFraction.value_or(0.58)};
    GrainMaterial& grain = recipe.material;
    grain.density = soil.density / recipe.solidFraction;
    grain.youngsModulus = stated.youngsModulus.value_or(grain.youngsModulus);
    grain.friction = stated.friction.value_or(friction);
    grain.rollingResistance = stated.rollingResistance.value_or(square(friction));
    grain.cohesion = stated.cohesion.value_or(1.2 * soil.cohesion / std::max(std::tan(soil.frictionAngle), 0.1));
    grain.shape = stated.shape;
    grain.restitution = stated.restitution.value_or(grain.restitution);
    // JKR's pull-off force between two equal spheres, 3 pi gamma r / 2, is then the cohesion's c_p pi r^2.
    grain.surfaceEnergy = stated.surfaceEnergy.value_or(grain.cohesion * diameter / 3);
    return recipe;
}

std::string recipeWarning(const Soil& /*soil*/) {
    return {};
}

}  // namespace berm::dem
