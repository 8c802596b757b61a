#include "app/lab/calibration/sphere_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace berm::lab {
namespace {

constexpr double kBulkDensity = 1600;   // kg/m^3; any would do
constexpr double kCohesionless = 0.35;  // the share of the rows

// Halton's sequence, in [0, 1).
double spread(std::size_t row, std::size_t base) {
    double value = 0, digit = 1;
    for (std::size_t rest = row + 1; rest > 0; rest /= base) {
        digit /= static_cast<double>(base);
        value += digit * static_cast<double>(rest % base);
    }
    return value;
}

// More of the rows go to the low ends, where soils are common and the response bends most.
double leaning(double share) {
    return share * (1 + share) / 2;
}

}  // namespace

dem::SphereChoice tableSpheres(std::size_t row) {
    const double cohesiveShare = 0.97 * std::max(spread(row, 5) - kCohesionless, 0.0) / (1 - kCohesionless);
    const double pressure = dem::kReferencePressure / (1 - cohesiveShare);  // with the cohesion's
    const double softness = 0.015 + 0.12 * square(spread(row, 7));          // the cube root of that over E
    return {.friction = dem::SphereChoice::kMostFriction * leaning(spread(row, 2)),
            .packing = leaning(spread(row, 3)),
            .cohesion = cohesiveShare * pressure / dem::kCohesivePressure,
            .youngsModulus = pressure / std::pow(softness, 3)};
}

std::vector<dem::SphereTrial> measureTable(std::size_t rows, const TriaxialTest& pattern, int threads,
                                           Progress& progress) {
    std::vector<TriaxialTest> tests(rows, pattern);
    for (std::size_t row = 0; row < rows; ++row) {
        tests[row].recipe = tableSpheres(row).recipe(kBulkDensity);
        tests[row].seed += row;
    }
    progress.plan("Measuring the table", workOf(tests));
    std::vector<dem::SphereTrial> trials;
    for (const TriaxialCurve& curve : runTriaxials(tests, threads, progress))
        trials.push_back({tableSpheres(trials.size()), readCurve(curve).peak});
    return trials;
}

std::string tableSource(const std::vector<dem::SphereTrial>& trials, const std::string& command) {
    std::string text = fmt::format(
        "// Measured by `{}`. Do not edit.\n"
        "// Friction, packing, cohesion, Young's modulus; pressure, strength, dilatancy, secant modulus. Pa and rad.\n"
        "constexpr int kTrialsFormat = 1;\nconstexpr SphereTrial kTrials[] = {{\n",
        command);
    for (const auto& [spheres, reading] : trials) {
        text += fmt::format("    {{{{{:.4f}, {:.4f}, {:.0f}, {:.4g}}}, {{{:.0f}, {:.0f}, {:.4f}, {:.4g}}}}},\n",
                            spheres.friction, spheres.packing, spheres.cohesion, spheres.youngsModulus,
                            reading.pressure, reading.strength, reading.dilatancy, reading.modulus);
    }
    return text + "};\n";
}

}  // namespace berm::lab
