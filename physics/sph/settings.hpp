// What the continuum is made of, and how it is solved. docs/contributor/continuum.md has the equations.
#pragma once

#include <vector>

#include "physics/core/backend.hpp"

namespace berm::sph {

// Shear stress is the root of the deviator's second invariant. It is at most mu(I) p + cohesion.
struct Material {
    double youngsModulus = 2e6;  // Pa
    double poisson = 0.3;
    double friction = 0.5;          // mu_s, in slow flow
    double extraFriction = 0;       // mu_2 - mu_s, which fast flow adds
    double inertialNumber = 0.279;  // I_0, at which it has added half. Glass beads' (Jop, Forterre and Pouliquen 2006)
    double grain = 1e-3;            // the real grains' diameter, m
    double cohesion = 0;            // Pa

    double shearModulus() const { return youngsModulus / (2 * (1 + poisson)); }
    double bulkModulus() const { return youngsModulus / (3 * (1 - 2 * poisson)); }
};

inline constexpr double kExtraFrictionOfBeads = 0.26;  // from the same source

enum class Smoothing { cubic, wendland };
enum class Viscosity { bilateral, unilateral };  // the second only resists approach

// What a solid's markers hold.
enum class Boundary {
    adami,   // the soil's mean stress round each, and its mean velocity mirrored
    holmes,  // for each particle that looks: its own stress, and its velocity carried on in a line through the surface
};

struct Settings {
    double spacing = 0.025;                     // d, m
    double smoothingLength = 1.2;               // h, in spacings. A particle reaches 2 h
    Smoothing smoothing = Smoothing::wendland;  // under the cubic, a lattice slowly buckles
    Viscosity viscosity = Viscosity::bilateral;
    double artificialViscosity = 0.03;  // gamma; above zero
    Boundary boundary = Boundary::holmes;
    double shifting = 8;                          // how firmly crowded particles slide apart; 0 is not at all
    int listSteps = 10;                           // for which a list of neighbours is kept
    double activeReach = 1;                       // a Bed widens its active domain by this; 1 to infinity
    std::vector<Material> materials{Material{}};  // by kind
    Backend backend = Backend::cpu;
};

}  // namespace berm::sph
