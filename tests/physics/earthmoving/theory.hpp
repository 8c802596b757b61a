// The closed forms that the soil model is tested against, and tools to test it with.
#pragma once

#include <algorithm>
#include <cmath>

#include "physics/collision/tool_shape.hpp"
#include "physics/soil/soil.hpp"

namespace berm::test {

inline ToolShape blade(double width, double frictionDeg = 15) {
    return {.width = width, .profile = {{0, 0}, {1, 0}}, .frictionAngle = radians(frictionDeg)};
}

// Struck, it holds 0.72 m^3: 1.2 m times a side of 0.6 m^2.
inline ToolShape bucket() {
    return {.width = 1.2,
            .profile = {{0, 0}, {0.8, 0}, {1, 0.4}, {0.8, 0.8}, {0.3, 0.8}},
            .sides = true,
            .frictionAngle = radians(20)};
}

struct Cut {
    double depth = 0.3;
    double rake = radians(55), toolFriction = radians(15);
    double surcharge = 0;      // N for each metre of width
    double width = kInfinity;  // m, between two flanks of soil
};

// The fundamental equation of earthmoving, with two triangular flanks at rest pressure: the horizontal force on each
// metre of a blade that shears a plane at `theta`.
inline double earthmovingForce(const Soil& soil, const Cut& cut, double theta) {
    const auto cot = [](double angle) { return 1 / std::tan(angle); };
    const double slide = theta + soil.frictionAngle;
    const double weight =
        soil.density * kGravity * square(cut.depth) * (cot(cut.rake) + cot(theta)) / 2 + cut.surcharge;
    const double flankStress = soil.cohesion + (1 - std::sin(soil.frictionAngle)) * std::tan(soil.frictionAngle) *
                                                   soil.density * kGravity * cut.depth / 3;
    const double flanks = square(cut.depth) * cot(theta) * flankStress / cut.width;
    const double cohesion = (soil.cohesion * cut.depth + flanks * std::sin(theta)) * (1 + cot(theta) * cot(slide));
    const double divisor = std::cos(cut.rake + cut.toolFriction) + std::sin(cut.rake + cut.toolFriction) * cot(slide);
    return divisor > 0 ? (weight + cohesion) / divisor * std::sin(cut.rake + cut.toolFriction) : kInfinity;
}

inline double weakestAngle(const Soil& soil, const Cut& cut) {
    double best = radians(2);
    for (int tenths = 20; tenths < 890; ++tenths) {
        const double theta = radians(tenths / 10.0);
        if (earthmovingForce(soil, cut, theta) < earthmovingForce(soil, cut, best)) best = theta;
    }
    return best;
}

inline double earthmovingForce(const Soil& soil, const Cut& cut) {
    return earthmovingForce(soil, cut, weakestAngle(soil, cut));
}

}  // namespace berm::test
