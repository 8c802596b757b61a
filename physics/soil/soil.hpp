// A soil's bulk values at the bank state.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "physics/core/math.hpp"

namespace berm {

struct StatedGrains;

enum class SoilGrain { sand, gravel, crushed, clay, loam };

// For the eye alone. What is left out follows from the soil's values.
struct StatedLook {
    std::optional<SoilGrain> grain;
    std::optional<double> damp;  // 0 dry to 1 sodden
    std::optional<bool> turf;    // grass grows where it is the top layer

    bool operator==(const StatedLook&) const = default;
};

struct Soil {
    std::string name;
    double density = 0;              // rho, kg/m^3
    double frictionAngle = 0;        // phi, rad: the peak angle, dilatancy included
    double cohesion = 0;             // c, Pa
    double dilatancy = 0;            // psi, rad
    double youngsModulus = 0;        // E, Pa
    double swell = 0;                // loosened soil takes 1 + swell times the room
    double compressionIndex = 0;     // C_c
    double preconsolidation = 98e3;  // Pa
    std::optional<Vec3> colour;      // sRGB, 0 to 1, when freshly dug
    StatedLook look;
    std::shared_ptr<const StatedGrains> grains;  // for the grain-scale engine; null if they follow from the above

    double looseDensity() const { return density / (1 + swell); }
    bool operator==(const Soil&) const = default;
};

// Its own colour. Failing that, a soil with no cohesion looks like sand and one with some like loam.
inline Vec3 colourOf(const Soil& soil) {
    return soil.colour.value_or(
        glm::mix(Vec3(0.506, 0.417, 0.303), Vec3(0.403, 0.317, 0.24), glm::min(soil.cohesion / 2000, 1.0)));
}

// A bed of soil that follows the starting surface.
struct SoilLayer {
    Soil soil;
    double thickness = 0;  // m
};

}  // namespace berm
