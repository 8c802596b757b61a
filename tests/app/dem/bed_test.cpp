#include <gmock/gmock.h>

#include <cmath>

#include "physics/dem/plane_strain.hpp"
#include "tests/app/dem/grain_yard.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {
namespace {

TEST(GrainBeds, LayersWeighWhatTheBankDoesAndStayWhereTheyWereLaid) {
    GrainYard yard(inSand(R"("terrain": {"size": [0.8, 0.6], "cell": 0.05, "depth": 0.4, "grain": 0.05, "soil": "sand",
                                         "layers": [{"soil": "peat", "thickness": 0.15}]})"));
    std::array<double, 2> masses{};
    for (const dem::Grain& grain : yard.bed().grains) masses.at(grain.kind) += yard.massOf(grain);
    // A layer ends within half a grain of where it should.
    EXPECT_NEAR(masses[0] / (800 * 0.8 * 0.6), 0.15, 0.02);
    EXPECT_NEAR(masses[1] / (1600 * 0.8 * 0.6), 0.25, 0.02);
    EXPECT_NEAR(masses[0] / 800 + masses[1] / 1600, 0.8 * 0.6 * 0.4, 1e-9);

    const double start = yard.meanHeight();
    EXPECT_NEAR(start, 0, 0.05 / 10);
    yard.runTo(0.5);
    EXPECT_NEAR(yard.meanHeight(), start, 0.05 / 25);
    EXPECT_EQ(yard.now().moved, 0);
    EXPECT_EQ(yard.world.massError(), 0);
}

TEST(GrainBeds, ASteepRidgeStandsUntilTheStartAndThenSlumpsKeepingItsVolume) {
    const ScratchFolder folder;
    std::string grid = "ncols 41\nnrows 5\nxllcenter 0\nyllcenter 0\ncellsize 0.05\n";
    for (int k = 0; k < 41 * 5; ++k) grid += std::to_string(std::max(0.0, 0.48 - 0.06 * std::abs(k % 41 - 20))) + " ";
    GrainYard yard(inSand(R"("terrain": {"cell": 0.05, "depth": 0.1, "grain": 0.04, "soil": "sand", "file": ")" +
                          folder.write("ridge.asc", grid).generic_string() + "\"}"));
    const auto heightAt = [&](double x) { return yard.scenario.model->origin.z + yard.world.groundHeight({x, 0.1}); };
    EXPECT_NEAR(heightAt(0.8), 0.24, 0.03);
    EXPECT_NEAR(heightAt(1.2), 0.24, 0.03);
    EXPECT_GT(heightAt(1), 0.38);
    const double before = yard.meanHeight();
    yard.runTo(1.5);
    EXPECT_LT(heightAt(1), 0.3);
    EXPECT_GT(yard.now().moved, 10);
    EXPECT_NEAR(yard.meanHeight(), before, 0.04 / 4);
}

TEST(GrainBeds, TiltedGravityIsASlopeThatHoldsBelowTheFrictionAngleAndSlidesAboveIt) {
    for (const double tilt : {10.0, 45.0}) {
        GrainYard yard(inSand(R"("terrain": {"size": [0.8, 0.25], "depth": 0.2, "grain": 0.04, "soil": "sand"},
                                 "gravity": [)" +
                              std::to_string(9.81 * std::sin(radians(tilt))) + ", 0, " +
                              std::to_string(-9.81 * std::cos(radians(tilt))) + "]"));
        yard.runTo(1);
        const double rise = yard.world.groundHeight({0.7, 0.1}) - yard.world.groundHeight({0.1, 0.1});
        if (tilt < 34) {
            EXPECT_LT(std::abs(rise), 0.04);
        } else {
            EXPECT_GT(rise, 0.6 * std::tan(radians(tilt - 34)));
        }
    }
}

TEST(GrainBeds, TriaxialAndPlaneStrengthsLieOnOneFailureSurface) {
    const auto ratioOf = [](double angle) { return square(std::tan(kPi / 4 + angle / 2)); };
    const auto invariant = [](const Vec3& s) { return std::pow(s.x + s.y + s.z, 3) / (s.x * s.y * s.z); };
    const double plane = ratioOf(radians(38));
    const double triaxial = ratioOf(dem::inTriaxialTerms({.frictionAngle = radians(38)}).frictionAngle);
    EXPECT_NEAR(invariant({triaxial, 1, 1}), invariant({plane, std::sqrt(plane), 1}), 1e-6);
    // With no friction the surface is von Mises's.
    const Soil clay = dem::inTriaxialTerms({.cohesion = 1000});
    EXPECT_EQ(clay.frictionAngle, 0);
    EXPECT_NEAR(clay.cohesion, 1000 * std::sqrt(3) / 2, 1);
}

TEST(GrainBeds, AShapeOfTheUsersOwnIsLaidByTheExplicitSolverAndBearsABlock) {
    GrainYard yard(
        inSand(R"("terrain": {"size": [0.3, 0.3], "cell": 0.05, "depth": 0.15, "grain": 0.05, "soil": "sand"},
                             "blocks": [{"size": [0.2, 0.2, 0.05], "mass": 10, "at": [0.15, 0.15], "drop": 0.04}])",
               R"(, "grains": {"youngs_modulus": 1e7, "shape": {"pieces": [
                                 {"corners": [[0, 0, 0]], "radius": 1}, {"corners": [[1, 0, 0]], "radius": 1}]}})"));
    ASSERT_NE(yard.bed().materials[0].shape, nullptr);
    EXPECT_NEAR(yard.meanHeight(), 0, 0.05 / 2);
    yard.runTo(0.7);
    const double borne =
        yard.meanTo(1, [&] { return yard.world.grainGround()->report().impulses[0].linear.z / kStep; });
    EXPECT_NEAR(borne, 10 * kGravity, 5);
    EXPECT_GT(yard.now().blocks[0].position.z, -0.02);
}

}  // namespace
}  // namespace berm
