// Soil as it is at one place: of one kind or mixed, and in some state of compaction.
#pragma once

#include <cmath>

#include "physics/soil/soil.hpp"

namespace berm {

// Compaction is w = density / bank density. No load takes it past this.
inline constexpr double kMostCompaction = 1.2;

// Loosened soil keeps this share of the bank's cohesion, and wins back up to the second as it is packed to w = 1.
inline constexpr double kLooseCohesionShare = 0.05, kPackedCohesionShare = 0.5;

struct Material {
    double density = 0;    // kg/m^3
    double friction = 0;   // tan phi
    double cohesion = 0;   // Pa
    double modulus = 0;    // Young's, Pa
    double dilatancy = 0;  // psi, rad

    double frictionAngle() const { return std::atan(friction); }

    void add(const Material& other, double share) {
        density += share * other.density;
        friction += share * other.friction;
        cohesion += share * other.cohesion;
        modulus += share * other.modulus;
        dilatancy += share * other.dilatancy;
    }
};

// A soil at compaction w (Servin, Berglund and Nystedt 2021, equations 27 to 29): E = Eb (1 +- sqrt|w - 1|), and phi
// and psi each gain 15 degrees times w - 1. The soil's phi is its peak, so psi is not added to it again.
Material materialOf(const Soil& soil, double compaction = 1, bool loosened = false);

// The compaction that a stress, Pa, gives a soil at the least: w = 1 + Cc ln(stress / preconsolidation), equation 26.
// Loosened soil starts from its own w at 1 kPa, on a line of the same slope, and never packs tighter than the first.
double compactionUnder(const Soil& soil, double stress, bool loosened = false);

}  // namespace berm
