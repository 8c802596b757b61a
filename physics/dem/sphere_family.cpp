// Each of a test's three readings is a cubic in four pure numbers, fitted through the trials by least squares. One
// trial scatters by a degree of friction, and the fit through hundreds is several times surer than that.
#include "physics/dem/sphere_family.hpp"

#include <cmath>

namespace berm::dem {
namespace {

#include "physics/dem/sphere_trials.inc"
static_assert(kTrialsFormat == 1);

// The trials' range of the cube root of the effective pressure over the grains' modulus.
constexpr double kLeastSoftness = 0.015, kMostSoftness = 0.135;

// Below this packing a sample only settles further, to the same state.
constexpr double kLoosestChosen = 0.1;

// Softer grains sink deep into each other. Stiffer ones gain little, since it is their sliding that gives.
constexpr double kSoftest = 5e7, kStiffest = 1e9;  // Pa

constexpr std::size_t kTerms = 35, kReadings = 3;
using Terms = std::array<double, kTerms>;
using Surfaces = std::array<Terms, kReadings>;

double effectivePressure(const SphereChoice& spheres, double pressure) {
    return pressure + kCohesivePressure * spheres.cohesion;
}

// Each of the four runs from -1 to 1, and is bent so that the readings are nearly straight in it.
Terms termsOf(const SphereChoice& spheres, double pressure) {
    const double effective = effectivePressure(spheres, pressure);
    const double softness = std::clamp(std::cbrt(effective / spheres.youngsModulus), kLeastSoftness, kMostSoftness);
    const std::array x{1.0, 4 * spheres.friction / (spheres.friction + SphereChoice::kMostFriction) - 1,
                       2 * spheres.packing - 1, 1 - 2 * pressure / effective,
                       3 * std::sqrt(softness / kMostSoftness) - 2};
    Terms terms{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
        for (std::size_t j = i; j < x.size(); ++j) {
            for (std::size_t k = j; k < x.size(); ++k) terms[count++] = x[i] * x[j] * x[k];
        }
    }
    return terms;
}

// By the normal equations, which need no pivoting.
Surfaces fitSurfaces() {
    std::array<std::array<double, kTerms + kReadings>, kTerms> rows{};
    for (const auto& [spheres, reading] : kTrials) {
        const Terms terms = termsOf(spheres, reading.pressure);
        const double effective = effectivePressure(spheres, reading.pressure);
        const std::array<double, kReadings> values{std::asin(reading.strength / (reading.strength + 2 * effective)),
                                                   reading.dilatancy, std::log(reading.modulus / effective)};
        const double weight = 1 / square(0.3 + spheres.friction);  // rough grains scatter more
        for (std::size_t i = 0; i < kTerms; ++i) {
            for (std::size_t j = 0; j < kTerms + kReadings; ++j)
                rows[i][j] += weight * terms[i] * (j < kTerms ? terms[j] : values[j - kTerms]);
        }
    }
    for (std::size_t pivot = 0; pivot < kTerms; ++pivot) {
        for (std::size_t i = 0; i < kTerms; ++i) {
            const double factor = i == pivot ? 0 : rows[i][pivot] / rows[pivot][pivot];
            for (std::size_t j = pivot; j < kTerms + kReadings; ++j) rows[i][j] -= factor * rows[pivot][j];
        }
    }
    Surfaces surfaces{};
    for (std::size_t k = 0; k < kReadings; ++k) {
        for (std::size_t i = 0; i < kTerms; ++i) surfaces[k][i] = rows[i][kTerms + k] / rows[i][i];
    }
    return surfaces;
}

// Sets one of the spheres' values so that the bulk value which rises with it is met, or else to the nearer limit.
void meet(const BulkValues& wanted, double BulkValues::*bulk, SphereChoice& spheres, double SphereChoice::*own,
          double low, double high) {
    const auto exceeds = [&](double value) {
        spheres.*own = value;
        return expectedBulk(spheres).*bulk >= wanted.*bulk;
    };
    if (exceeds(low) || !exceeds(high)) return;
    for (int k = 0; k < 16; ++k) {
        const double middle = (low + high) / 2;
        (exceeds(middle) ? high : low) = middle;
    }
}

}  // namespace

TriaxialReading expectedReading(const SphereChoice& spheres, double pressure) {
    static const Surfaces surfaces = fitSurfaces();
    const Terms terms = termsOf(spheres, pressure);
    std::array<double, kReadings> values{};
    for (std::size_t k = 0; k < kReadings; ++k) {
        for (std::size_t i = 0; i < kTerms; ++i) values[k] += surfaces[k][i] * terms[i];
    }
    const double effective = effectivePressure(spheres, pressure), sine = std::sin(values[0]);
    return {pressure, 2 * effective * sine / (1 - sine), values[1], effective * std::exp(values[2])};
}

BulkValues expectedBulk(const SphereChoice& spheres) {
    const auto pressures = spheres.pressures();
    std::array<TriaxialReading, std::tuple_size_v<decltype(pressures)>> readings;
    for (std::size_t k = 0; k < readings.size(); ++k) readings[k] = expectedReading(spheres, pressures[k]);
    return bulkValuesOf(readings, spheres.cohesion > 0);
}

// Each value bears mostly on its own bulk value, so a few rounds settle all four.
SphereChoice chooseSpheres(const BulkValues& wanted) {
    // The cohesion by Rumpf's law, with a friction angle that spheres can have.
    const double slope = std::tan(std::clamp(wanted.friction, radians(10), radians(55)));
    const double cohesion = wanted.cohesion / (kCohesivePressure * slope);
    SphereChoice spheres{.friction = 0.3, .packing = kLoosestChosen, .cohesion = cohesion, .youngsModulus = kStiffest};
    for (int round = 0; round < 10; ++round) {
        const double most = effectivePressure(spheres, spheres.pressures().back());
        const double softest = std::max(kSoftest, most / std::pow(kMostSoftness, 3));
        meet(wanted, &BulkValues::modulus, spheres, &SphereChoice::youngsModulus, softest,
             std::max(softest, kStiffest));
        meet(wanted, &BulkValues::dilatancy, spheres, &SphereChoice::packing, kLoosestChosen, 1);
        meet(wanted, &BulkValues::friction, spheres, &SphereChoice::friction, 0, SphereChoice::kMostFriction);
        meet(wanted, &BulkValues::cohesion, spheres, &SphereChoice::cohesion, cohesion / 2, 4 * cohesion);
    }
    return spheres;
}

}  // namespace berm::dem
