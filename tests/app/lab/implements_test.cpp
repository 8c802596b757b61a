// Cones, a grousered wheel and an excavating drum in the continuum, each at its quick size.
#include <gmock/gmock.h>

#include <cmath>

#include "app/files/input_error.hpp"
#include "app/lab/experiments.hpp"
#include "app/lab/wheels/wheel_grousers.hpp"

namespace berm::lab {
namespace {

using testing::AllOf;
using testing::Gt;
using testing::HasSubstr;
using testing::Lt;
using testing::ThrowsMessage;

Request onSand(const std::string& engine) {
    return {.soil = {"sand-1", 1474, radians(39), 0, radians(9), 4.5e6, 0.1, 0.05}, .words = {{"--engine", engine}}};
}

Result resultOf(const Experiment& experiment, const Request& request) {
    Progress silent;
    return experiment.run(request, silent);
}

TEST(Cone, SinksAsItsEnergySaysAndConverges) {
    const Result result = resultOf(coneExperiment(), {});
    const Table& spacings = result.table("spacings");
    EXPECT_LT(spacings.number(2, "mean_change_percent"), spacings.number(1, "mean_change_percent"));
    EXPECT_LT(result.figure("mean_change_percent").value, 5);

    // Friction bears a cone with a force that goes as the cube of its depth z. So the work of a fall from h stops it
    // where z^4 goes as h + z. Inertia and viscosity are left out of that.
    const Table& drops = result.table("drops");
    for (const std::size_t cone : {0, 1}) {
        const auto scale = [&](std::size_t height) {
            const std::size_t finest = 9 * cone + 3 * height + 2;
            const double depth = drops.number(finest, "depth_mm");
            return depth / std::pow(drops.number(finest, "height_mm") + depth, 0.25);
        };
        EXPECT_NEAR(scale(1) / scale(0), 1, 0.1);
        EXPECT_NEAR(scale(2) / scale(0), 1, 0.1);
    }
}

TEST(GrouseredWheel, SlipsMoreOnASteeperSlopeOnBothEngines) {
    const Result result = resultOf(wheelExperiment(), onSand("sph"));
    const Table& means = result.table("means");  // each slope in the continuum, and then on grains
    const double weight = result.figure("mass").value * kGravity;
    for (std::size_t row = 0; row < 6; ++row) {
        const double pull = means.number(row, "pull"), slip = means.number(row, "slip");
        EXPECT_NEAR(pull / weight, std::sin(radians(means.number(row, "slope_deg"))), 0.03) << row;
        EXPECT_GT(means.number(row, "torque"), pull * 0.25 * (1 - slip)) << "the soil gives no energy";
        if (row >= 2) {
            EXPECT_GT(slip, means.number(row - 2, "slip")) << row;
        }
    }
    for (const std::size_t engine : {0, 1}) {
        EXPECT_NEAR(means.number(engine, "slip"), 0, 0.15);
        EXPECT_GT(means.number(4 + engine, "slip"), 0.4);  // 30 degrees is near the sand's repose
    }
}

// The bin is so deep and wide that the domain, and not a wall, bounds the soil that is solved.
TEST(GrouseredWheel, PullsTheSameWithItsActiveDomainDoubled) {
    Rotor wheel = grouseredWheel(1.25);
    wheel.speed = 0.6 * wheel.spin * wheel.radius;
    const auto runWith = [&](double reach) {
        Workers workers(1);
        Progress silent;
        return turnInContinuum(wheel, {{5, 1.6, 0.6}, 0.04, reach}, onSand("sph"), workers, silent);
    };
    const RotorRun automatic = runWith(1), doubled = runWith(2);
    EXPECT_GT(doubled.particles, 3 * automatic.particles / 2);
    const RotorSample mean = automatic.meanFrom(0), wider = doubled.meanFrom(0);
    EXPECT_GT(mean.pull, 0.2 * wheel.mass * kGravity);
    EXPECT_NEAR(mean.pull / wider.pull, 1, 0.03);
    EXPECT_NEAR(mean.torque / wider.torque, 1, 0.03);
}

TEST(GrouseredWheel, SolvesUnderAThirdOfThePapersBinForTheSameTorque) {
    Request request = onSand("sph");
    request.words["--domains"] = "";
    request.numbers = {{"--spacing", {50}}, {"--duration", {2}}};
    const Result result = resultOf(wheelExperiment(), request);
    EXPECT_LT(3 * result.table("domains").number(0, "particles"), result.table("domains").number(2, "particles"));
    EXPECT_NEAR(result.figure("torque_change_percent").value, 0, 3);
}

TEST(GrouseredWheel, RefusesTheOtherWheelsOptions) {
    const auto expectRefused = [](Request request, const std::string& option, double value) {
        request.numbers[option] = {value};
        EXPECT_THAT([&] { resultOf(wheelExperiment(), request); }, ThrowsMessage<InputError>(HasSubstr(option)));
    };
    expectRefused(onSand("dem"), "--spacing", 40);
    expectRefused(onSand("dem"), "--slopes", 25);
    expectRefused(onSand("dem"), "--grain", 0.03);
    expectRefused(onSand("sph"), "--torque", 1);
    expectRefused(onSand("sph"), "--slip", 0.5);
    Request domains = onSand("sph");
    domains.words["--domains"] = "";
    expectRefused(domains, "--slopes", 10);
}

TEST(BucketDrum, FillsAndTakesMoreTorqueOnBothEngines) {
    const Result result = resultOf(bucketDrumExperiment(), {});
    const Table &means = result.table("means"), &steps = result.table("steps");
    const std::size_t each = steps.rows.size() / 2;
    for (const std::size_t engine : {0, 1}) {
        EXPECT_NEAR(means.number(engine, "support") / (4 * 2.5 * kGravity), 1, 0.02);

        // It can hold no more than it has swept: a strip as deep as it has sunk, and the segment that it lies in.
        const std::size_t first = engine * each, last = first + each - 1;
        const double depth = steps.number(last, "sinkage_mm") / 1000, chord = 2 * std::sqrt(depth * (0.4 - depth));
        const double swept = 1700 * 0.2 * depth * (0.15 * steps.number(last, "t") + 2 * chord / 3);
        EXPECT_THAT(steps.number(last, "load"), AllOf(Gt(0.2), Lt(swept)));

        double early = 0;
        for (std::size_t k = 0; k < 20; ++k) early += steps.number(first + k, "torque") / 20;
        EXPECT_GT(means.number(engine, "torque"), early + means.number(engine, "load_moment"));
    }
    EXPECT_THAT(means.number(0, "torque") / means.number(1, "torque"), AllOf(Gt(1 / 1.5), Lt(1.5)));
}

}  // namespace
}  // namespace berm::lab
