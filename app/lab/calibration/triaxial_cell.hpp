// Drained triaxial tests on spheres, and what is read from their curves.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "app/lab/placement.hpp"
#include "app/lab/progress.hpp"
#include "physics/dem/bulk_values.hpp"
#include "physics/dem/recipe.hpp"

namespace berm::lab {

struct TriaxialTest {
    dem::GrainRecipe recipe;
    double pressure = dem::kReferencePressure;  // on the side walls, Pa
    double grains = 1000;                       // about
    double diameter = 0.03;                     // the mean, m
    double strain = 0.2;                        // axial, at the end
    std::uint64_t seed = 0;

    // The strain rate times the grains' own time, d sqrt(rho / p), where p takes in their cohesion.
    double inertialNumber = 4e-3;
    double stepShare = 0.1;  // of that time
    int sweeps = 20;         // for up to 1000 grains

    std::shared_ptr<Placement> placement = std::make_shared<Placement>();

    double grainTime() const;  // s
};

// Strains are natural, and count from the end of consolidation.
struct TriaxialPoint {
    double strain = 0;    // axial, positive as it shortens
    double swelling = 0;  // of the volume
    double deviator = 0;  // sigma_1 - sigma_3, Pa
    double lateral = 0;   // sigma_3 as the walls felt it, Pa
};

struct TriaxialCurve {
    double pressure = 0;  // Pa
    std::size_t grains = 0;
    double settlement = 0;  // the share of its volume that the packed sample lost under the pressure
    std::vector<TriaxialPoint> points;
};

struct CurveReading {
    dem::TriaxialReading peak;
    double peakStrain = 0;
    double residual = 0;  // the deviator at the end, Pa
};

// The curve must run to kLeastStrain or more.
inline constexpr double kLeastStrain = 0.06;
CurveReading readCurve(const TriaxialCurve& curve);

// The work of these tests, in the units of their progress.
double workOf(std::span<const TriaxialTest> tests);

// Runs them side by side. Throws an InputError at the start if they cannot fit in memory.
std::vector<TriaxialCurve> runTriaxials(std::span<const TriaxialTest> tests, int threads, Progress& progress);

}  // namespace berm::lab
