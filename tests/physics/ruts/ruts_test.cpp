#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/physics/ruts/wagon.hpp"

namespace berm::test {
namespace {

// It compacts, and is too strong to be pushed aside.
Soil softLoam() {
    Soil soil = soilOf(30, 15e3, 0.3);
    soil.compressionIndex = 0.15;
    soil.preconsolidation = 50e3;
    return soil;
}

// It is pushed aside, and does not compact.
Soil sand() {
    Soil soil = soilOf(31);
    soil.youngsModulus = 1e7;
    return soil;
}

Soil rock() {
    Soil soil = soilOf(35, 150e3);
    soil.youngsModulus = 1e8;
    return soil;
}

struct Pass {
    double front = 0, both = 0;  // the rut's depth behind the front tyre, and behind both, m
    double jolt = 0;             // m/s^2
    double resistance = 0;       // of the front tyre
};

// Over the two metres that begin `at` metres ahead.
Pass passOver(Wagon& wagon, double at, double speed) {
    Pass pass;
    const double level = wagon.height({0, 0});
    wagon.driveTo(at + 0.6, speed);
    pass.front = level - wagon.meanGround(at);
    pass.resistance = wagon.bearing.rollingResistance(wagon.footprints.at(0).sole.key);
    for (int k = 0; k < 600 && wagon.gone() < at + 5; ++k) {
        const double before = wagon.state.bodies[0].velocity.z;
        wagon.step();
        pass.jolt = std::max(pass.jolt, std::abs(wagon.state.bodies[0].velocity.z - before) / kStep);
    }
    pass.both = level - wagon.meanGround(at);
    EXPECT_EQ(wagon.terrain.massGained().total(), 0);
    return pass;
}

Pass passOn(const Soil& soil, double speed, double cell = 0.1, const Wagon::Build& build = {}) {
    Wagon wagon(soil, flatSite({40, 24}, cell), build);
    wagon.run(1);
    return passOver(wagon, 4 + square(speed) / 6, speed);
}

// The integral of 1 - 1/w down through the soil, under a round patch.
double settlementByLaw(const Soil& soil, double load, double area) {
    constexpr double kSlice = 1e-3;
    double sunk = 0;
    for (double depth = kSlice / 2; depth < 3;) {
        const double stress = load / area * (1 - std::pow(1 + area / kPi / square(depth), -1.5));
        const double w = std::clamp(1 + soil.compressionIndex * std::log(stress / soil.preconsolidation), 1.0, 1.2);
        depth += kSlice / w;
        sunk += kSlice - kSlice / w;
    }
    return sunk;
}

// The flat and the front of the wheel both bear.
double contactArea(const Wagon& wagon, double sinkage) {
    const double flat = wagon.footprints.at(0).halfSize.x;
    return Wagon::kWidth * (flat + std::sqrt(square(flat) + 2 * Wagon::kRadius * sinkage));
}

TEST(Ruts, FollowTheCompactionLawAsTheLoadDoubles) {
    for (const double mass : {12e3, 24e3}) {
        Wagon wagon(softLoam(), flatSite({24, 12}), {.mass = mass});
        const Pass pass = passOver(wagon, 9, 2);
        const double expected = settlementByLaw(softLoam(), mass * kGravity / 4, contactArea(wagon, pass.front));
        EXPECT_NEAR(pass.front, expected, 0.15 * expected) << mass;
        EXPECT_GT(wagon.terrain.topCompaction(wagon.terrain.nearest(wagon.start + Vec2(6, Wagon::kTread / 2))), 1.05);
        EXPECT_LT(wagon.meanGround(5, 0.6), 1e-9) << "no berm";
    }
}

// Terzaghi's q = rho g (D Nq + B Ngamma / 2), with the published Nq = 20.63 and Ngamma = 25.99 at 31 degrees.
TEST(Ruts, InSandAreAsDeepAsBearsTheTyreAndHaveBerms) {
    Wagon wagon(sand(), flatSite({24, 12}), {.mass = 28e3});
    wagon.driveTo(6, 2);
    const Footprint& print = wagon.footprints.at(0);
    const double depth = -wagon.height(print.centre), width = std::min(2 * print.halfSize.x, Wagon::kWidth);
    const double capacity = sand().density * kGravity * (depth * 20.63 + width * 25.99 / 2);
    EXPECT_GT(depth, 0.03);
    EXPECT_NEAR(print.load / contactArea(wagon, depth), capacity, 0.08 * capacity);
    wagon.driveTo(10, 2);
    for (const double aside : {-0.65, 0.65}) EXPECT_GT(wagon.meanGround(5, aside), depth / 2);
    EXPECT_EQ(wagon.terrain.massGained().total(), 0);
}

TEST(Ruts, DoNotDependOnSpeedCellOrHeadingAndRideSmoothly) {
    for (const Soil& soil : {softLoam(), sand()}) {
        const Pass plain = passOn(soil, 2);
        const Wagon::Build askew{.heading = 0.5};
        for (const Pass& pass : {plain, passOn(soil, 8), passOn(soil, 2, 0.05, askew), passOn(soil, 2, 0.25, askew)}) {
            EXPECT_NEAR(pass.front, plain.front, 0.15 * plain.front) << soil.cohesion;
            EXPECT_LT(pass.jolt, 0.1 * kGravity) << soil.cohesion;
        }
    }
}

TEST(Ruts, DeepenLessWithEachPass) {
    Wagon wagon(sand(), flatSite({24, 12}), {});
    const Pass first = passOver(wagon, 4, 2);
    EXPECT_GT(first.both, first.front);
    EXPECT_LT(first.both - first.front, first.front);
    double depth = first.both, gain = first.both;
    for (const double end : {0.0, 9.0, 0.0}) {
        wagon.driveTo(end, 2);
        const double now = -wagon.meanGround(4);
        EXPECT_GE(now, depth - 1e-3);
        EXPECT_LT(now - depth, gain);
        gain = now - depth, depth = now;
    }
}

TEST(Ruts, SpoilIsPackedAndRockIsNotTouched) {
    Wagon wagon(softLoam(), flatSite({24, 12}), {});
    wagon.loosen(0.25);
    for (Body& body : wagon.state.bodies) body.pose.position.z += wagon.height({0, 0});
    const Cell cell = wagon.terrain.nearest(wagon.start + Vec2(6, Wagon::kTread / 2));
    EXPECT_LT(wagon.terrain.topCompaction(cell), 0.8);
    EXPECT_GT(passOver(wagon, 5, 2).both, 0.075) << "the swell is all taken back";
    EXPECT_GT(wagon.terrain.topCompaction(cell), 1);

    Wagon onRock(rock(), flatSite({24, 12}), {});
    EXPECT_EQ(passOver(onRock, 5, 3).resistance, 0);
    EXPECT_TRUE(onRock.terrain.tiles().empty());
}

// The soil yields at between the preconsolidation stress and the tyre's pressure, which bounds the work in the ruts.
TEST(Ruts, TakeTheirWorkFromACoastingWagon) {
    const auto dragOn = [](const Soil& soil, double& depth, double& pressure) {
        Wagon wagon(soil, flatSite({30, 12}), {});
        wagon.driveTo(6, 4);
        wagon.coasting = true;
        wagon.run(0.5);
        const double before = wagon.state.bodies[0].velocity.x;
        wagon.run(1);
        depth = -wagon.meanGround(wagon.gone() - 4);
        pressure = wagon.footprints.at(0).load / contactArea(wagon, 0);
        return (before - wagon.state.bodies[0].velocity.x) * 18600;  // with the wheels' turning mass
    };
    Soil unyielding = softLoam();
    unyielding.compressionIndex = 0;
    double depth = 0, pressure = 0;
    const double elastic = dragOn(unyielding, depth, pressure);
    const double drag = dragOn(softLoam(), depth, pressure) - elastic;
    EXPECT_GT(drag, 2 * Wagon::kWidth * depth * softLoam().preconsolidation);
    EXPECT_LT(drag, 2 * Wagon::kWidth * depth * pressure);
}

TEST(Ruts, AParkedWagonSinksSoonAndThenStays) {
    for (const Soil& soil : {softLoam(), sand()}) {
        Wagon wagon(soil, shapedSite({12, 12}, [](double x, double y) { return 0.1 * x + 0.1 * y; }), {});
        const double ground = wagon.groundAt(Wagon::kWheelbase / 2);
        wagon.run(6);
        EXPECT_LT(wagon.groundAt(Wagon::kWheelbase / 2), ground - 0.01);
        const Vec3 parked = wagon.body().position;
        wagon.run(20);
        EXPECT_LT(glm::distance(wagon.body().position, parked), 1e-3) << soil.cohesion;
    }
}

TEST(Ruts, AParkedWagonSinksAsDeepOnAnyGridAndItsPitHasNoMoat) {
    const auto depthOn = [](double cell, double heading) {
        Wagon wagon(soilOf(15, 4000, 0.15), flatSite({12, 12}, cell), {.heading = heading});
        wagon.run(5);
        const double axle = Wagon::kWheelbase / 2, depth = -wagon.groundAt(axle);
        for (int k = -10; k <= 10; ++k) EXPECT_LT(-wagon.groundAt(axle + 0.1 * k), 1.25 * depth) << cell;
        return depth;
    };
    const double plain = depthOn(0.1, 0);
    EXPECT_NEAR(depthOn(0.05, 0), plain, 0.15 * plain);
    EXPECT_NEAR(depthOn(0.1, 0.65), plain, 0.15 * plain);
    EXPECT_NEAR(depthOn(0.25, 0), plain, 0.15 * plain);
}

TEST(Spinning, TyresDigInAndThrowTheSoilBehind) {
    for (const double cell : {0.1, 0.25}) {
        Wagon wagon(soilOf(32, 20e3, 0.25), flatSite({14, 12}, cell), {});
        wagon.tied = true;
        wagon.treadSpeed = 1.5;
        wagon.run(2);
        const double rear = -Wagon::kWheelbase / 2, early = -wagon.groundAt(rear);
        wagon.run(2);
        const double late = -wagon.groundAt(rear);
        // 6 m of tread have each dragged a layer of 15 mm out from under a contact 0.5 to 1 m long.
        EXPECT_GT(late, 6 * 0.015 / 1.0) << cell;
        EXPECT_LT(late, 6 * 0.015 / 0.5) << cell;
        EXPECT_GT(late, 1.5 * early) << cell;
        EXPECT_GT(wagon.meanGround(rear - 2.7), 0.02) << cell;
        EXPECT_LT(wagon.meanGround(Wagon::kWheelbase / 2 + 1.2), 1e-3) << cell;
        EXPECT_EQ(wagon.terrain.massGained().total(), 0);
    }
    Wagon wagon(rock(), flatSite({14, 12}), {});
    wagon.tied = true;
    wagon.treadSpeed = 1.5;
    wagon.run(3);
    EXPECT_TRUE(wagon.terrain.tiles().empty());
}

}  // namespace
}  // namespace berm::test
