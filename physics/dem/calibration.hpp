// Finds the grains that behave as a soil does in bulk. docs/engineer/lab.md has the method, and what it reaches.
#pragma once

#include <string>

#include "physics/dem/recipe.hpp"
#include "physics/soil/soil.hpp"

namespace berm::dem {

// The grains for a soil's friction, cohesion, dilatancy and stiffness, with what it states of them laid over. The
// mean `diameter`, m, sets only the surface energy of shaped grains: the rest holds for any size.
GrainRecipe recipeFor(const Soil& soil, double diameter);

// One sentence for the user if those grains fall well short of the soil's values, and otherwise nothing.
std::string recipeWarning(const Soil& soil);

}  // namespace berm::dem
