#include "physics/dem/calibration.hpp"

#include <algorithm>

#include "physics/dem/soil_spheres.hpp"
#include "physics/dem/stated_grains.hpp"

namespace berm::dem {
namespace {

// Shaped grains are grown no denser than this, and the explicit solver's step shrinks as they stiffen.
constexpr double kDensestShaped = 0.55, kStiffestShaped = 5e7;

}  // namespace

GrainRecipe recipeFor(const Soil& soil, double diameter) {
    const StatedGrains stated = soil.grains ? *soil.grains : StatedGrains{};
    GrainRecipe recipe = spheresFor(bulkValuesOf(soil)).spheres.recipe(soil.density);
    GrainMaterial& grain = recipe.material;
    grain.shape = stated.shape;
    if (grain.shape) {
        recipe.solidFraction = std::min(recipe.solidFraction, kDensestShaped);
        grain.youngsModulus = std::min(grain.youngsModulus, kStiffestShaped);
    }
    recipe.solidFraction = stated.solidFraction.value_or(recipe.solidFraction);
    grain.density = soil.density / recipe.solidFraction;
    grain.youngsModulus = stated.youngsModulus.value_or(grain.youngsModulus);
    grain.friction = stated.friction.value_or(grain.friction);
    grain.rollingResistance = stated.rollingResistance.value_or(grain.rollingResistance);
    grain.cohesion = stated.cohesion.value_or(grain.cohesion);
    grain.restitution = stated.restitution.value_or(grain.restitution);
    // JKR's pull-off force between two equal spheres, 3 pi gamma r / 2, is then the cohesion's c_p pi r^2.
    grain.surfaceEnergy = stated.surfaceEnergy.value_or(grain.cohesion * diameter / 3);
    return recipe;
}

std::string recipeWarning(const Soil& soil) {
    if (soil.grains && soil.grains->friction) return {};  // its strength is the user's own doing
    if (soil.grains && soil.grains->shape) {
        return "The soil \"" + soil.name +
               "\" has shaped grains with the friction that was calibrated for spheres, so its strength may differ "
               "from its bulk values.";
    }
    return shortfallOf(spheresFor(bulkValuesOf(soil)), soil.name);
}

}  // namespace berm::dem
