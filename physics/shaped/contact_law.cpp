#include "physics/shaped/contact_law.hpp"

#include <algorithm>

#include "physics/shaped/shaped_solver.hpp"

namespace berm::dem {
namespace shaped {
namespace {

// Below this the damping, and no longer the stiffness, would set the step.
constexpr double kLeastRestitution = 0.05;

// -ln(restitution) of a linear spring and dashpot that let go when their force would pull.
double lossAt(double ratio) {
    const double spare = 1 - ratio * ratio;
    if (std::abs(spare) < 1e-9) return 2;
    return 2 * ratio * (spare > 0 ? std::acos(ratio) : std::acosh(ratio)) / std::sqrt(std::abs(spare));
}

}  // namespace

const GrainShape& shapeOf(const GrainMaterial& material) {
    return material.shape ? *material.shape : *namedShape("sphere");
}

// In y = overlap^(5/4), Hertz's contact with this damping moves as a linear one with the damping ratio alpha / sqrt(5).
double dampingFor(double restitution) {
    const double loss = -std::log(std::clamp(restitution, kLeastRestitution, 1.0));
    double low = 0, high = 4;
    for (int k = 0; k < 30; ++k) {
        const double middle = (low + high) / 2;
        (lossAt(middle) < loss ? low : high) = middle;
    }
    return std::sqrt(5.0) * low;
}

}  // namespace shaped

double stableStep(const GrainMaterial& material, double radius, double speed, double pressure) {
    const GrainShape& shape = shaped::shapeOf(material);
    const double mass = material.density * 4 * kPi / 3 * radius * radius * radius;
    const double curvature = radius * std::ranges::max(shape.curvatures) / 2;
    const double hertz = 2 * std::sqrt(curvature) / (3 * material.compliance());

    // The deepest overlap: of two grains that meet head on, of one that bears the stress on its square, or of adhesion.
    const double overlap = std::max({std::pow(0.625 * mass * speed * speed / hertz, 0.4),
                                     std::pow(4 * radius * radius * pressure / hertz, 2.0 / 3), 1e-4 * radius,
                                     2 * shaped::neckOf(material.surfaceEnergy, 2 * material.compliance(), curvature)});
    const double stiffness = 1.5 * hertz * std::sqrt(overlap);
    const double damping = shaped::dampingFor(material.restitution) * std::sqrt(mass * stiffness / 3);

    // The quickest mode has two contacts along each axis, at the grain's tips, and neighbours that move against it.
    // It is stable while (w h)^2 + 2 c h < 4; half of that step leaves room for crowded grains.
    const double give =
        4 * (1 + square(shape.reach) / std::min({shape.inertia.x, shape.inertia.y, shape.inertia.z})) / mass;
    const double spring = give * stiffness, drag = give * damping;
    return (std::sqrt(drag * drag + 4 * spring) - drag) / spring / 2;
}

}  // namespace berm::dem
