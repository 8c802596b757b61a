// What follows from a soil's bulk values.
#pragma once

#include "physics/soil/soil.hpp"

namespace berm {

// Loosened soil keeps this share of the bank's cohesion.
inline constexpr double kLooseCohesionShare = 0.05;

// The contact values that give a bed of spheres a soil's friction angle.
struct GrainFriction {
    double sliding = 0;
    double rolling = 0;
};

// Interpolated between the soils that Servin, Berglund and Nystedt (2021) calibrated.
GrainFriction grainFriction(const Soil& soil);

// The height, m, to which a bank stands at `slope` (rad), by Culmann. Infinite at or below the friction angle.
double criticalHeight(const Soil& soil, double slope, double gravity);

// The pressure, Pa, under which a strip `width` wide sinks: q = c Nc + rho g B Ngamma / 2.
double bearingCapacity(const Soil& soil, double cohesion, double width, double gravity);

// The mean pressure, Pa, on a smooth upright face that pushes `depth` of soil, by Rankine.
double passivePressure(const Soil& soil, double cohesion, double depth, double gravity);

}  // namespace berm
