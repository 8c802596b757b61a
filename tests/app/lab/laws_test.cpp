// The experiments on spheres or the continuum under gravity, each at its quick size, against a law or the real-time
// model.
#include <gmock/gmock.h>

#include <cmath>

#include "app/lab/earthmoving/wedge_cut.hpp"
#include "app/lab/experiments.hpp"
#include "physics/dem/stated_grains.hpp"
#include "physics/shaped/grain_shape.hpp"

namespace berm::lab {
namespace {

using testing::AllOf;
using testing::Gt;
using testing::HasSubstr;
using testing::Lt;

Soil sand(double frictionDeg = 33, double cohesion = 0) {
    return {"sand-1", 1600, radians(frictionDeg), cohesion, radians(3), 1e7, 0.1, 0.04};
}

Result run(const Experiment& experiment, const Request& request) {
    Progress silent;
    return experiment.run(request, silent);
}

TEST(Repose, FollowsTheCriticalStateAngle) {
    std::vector<double> angles;
    for (const double friction : {27, 38}) {
        double mean = 0;
        for (const std::uint64_t seed : {0, 1})
            mean += run(reposeExperiment(), {.soil = sand(friction), .seed = seed}).figure("repose_deg").value / 2;
        EXPECT_NEAR(mean, friction - 0.8 * 3, 4);  // one bed of 1,500 grains scatters by about 2 degrees
        angles.push_back(mean);
    }
    EXPECT_GT(angles[1], angles[0] + 5);
}

// So few grains fall short of Lube's run-out, and come nearer as the column widens.
TEST(Collapse, ATallerOrWiderColumnRunsFarther) {
    const Table narrow = run(collapseExperiment(), {.soil = sand()}).table("columns");
    EXPECT_THAT(narrow.number(1, "run_out") / narrow.number(0, "run_out"), AllOf(Gt(1.6), Lt(3)));  // the law: 2.04
    EXPECT_THAT(narrow.number(1, "ratio"), AllOf(Gt(0.5), Lt(1)));
    const Table wide = run(collapseExperiment(), {.soil = sand(), .numbers = {{"--radius", {11}}, {"--aspects", {1}}}})
                           .table("columns");
    EXPECT_THAT(wide.number(0, "ratio"), AllOf(Gt(narrow.number(0, "ratio")), Lt(1.1)));
}

// With the same friction, grains that cannot roll stop sooner.
TEST(Collapse, AngularGrainsRunLessFarThanSpheres) {
    const auto runOut = [](const char* shape) {
        Soil soil = sand();
        soil.grains = std::make_shared<const StatedGrains>(
            StatedGrains{.shape = dem::namedShape(shape), .friction = 0.5, .youngsModulus = 1e6});
        const Request request{.soil = soil, .numbers = {{"--radius", {5}}, {"--aspects", {2}}}};
        return run(collapseExperiment(), request).figure("run_out_ratio").value;
    };
    EXPECT_THAT(runOut("tetra"), AllOf(Gt(0.3), Lt(runOut("sphere"))));
}

TEST(Crater, ABallSinksAsUeharaFound) {
    const Result result = run(craterExperiment(), {});
    EXPECT_NEAR(result.figure("slope").value, 0.14, 0.014);
    const Table& drops = result.table("drops");
    EXPECT_NEAR(drops.number(2, "depth") / drops.number(0, "depth"), std::cbrt(4), 0.15);
    EXPECT_NEAR(drops.number(5, "depth") / drops.number(2, "depth"), std::sqrt(2200.0 / 700), 0.3);
}

TEST(Hopper, FlowsAsBeverlooSaysWhateverTheFill) {
    const Table holes = run(hopperExperiment(), {.soil = sand()}).table("holes");
    EXPECT_NEAR(holes.number(0, "flow") / (0.58 * 1600 * std::sqrt(9.81) * std::pow(0.055, 2.5)), 1, 0.2);
    EXPECT_NEAR(holes.number(0, "late_ratio"), 1, 0.15);
}

TEST(Hopper, ANarrowHoleJamsAndSaysSo) {
    const Result result = run(hopperExperiment(), {.soil = sand(), .numbers = {{"--holes", {3}}}});
    EXPECT_EQ(result.figure("flow_ratio").value, 0);
    EXPECT_THAT(result.warnings, testing::Contains(HasSubstr("jammed")));
}

TEST(Wheel, BalancesItsForcesAndClimbsMoreSlowly) {
    const Result result = run(wheelExperiment(), {.soil = sand(39)});
    for (const char* key : {"pull_imbalance", "support_imbalance", "torque_imbalance"})
        EXPECT_LT(result.figure(key).value, 0.03) << key;

    // Rows are the level on grains and on the tyre model, and then the slope.
    const Table& means = result.table("means");
    for (const std::size_t row : {0, 2}) {
        EXPECT_THAT(means.number(row, "pull"), AllOf(Gt(2), Lt(0.8 / 0.15)));  // no more than the torque can give
        EXPECT_GT(means.number(row, "sinkage_mm"), 0);
        EXPECT_GT(means.number(row, "slip"), 0);
    }
    EXPECT_LT(means.number(2, "speed"), means.number(0, "speed") - 0.05);
    EXPECT_NEAR(means.number(1, "pull") / means.number(0, "pull"), 1, 0.3);
}

// A band of shear is a quarter of the cut thick here, and centred on the plane.
TEST(Wedge, ReadsThePlaneOfAKnownMotion) {
    for (const double plane : {radians(25), radians(50)}) {
        const Vec2 normal(-std::sin(plane), std::cos(plane)), shift = 0.03 * Vec2(std::cos(1.0), std::sin(1.0));
        std::vector<GrainMove> moves;
        for (int i = -60; i < 120; ++i) {
            for (int j = -10; j < 50; ++j) {
                const Vec2 place = 0.005 * Vec2(i + 0.3, j + 0.5);
                moves.push_back({place, shift * std::clamp(0.5 + glm::dot(place, normal) / 0.05, 0.0, 1.0)});
            }
        }
        const Failure failure = readFailure(moves, 0.05, radians(45));
        EXPECT_NEAR(degrees(failure.plane), degrees(plane), 1);
        EXPECT_NEAR(failure.heading, 1, 1e-9);
    }
    EXPECT_TRUE(std::isnan(readFailure({{{0.1, 0.1}, {0, 0}}}, 0.05, radians(45)).plane));
}

// A band of shear lies between Coulomb's plane, which needs the least force, and Roscoe's, along which the soil does
// not stretch. That is (phi - psi) / 2 steeper. Soil swells in the band, by no more than its friction would allow.
TEST(Wedge, GrainsFailBetweenCoulombsPlaneAndRoscoes) {
    const Table angles = run(wedgeExperiment(), {.soil = sand(35, 2000)}).table("angles");
    for (const std::size_t row : {0, 1}) {
        const double measured = angles.number(row, "measured_deg");
        // With no cohesion or heap, Coulomb's plane is at about 90 - (phi + beta + delta) / 2, and both flatten it.
        EXPECT_THAT(measured, AllOf(Gt(40 - 5), Lt(40 + (35 - 3) / 2)));
        EXPECT_NEAR(measured, angles.number(row, "least_force_deg"), 10);
        EXPECT_THAT(angles.number(row, "heading_deg") - measured, AllOf(Gt(0), Lt(35)));
        EXPECT_THAT(angles.number(row, "scatter_deg"), AllOf(Gt(0), Lt(10)));
        EXPECT_DOUBLE_EQ(angles.number(row, "paper_deg"), 50);
    }
}

}  // namespace
}  // namespace berm::lab
