#include "physics/dem/bulk_values.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "physics/dem/line_fit.hpp"

namespace berm::dem {

// A circle of centre s and radius t touches the line if t = c cos(phi) + s sin(phi). A strength scatters in proportion
// to the stress, and is weighted so: otherwise the largest circle's scatter would pass for cohesion.
BulkValues bulkValuesOf(std::span<const TriaxialReading> readings, bool cohesive) {
    const auto remoteness = [](const TriaxialReading& one) { return std::abs(one.pressure - kReferencePressure); };
    LineFit fit;
    double nearest = std::numeric_limits<double>::infinity();
    for (const TriaxialReading& reading : readings) {
        const double radius = reading.strength / 2, centre = reading.pressure + radius;
        fit.add(centre, radius, 1 / (centre * centre));
        nearest = std::min(nearest, remoteness(reading));
    }
    BulkValues bulk{.friction = std::asin(std::clamp(cohesive ? fit.slope() : fit.slopeFromOrigin(), -0.99, 0.99))};
    if (cohesive) bulk.cohesion = fit.intercept() / std::cos(bulk.friction);

    double count = 0;
    for (const TriaxialReading& reading : readings) {
        if (remoteness(reading) > nearest) continue;
        ++count;
        bulk.dilatancy += (reading.dilatancy - bulk.dilatancy) / count;
        bulk.modulus += (reading.modulus - bulk.modulus) / count;
    }
    return bulk;
}

}  // namespace berm::dem
