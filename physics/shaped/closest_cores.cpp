#include "physics/shaped/closest_cores.hpp"

#include "physics/shaped/grain_shape.hpp"

namespace berm::dem {
namespace {

// Cores meet only in a blow that is too hard for their rounding. Parting them needs true axes, and so a copy to scale.
ClosestCores partedCores(const SizedAtom& a, const SizedAtom& b, Placement bInA, Features& features) {
    const Convex other = scaledAtom(*b.atom, b.size / a.size);
    bInA.position /= a.size;
    const Separation found = separation(*a.atom, other, bInA, features);
    const double distance = found.distance + a.atom->radius + other.radius;

    // Each has a deepest vertex, and that of a broad face may lie far from the other core.
    const bool ofA = clearance(other, bInA.toLocal(found.onA)).distance < clearance(*a.atom, found.onB).distance;
    const Vec3 onA = ofA ? found.onA : found.onB + distance * found.normal;
    return {distance * a.size, found.normal, onA * a.size, bInA.toLocal(onA - distance * found.normal) * a.size};
}

}  // namespace

// The walk works in a's unit, with b's size folded into its axes.
ClosestCores closestCores(const SizedAtom& a, const SizedAtom& b, const Placement& bInA, Features& features,
                          double beyond) {
    const double perSize = 1 / a.size, radii = a.atom->radius + b.atom->radius;
    Placement scaled = bInA;
    scaled.position *= perSize;
    scaled.axes *= b.size * perSize;
    const Separation found = separation(*a.atom, *b.atom, scaled, features, beyond * perSize - radii);
    if (found.coresOverlap) return partedCores(a, b, bInA, features);
    return {(found.distance + radii) * a.size, found.normal, found.onA * a.size, bInA.toLocal(found.onB * a.size)};
}

}  // namespace berm::dem
