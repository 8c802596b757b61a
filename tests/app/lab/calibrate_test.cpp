#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "app/files/data_folder.hpp"
#include "app/files/json_files.hpp"
#include "app/lab/calibration/refinement.hpp"
#include "app/lab/calibration/sphere_table.hpp"
#include "app/lab/experiments.hpp"
#include "physics/dem/calibration.hpp"
#include "physics/dem/plane_strain.hpp"
#include "physics/dem/stated_grains.hpp"

namespace berm::lab {
namespace {

using testing::HasSubstr;

Soil soilOf(double frictionDeg, double cohesion, double dilatancyDeg, double modulus = 5e6) {
    return {"test", 1800, radians(frictionDeg), cohesion, radians(dilatancyDeg), modulus};
}

// The limits are about three times one sample's scatter.
TEST(Calibrate, ReachesACohesiveSoilOnFreshSamples) {
    Progress silent;
    const Result result = calibrateExperiment().run({.soil = soilOf(29, 6e3, 6)}, silent);
    EXPECT_NEAR(result.figure("friction_deg").value, 29, 4);
    EXPECT_NEAR(result.figure("cohesion_kpa").value, 6, 2);
    EXPECT_NEAR(result.figure("dilatancy_deg").value, 6, 4);
    EXPECT_THAT(result.warnings, testing::IsEmpty());
    const auto file = nlohmann::json::parse(result.attachments.at(0).bytes);
    EXPECT_NEAR(file["grains"]["friction"].get<double>(), result.figure("grain_friction").value, 1e-4);

    // Rumpf: the tensile strength c / tan(phi) is Z nu c_p / 4, if all of a grain's Z contacts fail at once. It has
    // four to six, and they do not.
    const double contacts = 4 * result.figure("cohesion_kpa").value /
                            std::tan(radians(result.figure("friction_deg").value)) /
                            (result.figure("solid_fraction").value * result.figure("grain_cohesion_kpa").value);
    EXPECT_NEAR(contacts, 4.5, 1.5);
}

// Tresca: with no friction, the strength is twice the cohesion. The spheres' 11 degrees add a quarter to that.
TEST(Calibrate, AStiffUndrainedClayKeepsItsStrength) {
    Progress silent;
    const TriaxialTest test{.recipe = dem::recipeFor(soilOf(0, 96e3, 0), 0.03), .grains = 500, .strain = 0.1};
    EXPECT_NEAR(readCurve(runTriaxials({&test, 1}, 1, silent)[0]).peak.strength / (2 * 96e3), 1.2, 0.4);
}

// If this fails after a change to the solver or the packer, measure the table again: see docs/engineer/lab.md.
TEST(Calibrate, TheShippedTableHoldsForThisSolver) {
    constexpr std::size_t kRows = 6;
    Progress silent;
    double bias = 0;
    for (const auto& [spheres, reading] : measureTable(kRows, {.seed = 5000}, 1, silent)) {
        const double miss = reading.strength / dem::expectedReading(spheres, reading.pressure).strength - 1;
        EXPECT_NEAR(miss, 0, 0.2);
        bias += miss / kRows;
    }
    EXPECT_NEAR(bias, 0, 0.07);
}

TEST(Calibrate, EverySoilOfTheLibraryIsShipped) {
    std::size_t count = 0;
    for (const std::filesystem::path& file : jsonFilesIn(dataFolder() / "assets/soils")) {
        const auto library = nlohmann::json::parse(std::ifstream(file));
        for (const auto& soil : library["soils"]) {
            const Soil stated =
                soilOf(soil["friction_deg"], soil["cohesion"], soil["dilatancy_deg"], soil["youngs_modulus"]);
            for (const Soil& aim : {stated, dem::inTriaxialTerms(stated)}) {
                const dem::SoilSpheres found = dem::spheresFor(dem::bulkValuesOf(aim));
                const auto same = [&](const dem::SoilSpheres& one) {
                    return one.reached.friction == found.reached.friction;
                };
                EXPECT_TRUE(std::ranges::any_of(dem::shippedSpheres(), same)) << soil;
                ++count;
            }
        }
    }
    EXPECT_EQ(count, dem::shippedSpheres().size());
}

TEST(Calibrate, TheChoiceUndoesTheTable) {
    for (const dem::SphereChoice spheres : {dem::SphereChoice{0.25, 0.4, 0, 3e8}, {0.5, 0.6, 2e4, 2e8}}) {
        const dem::SphereChoice chosen = dem::chooseSpheres(dem::expectedBulk(spheres));
        EXPECT_NEAR(chosen.friction, spheres.friction, 0.005);
        EXPECT_NEAR(chosen.packing, spheres.packing, 0.02);
        EXPECT_NEAR(chosen.cohesion, spheres.cohesion, 200);
        EXPECT_NEAR(chosen.youngsModulus / spheres.youngsModulus, 1, 0.05);
    }
}

TEST(Calibrate, StrongerSoilsGetRougherGrainsAndDilatantOnesDenser) {
    const auto recipe = [](double phi, double psi) { return dem::recipeFor(soilOf(phi, 0, psi), 0.03); };
    for (int phi = 14; phi < 44; phi += 2)
        EXPECT_GT(recipe(phi + 2, 0).material.friction, recipe(phi, 0).material.friction) << phi;
    for (int psi = 3; psi < 15; psi += 3) EXPECT_GT(recipe(38, psi + 3).solidFraction, recipe(38, psi).solidFraction);
}

TEST(Calibrate, EverySoilThatAFileMayHoldGetsUsableGrains) {
    for (const double phi : {0, 20, 40, 60}) {
        for (const double c : {0.0, 1.0, 5e3, 1e5, 1e7}) {
            for (const Soil& soil : {soilOf(phi, c, 0, 1e4), soilOf(phi, c, phi, 1e11), soilOf(phi, c, 0, 1e11)}) {
                const auto [grain, fraction] = dem::recipeFor(soil, 0.03);
                EXPECT_NEAR(fraction, 0.56, 0.08);
                EXPECT_NEAR(grain.friction, 0.45, 0.4501);
                EXPECT_GE(grain.youngsModulus, std::max(1e7, 100 * grain.cohesion));
                EXPECT_NEAR(dem::spheresFor(dem::bulkValuesOf(soil)).reached.cohesion, c, 0.05 * c + 2e3) << phi;
            }
        }
    }
}

TEST(Calibrate, WarnsOnlyOfWhatSpheresCannotReach) {
    EXPECT_EQ(dem::recipeWarning(soilOf(30, 0, 0)), "");
    EXPECT_EQ(dem::recipeWarning(soilOf(35, 4e3, 2)), "");
    EXPECT_THAT(dem::recipeWarning(soilOf(0, 5e4, 0)), HasSubstr("the nearest have friction"));
    EXPECT_THAT(dem::recipeWarning(soilOf(60, 0, 0)), HasSubstr("No spheres"));
}

TEST(Calibrate, StatedGrainsAreLaidOverTheRest) {
    Soil soil = soilOf(33, 2e3, 4);
    const dem::GrainRecipe plain = dem::recipeFor(soil, 0.03);
    soil.grains = std::make_shared<StatedGrains>(StatedGrains{.friction = 0.7, .solidFraction = 0.5});
    const auto [grain, fraction] = dem::recipeFor(soil, 0.03);
    EXPECT_EQ(grain.friction, 0.7);
    EXPECT_EQ(grain.cohesion, plain.material.cohesion);
    EXPECT_DOUBLE_EQ(grain.density * fraction, soil.density);
    // JKR's pull-off force is the spheres' strength in tension.
    EXPECT_NEAR(1.5 * kPi * grain.surfaceEnergy * 0.015, grain.cohesion * kPi * square(0.015), 1e-9);
}

TEST(Calibrate, ARoundThatOvershootsLowersTheAim) {
    const dem::BulkValues wanted = dem::bulkValuesOf(soilOf(30, 0, 5));
    dem::SoilSpheres round = dem::spheresFor(wanted);
    round.reached.friction += radians(2);
    EXPECT_NEAR(degrees(nextAim({&round, 1}, 1000).friction), 28, 0.02);
    EXPECT_NEAR(degrees(nextAim({&round, 1}, 1).friction), 29.5, 0.3);
}

}  // namespace
}  // namespace berm::lab
