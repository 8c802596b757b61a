// A soil's bulk values, from what triaxial tests at several pressures give.
#pragma once

#include <span>

namespace berm::dem {

// The dilatancy and the modulus are those at this confining pressure, as in Servin, Berglund and Nystedt 2021. Pa.
inline constexpr double kReferencePressure = 15e3;

struct TriaxialReading {
    double pressure = 0;   // sigma_3, Pa
    double strength = 0;   // sigma_1 - sigma_3 at the peak, Pa
    double dilatancy = 0;  // psi there, rad
    double modulus = 0;    // the secant to half the strength, Pa
};

struct BulkValues {
    double friction = 0;   // phi, rad
    double cohesion = 0;   // c, Pa
    double dilatancy = 0;  // psi, rad
    double modulus = 0;    // E, Pa
};

// Phi and c are of the straight line that comes nearest to touching the Mohr circles. Unless the grains are `cohesive`,
// which needs two pressures or more, it goes through the origin. Psi and E are means at the nearest pressure to the
// reference.
BulkValues bulkValuesOf(std::span<const TriaxialReading> readings, bool cohesive);

}  // namespace berm::dem
