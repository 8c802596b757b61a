#include "physics/dem/soil_spheres.hpp"

#include <array>
#include <cmath>
#include <cstdio>

namespace berm::dem {
namespace {

#include "physics/dem/soil_spheres.inc"
static_assert(kSoilsFormat == 1);

constexpr double kFrictionSlack = radians(3), kDilatancySlack = radians(6);

// To the figures that the file keeps.
bool same(double a, double b) {
    return std::abs(a - b) <= 1e-5 * std::abs(b);
}

std::string described(const BulkValues& bulk) {
    std::array<char, 128> text{};
    std::snprintf(text.data(), text.size(), "friction %.0f°, cohesion %.1f kPa and dilatancy %.0f°",
                  degrees(bulk.friction), bulk.cohesion / 1e3, std::round(degrees(bulk.dilatancy)) + 0.0);
    return text.data();
}

}  // namespace

std::span<const SoilSpheres> shippedSpheres() {
    return kSoils;
}

SoilSpheres spheresFor(const BulkValues& wanted) {
    for (const SoilSpheres& one : kSoils) {
        if (same(one.wanted.friction, wanted.friction) && same(one.wanted.cohesion, wanted.cohesion) &&
            same(one.wanted.dilatancy, wanted.dilatancy) && same(one.wanted.modulus, wanted.modulus))
            return one;
    }
    const SphereChoice spheres = chooseSpheres(wanted);
    return {wanted, spheres, expectedBulk(spheres)};
}

// It goes by what the nearest spheres are expected to do, so that one sample's scatter is not taken for a limit.
// Any cohesion can be had.
std::string shortfallOf(const SoilSpheres& found, const std::string& soil) {
    const BulkValues& wanted = found.wanted;
    const BulkValues nearest = expectedBulk(chooseSpheres(wanted));
    if (std::abs(nearest.friction - wanted.friction) <= kFrictionSlack &&
        std::abs(nearest.dilatancy - wanted.dilatancy) <= kDilatancySlack)
        return {};
    return "No spheres behave as the soil \"" + soil + "\" does, with " + described(wanted) + "; the nearest have " +
           described(found.reached) + ".";
}

}  // namespace berm::dem
