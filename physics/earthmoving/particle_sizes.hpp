// How large the particles are, and what each weighs.
#pragma once

#include <algorithm>
#include <cmath>

#include "physics/core/hash.hpp"
#include "physics/core/mass.hpp"
#include "physics/core/math.hpp"
#include "physics/soil/soil.hpp"

namespace berm {

class ParticleSizes {
public:
    // `budget` particles make up `volume` m^3 of loose soil.
    ParticleSizes(const Soil& soil, double volume, int budget)
        : diameter_(std::clamp(std::cbrt(6 / kPi * kPacking * volume / budget), 0.02, 0.4)),
          massPerRadiusCubed_(4 * kPi / 3 * soil.looseDensity() / kPacking) {}

    double diameter() const { return diameter_; }  // the usual one, m
    double leastRadius() const { return 0.35 * diameter_; }
    double greatestRadius() const { return 0.65 * diameter_; }

    // The size that a particle grows to while there is room for new ones. A mix of sizes does not pack as a crystal.
    double grownRadius(std::uint32_t id) const { return (0.425 + 0.15 * scatter(id)) * diameter_; }

    Mass massAt(double radius) const { return massOf(massPerRadiusCubed_ * radius * radius * radius); }
    double radiusAt(Mass mass) const { return std::cbrt(kilograms(mass) / massPerRadiusCubed_); }

private:
    // The solid share of a bed of these spheres, so that a heap of them takes the room that the loose soil does.
    static constexpr double kPacking = 0.6;

    double diameter_;
    double massPerRadiusCubed_;
};

}  // namespace berm
