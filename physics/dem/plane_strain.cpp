#include "physics/dem/plane_strain.hpp"

#include <algorithm>
#include <cmath>

namespace berm::dem {

// Lade and Duncan's criterion: at failure, I1^3 / I3 is the same on every path. In plane strain the middle stress is
// taken as the geometric mean of the other two, which makes that (1 + 2 / cos phi)^3. In triaxial compression it is
// (K + 2)^3 / K, with K = (1 + sin phi) / (1 - sin phi). Cohesion keeps the envelope's apex, c / tan phi.
Soil inTriaxialTerms(Soil soil) {
    constexpr double kLeastAngle = 1e-3;  // below which the ratio of the two no longer changes, rad
    const double plane = std::max(soil.frictionAngle, kLeastAngle), invariant = std::pow(1 + 2 / std::cos(plane), 3);
    double low = 0, high = plane;
    for (int k = 0; k < 40; ++k) {
        const double middle = (low + high) / 2, ratio = (1 + std::sin(middle)) / (1 - std::sin(middle));
        (std::pow(ratio + 2, 3) / ratio < invariant ? low : high) = middle;
    }
    soil.cohesion *= std::tan(low) / std::tan(plane);
    soil.frictionAngle *= low / plane;
    soil.dilatancy = std::min(soil.dilatancy, soil.frictionAngle);
    return soil;
}

}  // namespace berm::dem
