#include "physics/machine/drive.hpp"
#include "tests/physics/power/test_machines.hpp"

namespace berm {
namespace {

// What the drive and the brakes put on the wheels, at their rims, N.
double rimPull(const Yard& yard) {
    double pull = 0;
    const Drive& drive = *yard.model->powertrain.drive;
    for (std::size_t k = 0; k < drive.wheels.size(); ++k) {
        const auto row = static_cast<int>(yard.state.power.wheels[k].row);
        if (row >= 0) pull += yard.solver.force(row) / drive.wheels[k].radius;
    }
    return pull;
}

TEST(Converter, GivesBackLessPowerThanItTakesAtEverySpeed) {
    const Powertrain train = yardOf(kCart).model->powertrain;
    Drive drive = *train.drive;
    drive.stallRatio = 3;  // the most that a file may have
    for (int turbine = -200; turbine < 400; ++turbine) {
        const ConverterTorques torques = converterTorques(train.engine, drive, 200, turbine);
        ASSERT_LE(torques.turbine * turbine, torques.impeller * 200);
    }
}

TEST(Drive, StallsAtItsStallPointAndLugsFurtherWithThePumps) {
    Yard yard = yardOf(kCart);
    yard.moreRows = [&] {
        for (const Tyre& tyre : yard.model->tyres) {
            Row row = rowAbout(tyre.wheel, yard.model->bodies[tyre.wheel].parent, {0, 1, 0});
            row.kind = Row::Kind::velocity;
            yard.solver.add(row);
        }
    };
    yard.run(6, {{"drive", 1}});
    EXPECT_NEAR(yard.reading.revs / kRpm, 1800, 10);
    // At 1800 rpm the engine gives its whole 180 kW, less 2.4 % for standby, through a ratio of 2000 rpm to 7 km/h.
    EXPECT_NEAR(rimPull(yard) / (0.976 * 180e3 / 1800 * 2 * 0.85 * 2000 / (7 / 3.6)), 1, 0.01);
    yard.run(2, {{"drive", 1}, {"lift", 1}});
    EXPECT_THAT(yard.reading.revs / kRpm, between(1400, 1750));
}

TEST(Drive, ReachesTheSpeedOfEachGearAndFollowsThePedal) {
    Yard yard = yardOf(kCart);
    yard.run(4, {{"drive", 0.3}});
    EXPECT_NEAR(yard.reading.speed * 3.6, 0.3 * 7, 0.15);
    for (const double speed : {7, 12, 21}) {
        yard.run(5, {{"drive", 1}});
        EXPECT_NEAR(yard.reading.speed * 3.6 / speed, 1, 0.05);
        ++yard.switches.gear;
    }
    yard.run(6, {{"drive", -1}});
    EXPECT_NEAR(yard.reading.speed * 3.6 / -8, 1, 0.05);
    EXPECT_EQ(yard.reading.gear, 1);
    EXPECT_EQ(yard.fallbacks, 0);
}

TEST(Drive, ClimbsNoHigherThanTheEnginesWorkAllows) {
    for (const char* file : {kCart, kCrawler}) {
        Yard yard = yardOf(file, 0.3, {.gear = 2});
        const double before = energyOf(yard), start = yard.reading.position.x;
        double engine = 0;
        yard.hold({{"drive", 1}});
        for (int k = 0; k < 600; ++k) {
            yard.step();
            engine += yard.reading.power * kStep;
            ASSERT_GT(yard.reading.position.x, start - 0.03) << "rolled back";
        }
        EXPECT_THAT((energyOf(yard) - before) / engine, between(0.4, 0.85)) << file;
    }
}

TEST(Drive, WheelsCoastAndThenBrakeAsHardAsTheyAreRated) {
    Yard yard = yardOf(kCart, 0, {.gear = 3});
    yard.run(8, {{"drive", 1}});
    yard.run(1, {});
    EXPECT_GT(yard.reading.speed, 5);
    EXPECT_NEAR(yard.reading.revs / kRpm, 2100, 20);
    yard.run(0.4, {{"brake", 0.5}});
    const double before = yard.reading.speed;
    yard.run(1);
    EXPECT_NEAR((before - yard.reading.speed) / kGravity, 0.3, 0.03);
    yard.run(2);
    yard.run(3, {});
    EXPECT_NEAR(yard.reading.speed, 0, 2e-3);
}

TEST(Drive, TheParkingBrakeHoldsOnAHill) {
    for (const char* file : {kCart, kCrawler}) {
        Yard yard = yardOf(file, 0.28);
        yard.run(5, {});
        const Vec3 parked = yard.reading.position;
        yard.run(10);
        EXPECT_LT(glm::distance(yard.reading.position, parked), 1e-3) << file;
    }
}

TEST(Drive, WheelsDifferInATurnAsTheirPathsDo) {
    Yard yard = yardOf(kCart);
    yard.run(5, {{"drive", 1}, {"steer", 1}});
    const std::vector<double> before = yard.reading.angles;
    yard.run(2);
    const double radius = 1.7 / std::tan(yard.reading.angles[1] / 2);
    const auto turned = [&](int body) { return yard.reading.angles[body] - before[body]; };
    EXPECT_NEAR(turned(4) / turned(3), (radius + 1.1) / (radius - 1.1), 0.05);
}

TEST(Drive, AStandingMachineCanSteer) {
    Yard yard = yardOf(kCart);
    yard.run(4, {{"steer", 1}});
    EXPECT_GT(degrees(yard.reading.angles[1]), 35);
}

TEST(Drive, TracksSteerByTheirDifferenceAndBrakeWithoutADriveCommand) {
    for (const double pedal : {0, 1}) {
        Yard yard = yardOf(kCrawler);
        yard.run(3, {{"drive", pedal}, {"steer", 1}});
        const std::vector<double> before = yard.reading.angles;
        const double heading = yard.reading.heading;
        yard.run(1);
        const auto kmh = [&](int body) { return (yard.reading.angles[body] - before[body]) * 0.45 * 3.6; };
        EXPECT_NEAR((kmh(2) - kmh(1)) / 2, 1.8, 0.1);
        EXPECT_NEAR((kmh(2) + kmh(1)) / 2, 3.8 * pedal, 0.2);
        EXPECT_GT(yard.reading.heading - heading, 0.2);
        EXPECT_GT(yard.reading.power, 20e3);
        yard.run(0.7, {});
        EXPECT_NEAR(yard.reading.speed, 0, 0.01);
    }
}

TEST(Drive, TheDeceleratorSlowsTheEngineAndTheMachineWithIt) {
    Yard yard = yardOf(kCrawler);
    yard.run(6, {{"drive", 1}, {"decelerate", 1}});
    EXPECT_NEAR(yard.reading.revs / kRpm, 0.42 * 1850, 40);
    EXPECT_NEAR(yard.reading.speed * 3.6, 0.42 * 3.8, 0.15);
}

// Other simulators are reported to wind torque up against a wall until parts fly off.
TEST(Drive, AMinuteAgainstTheRimWindsNothingUp) {
    for (const char* file : {kCart, kCrawler, kExcavator}) {
        Yard yard(file, TestGround(), {51, 30}, {});
        const bool motors = !yard.model->powertrain.drive;
        if (motors) {
            yard.hold({{"track_left", 1}, {"track_right", 1}});
        } else {
            yard.hold({{"drive", 1}});
        }
        yard.run(10);
        const double early = energyOf(yard), weight = yard.model->mass() * kGravity;
        for (int k = 0; k < 60 * kStepsPerSecond; ++k) {
            yard.step();
            const std::vector<ActuatorState>& actuators = yard.state.power.actuators;
            ASSERT_LT(motors ? (actuators[4].force + actuators[5].force) / 0.44 : rimPull(yard), weight) << file;
            ASSERT_LE(yard.reading.power, yard.model->powertrain.engine.power * 1.001);
            ASSERT_LT(energyOf(yard) - early, 0.3 * weight);
        }
        const MachineView machine{*yard.model, yard.state, yard.bodies};
        for (int body = 1; body < static_cast<int>(yard.bodies.size()); ++body) {
            const Hinge hinge = machine.hinge(body);
            EXPECT_LT(glm::distance(hinge.a.inWorld(yard.bodies), hinge.b.inWorld(yard.bodies)), 1e-3);
        }
        EXPECT_THAT(yard.reading.position.x, between(53, 60));
        EXPECT_NEAR(yard.reading.speed, 0, 0.05);
    }
}

}  // namespace
}  // namespace berm
