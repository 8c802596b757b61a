// A soil's bulk values at the bank state, and what follows from them.
#pragma once

#include <string>

namespace berm {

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

    double looseDensity() const { return density / (1 + swell); }
};

}  // namespace berm
