#include "app/lab/calibration/soil_figures.hpp"

namespace berm::lab {

std::vector<Figure> bulkFigures(const dem::BulkValues& reached, const dem::BulkValues& soil) {
    const char* source = "the soil's";
    return {{"friction_deg", "Friction angle φ", degrees(reached.friction), "°", degrees(soil.friction), source},
            {"cohesion_kpa", "Cohesion c", reached.cohesion / 1e3, "kPa", soil.cohesion / 1e3, source},
            {"dilatancy_deg", "Dilatancy ψ", degrees(reached.dilatancy), "°", degrees(soil.dilatancy), source},
            {"youngs_modulus_mpa", "Secant modulus E", reached.modulus / 1e6, "MPa", soil.modulus / 1e6, source}};
}

std::vector<Figure> grainFigures(const dem::GrainRecipe& recipe) {
    const dem::GrainMaterial& grain = recipe.material;
    return {{"grain_friction", "Grain friction", grain.friction},
            {"grain_rolling_resistance", "Grain rolling resistance", grain.rollingResistance},
            {"grain_cohesion_kpa", "Grain cohesion", grain.cohesion / 1e3, "kPa"},
            {"grain_youngs_modulus_mpa", "Grain Young's modulus", grain.youngsModulus / 1e6, "MPa"},
            {"solid_fraction", "Solid fraction, as packed", recipe.solidFraction}};
}

}  // namespace berm::lab
