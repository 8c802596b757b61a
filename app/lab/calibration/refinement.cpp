#include "app/lab/calibration/refinement.hpp"

#include <algorithm>
#include <cmath>

#include "physics/core/hash.hpp"

namespace berm::lab {
namespace {

// A sample scatters more than the table errs, so the table is trusted as much as this many of them.
constexpr double kTableWorth = 3;

std::uint64_t seedOf(const Soil& soil, std::uint64_t seed, int round, int sample) {
    Hasher hasher;
    hasher.add(dem::bulkValuesOf(soil));
    hasher.add(seed);
    hasher.add(round);
    hasher.add(sample);
    return hasher.digest();
}

}  // namespace

dem::BulkValues nextAim(std::span<const dem::SoilSpheres> rounds, int samples) {
    const double weight = samples / (kTableWorth + samples * static_cast<double>(rounds.size()));
    const dem::BulkValues& wanted = rounds.front().wanted;
    dem::BulkValues aim = wanted;
    for (const dem::SoilSpheres& round : rounds) {
        const dem::BulkValues expected = dem::expectedBulk(round.spheres);
        aim.friction -= weight * (round.reached.friction - expected.friction);
        aim.cohesion -= weight * (round.reached.cohesion - expected.cohesion);
        aim.dilatancy -= weight * (round.reached.dilatancy - expected.dilatancy);
        if (round.reached.modulus > 0) aim.modulus /= std::pow(round.reached.modulus / expected.modulus, weight);
    }
    aim.cohesion =
        std::clamp(aim.cohesion, 0.7 * wanted.cohesion, 1.4 * wanted.cohesion);  // a slight one is all scatter
    return aim;
}

std::vector<std::vector<dem::SoilSpheres>> refine(std::span<const Soil> soils, const Refinement& refinement,
                                                  int threads, Progress& progress) {
    std::vector<std::vector<dem::SoilSpheres>> all(soils.size());
    for (int round = 0; round <= refinement.rounds; ++round) {
        std::vector<TriaxialTest> tests;
        for (std::size_t k = 0; k < soils.size(); ++k) {
            const dem::BulkValues wanted = dem::bulkValuesOf(soils[k]);
            const dem::SphereChoice spheres =
                dem::chooseSpheres(round == 0 ? wanted : nextAim(all[k], refinement.samples));
            all[k].push_back({wanted, spheres});
            TriaxialTest test = refinement.pattern;
            test.recipe = spheres.recipe(soils[k].density);
            for (int sample = 0; sample < refinement.samples; ++sample) {
                test.seed = seedOf(soils[k], refinement.pattern.seed, round, sample);
                for (const double pressure : spheres.pressures()) {
                    test.pressure = pressure;
                    tests.push_back(test);
                }
            }
        }

        if (round == 0) progress.plan("Calibrating", (refinement.rounds + 1) * workOf(tests));
        std::vector<dem::TriaxialReading> readings;
        for (const TriaxialCurve& curve : runTriaxials(tests, threads, progress))
            readings.push_back(readCurve(curve).peak);
        for (std::size_t k = 0; k < soils.size(); ++k) {
            const std::size_t each = readings.size() / soils.size();
            all[k].back().reached =
                dem::bulkValuesOf(std::span(readings).subspan(k * each, each), soils[k].cohesion > 0);
        }
    }
    return all;
}

}  // namespace berm::lab
