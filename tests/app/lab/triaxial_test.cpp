#include <gmock/gmock.h>

#include <cmath>

#include "app/files/input_error.hpp"
#include "app/lab/calibration/triaxial_cell.hpp"
#include "app/lab/experiments.hpp"
#include "physics/dem/sphere_family.hpp"

namespace berm::lab {
namespace {

Soil sand() {
    return {"sand", 1700, radians(36), 0, radians(8), 5e6};
}

std::vector<TriaxialCurve> curvesOf(const std::vector<TriaxialTest>& tests, int threads = 1) {
    Progress silent;
    return runTriaxials(tests, threads, silent);
}

TriaxialTest smallTest(const dem::SphereChoice& spheres) {
    return {.recipe = spheres.recipe(1600), .grains = 400, .strain = 0.1};
}

TEST(Triaxial, ReadsAnElasticPlasticSoilBack) {
    const double phi = radians(32), c = 6e3, psi = radians(9), modulus = 8e6;
    const double ratio = square(std::tan(kPi / 4 + phi / 2)), swelling = 2 * std::sin(psi) / (1 - std::sin(psi));
    std::vector<dem::TriaxialReading> readings;
    for (const double pressure : {5e3, 15e3, 60e3}) {
        const double strength = pressure * (ratio - 1) + 2 * c * std::sqrt(ratio);
        TriaxialCurve curve{.pressure = pressure};
        for (int k = 0; k <= 400; ++k)
            curve.points.push_back({k / 2000.0, swelling * k / 2000, std::min(modulus * k / 2000, strength)});
        readings.push_back(readCurve(curve).peak);
    }
    const dem::BulkValues bulk = dem::bulkValuesOf(readings, true);
    EXPECT_NEAR(bulk.friction, phi, 1e-9);
    EXPECT_NEAR(bulk.cohesion, c, 1e-3);
    EXPECT_NEAR(bulk.dilatancy, psi, 1e-9);
    EXPECT_NEAR(bulk.modulus, modulus, 1);
}

// One sample scatters by about a degree in phi, and one and a half in psi.
TEST(Triaxial, ASandOutsideTheLibraryHasItsBulkValues) {
    Progress silent;
    const Result result = triaxialExperiment().run({.soil = sand()}, silent);
    EXPECT_NEAR(result.figure("friction_deg").value, 36, 3);
    EXPECT_NEAR(result.figure("dilatancy_deg").value, 8, 4);
    EXPECT_NEAR(std::log2(result.figure("youngs_modulus_mpa").value / 5), 0, 1);
    EXPECT_THAT(result.warnings, testing::IsEmpty());

    // Coulomb: with no cohesion, the strength is in proportion to the pressure.
    const Table& tests = result.table("tests");
    const auto ratio = [&](std::size_t row) {
        return tests.number(row, "strength_kpa") / tests.number(row, "pressure_kpa");
    };
    EXPECT_NEAR(ratio(2) / ratio(0), 1, 0.2);
    EXPECT_GT(tests.number(2, "youngs_modulus_mpa"), tests.number(0, "youngs_modulus_mpa"));
}

TEST(Triaxial, DenseSpheresSwellAndAreStrongerAndTheWallsHoldThePressure) {
    const auto curves = curvesOf({smallTest({0.3, 1}), smallTest({0.3, 0})});
    const dem::TriaxialReading dense = readCurve(curves[0]).peak, loose = readCurve(curves[1]).peak;
    EXPECT_GT(curves[0].points.back().swelling, 0.01);
    EXPECT_LT(curves[1].points.back().swelling, 0.005);
    EXPECT_GT(dense.strength, loose.strength);
    for (const TriaxialPoint& point : curves[0].points) EXPECT_NEAR(point.lateral / dense.pressure, 1, 0.1);
}

// The table of spheres rests on this. Powers of four scale every float exactly, square roots too.
TEST(Triaxial, SizeDensityAndTheUnitOfStressDropOut) {
    const TriaxialTest test = smallTest({0.4, 0.5, 8e3, 2e8});
    TriaxialTest scaled = smallTest({0.4, 0.5, 16 * 8e3, 16 * 2e8});
    scaled.pressure *= 16;
    scaled.diameter /= 4;
    scaled.recipe.material.density *= 4;
    const auto curves = curvesOf({test, scaled});
    const dem::TriaxialReading a = readCurve(curves[0]).peak, b = readCurve(curves[1]).peak;
    EXPECT_NEAR(b.strength / a.strength, 16, 0.5);
    EXPECT_NEAR(b.modulus / a.modulus, 16, 0.5);
}

TEST(Triaxial, ThreadsChangeNothing) {
    std::vector tests(2,
                      TriaxialTest{.recipe = dem::SphereChoice{0.3, 0.5}.recipe(1600), .grains = 200, .strain = 0.06});
    tests[1].seed = 1;
    const auto one = curvesOf(tests, 1), four = curvesOf(tests, 4);
    for (const std::size_t k : {0, 1}) EXPECT_EQ(one[k].points.back().deviator, four[k].points.back().deviator);
    EXPECT_NE(one[0].points.back().deviator, one[1].points.back().deviator);
}

TEST(Triaxial, RefusesWhatCannotFitInMemory) {
    Progress silent;
    const Request request{.soil = sand(), .numbers = {{"--grains", {1e13}}}};
    EXPECT_THAT([&] { triaxialExperiment().run(request, silent); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("GB of memory")));
}

}  // namespace
}  // namespace berm::lab
