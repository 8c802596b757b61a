// The spheres that calibration chooses among, and how they behave in bulk. docs/engineer/lab.md has the method.
#pragma once

#include <algorithm>
#include <array>

#include "physics/dem/bulk_values.hpp"
#include "physics/dem/recipe.hpp"

namespace berm::dem {

// Cohesion strengthens a packing as a further confining pressure of about this share of c_p would: Rumpf's Z nu / 4,
// for a solid fraction nu and Z contacts to a grain.
inline constexpr double kCohesivePressure = 0.8;

struct SphereChoice {
    static constexpr double kMostFriction = 0.9, kDensest = 0.635;

    // The rolling resistance is its square, which runs through the pairs of Servin, Berglund and Nystedt 2021.
    double friction = 0;
    double packing = 0;          // 0 at the loosest that bears a load, which is near the critical state; 1 at kDensest
    double cohesion = 0;         // c_p, Pa
    double youngsModulus = 1e9;  // Pa

    // Packed at this, a sample loses about 2 % of its volume under the reference pressure, and looser ones collapse.
    double loosest() const { return 0.63 - 0.235 * friction + 0.083 * square(friction); }

    GrainRecipe recipe(double bulkDensity) const {
        const double fraction = loosest() + packing * (kDensest - loosest());
        return {{.density = bulkDensity / fraction,
                 .youngsModulus = youngsModulus,
                 .friction = friction,
                 .rollingResistance = square(friction),
                 .cohesion = cohesion},
                fraction};
    }

    // Those that its bulk values are taken from, Pa. The last must stand out against the cohesion.
    std::array<double, 3> pressures() const { return {5e3, kReferencePressure, std::max(75e3, 2 * cohesion)}; }
};

// One measured test. With no gravity, it holds for any size and density, and at any multiple of its stresses.
struct SphereTrial {
    SphereChoice spheres;
    TriaxialReading reading;
};

// From surfaces that are fitted through the shipped trials.
TriaxialReading expectedReading(const SphereChoice& spheres, double pressure);
BulkValues expectedBulk(const SphereChoice& spheres);

// The spheres that are expected to come nearest. Each of their four values serves one of the soil's, up to its limit:
// friction for phi, cohesion for c, packing for psi, and stiffness for E.
SphereChoice chooseSpheres(const BulkValues& wanted);

}  // namespace berm::dem
