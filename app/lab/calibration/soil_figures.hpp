// A soil's bulk values and its grains, as figures of a result.
#pragma once

#include <vector>

#include "app/lab/result.hpp"
#include "physics/dem/bulk_values.hpp"
#include "physics/dem/recipe.hpp"

namespace berm::lab {

std::vector<Figure> bulkFigures(const dem::BulkValues& reached, const dem::BulkValues& soil);
std::vector<Figure> grainFigures(const dem::GrainRecipe& recipe);  // of spheres

}  // namespace berm::lab
