#include "physics/machine/engine.hpp"
#include "tests/physics/power/test_machines.hpp"

namespace berm {
namespace {

constexpr int kBoom = 0, kStick = 1, kBucket = 2, kLeftTrack = 4;  // the excavator's actuators
constexpr int kLift = 0, kSteer = 1;                               // the cart's

// From the piston's own size and speed, L/min.
double pistonFlow(const Yard& yard, int actuator) {
    const Cylinder& c = yard.model->actuators[actuator].cylinder;
    const double speed = yard.state.power.actuators[actuator].speed;
    return 60000 * c.count * kPi / 4 * (square(c.bore) - (speed < 0 ? square(c.rod) : 0)) * std::abs(speed);
}

double travelOf(const Yard& yard, int actuator) {
    return yard.state.power.actuators[actuator].position - yard.model->actuators[actuator].cylinder.closed;
}

TEST(Engine, NeverGivesMoreThanItsRatedPowerAndPullsHardestAtItsPeak) {
    const Engine engine = yardOf(kCart).model->powertrain.engine;
    for (double speed = 10; speed < 1.2 * engine.rated; speed += 1) {
        ASSERT_LE(fullTorque(engine, speed) * speed, 180e3 * (1 + 1e-12));
        ASSERT_LE(fullTorque(engine, speed), fullTorque(engine, 1400 * kRpm) + 1e-9);
    }
    EXPECT_NEAR(fullTorque(engine, 1400 * kRpm), 1.3 * 180e3 / (2000 * kRpm), 1e-6);
}

TEST(Engine, LugsToWhereItsCurveMeetsTheLoadAndRecovers) {
    const Engine engine = yardOf(kCart).model->powertrain.engine;
    EngineState state = steadyEngine(engine, engine.rated);
    const double free = state.speed, load = 0.95 * engine.ratedTorque();
    double fuel = 0;
    for (int k = 0; k < 600; ++k) fuel = turnEngine(engine, load, state);
    EXPECT_NEAR(state.speed / engine.rated, 1, 0.01);
    // Diesels of this size burn 200 to 230 g/kWh at full load; the fuel weighs 835 g/L.
    EXPECT_THAT(835 * fuel / (state.torque * state.speed * kStep / 3.6e6), between(200, 230));
    for (int k = 0; k < 1200; ++k) turnEngine(engine, 1.15 * load, state);
    EXPECT_THAT(state.speed / engine.rated, between(0.8, 0.92));
    EXPECT_NEAR(fullTorque(engine, state.speed) / (1.15 * load + standbyTorque(engine, state.speed)), 1, 0.002);
    for (int k = 0; k < 60; ++k) turnEngine(engine, 0, state);
    EXPECT_NEAR(state.speed, free, 0.01);
}

TEST(Engine, StartsFromColdAndNothingMovesUntilTheLockIsOpen) {
    Yard yard = yardOf(kExcavator, 0, Switches::cold());
    const double boom = travelOf(yard, kBoom);
    yard.run(1, {{"boom", -1}});
    EXPECT_EQ(yard.reading.revs, 0);
    EXPECT_EQ(yard.reading.fuel, 0);
    yard.switches.ignition = true;
    yard.run(0.5);
    EXPECT_THAT(yard.reading.revs / kRpm, between(100, 400));
    yard.run(2.5);
    EXPECT_NEAR(yard.reading.revs / kRpm, 950, 60);
    EXPECT_NEAR(travelOf(yard, kBoom), boom, 1e-4);

    yard.switches.lock = false;
    yard.run(1.5, {{"boom", 1}});
    EXPECT_NEAR(pistonFlow(yard, kBoom), 430 * yard.reading.revs / (2000 * kRpm), 8);
    yard.switches.ignition = false;
    yard.run(8);
    EXPECT_EQ(yard.reading.revs, 0);
}

TEST(Pumps, ShareTheirFlowBetweenTheOpenValves) {
    Yard yard = yardOf(kExcavator);
    yard.run(1, {{"boom", 1}, {"stick", 1}});
    const double pumped = 430 * yard.reading.revs / (2000 * kRpm);
    EXPECT_NEAR(pistonFlow(yard, kBoom) + pistonFlow(yard, kStick), pumped, 0.03 * pumped);
    EXPECT_NEAR(pistonFlow(yard, kBoom) / pistonFlow(yard, kStick), 430.0 / 285, 0.05);
}

TEST(Pumps, OneThatIsShortOfOilSlowsOnlyWhatItFeeds) {
    Yard yard = yardOf(kExcavator);
    yard.run(4, {{"swing", 1}, {"track_left", 0.7}, {"track_right", 0.7}});
    EXPECT_EQ(yard.state.power.actuators[kLeftTrack].share, 1);
    EXPECT_LT(yard.state.power.actuators[kLeftTrack + 1].share, 0.8);
}

TEST(Pumps, ServeTheSteeringFirst) {
    Yard yard = yardOf(kCart);
    yard.run(1, {{"drive", 0.5}});
    yard.run(0.8, {{"drive", 0.5}, {"lift", 1}, {"steer", 1}});
    EXPECT_EQ(yard.state.power.actuators[kSteer].share, 1);
    EXPECT_NEAR(pistonFlow(yard, kLift), 235 * yard.reading.revs / (2000 * kRpm) - 70, 5);
}

TEST(Pumps, CutTheirFlowAsThePressureRises) {
    Yard yard = yardOf(kExcavator);
    yard.run(3, {{"stick", 1}});
    yard.run(1.5, {{"boom", -0.7}});
    yard.moreRows = [&] {  // 1.5 t on the bucket
        Row row = rowAlong(yard.bodies, yard.model->tools[0].body, kNoBody, yard.edge(), {0, 0, -1});
        row.lower = row.upper = 1.5e4;
        yard.solver.add(row);
    };
    yard.run(1.5, {{"boom", 1}});
    EXPECT_GT(yard.reading.pressure, 17e6);
    EXPECT_NEAR(yard.reading.pressure * pistonFlow(yard, kBoom) / 60000 / yard.model->powertrain.power, 1, 0.07);
    EXPECT_LT(yard.reading.revs, 2000 * kRpm);
}

TEST(Hydraulics, NeverGiveMoreWorkThanTheEngineDid) {
    Yard yard = yardOf(kExcavator);
    double engine = 0, work = 0;
    for (int k = 0; k < 30 * kStepsPerSecond; ++k) {
        for (int lever = 0; lever < 4; ++lever) yard.levers[lever] = 2.4 * scatter(k / 70 * 4 + lever) - 1.2;
        yard.step();
        engine += yard.reading.power * kStep;
        for (const ActuatorState& now : yard.state.power.actuators)
            work += std::max(0.0, now.force * now.speed * kStep);
        ASSERT_GT(yard.reading.revs, 1500 * kRpm);
    }
    EXPECT_THAT(work / engine, between(0.2, kPumpEfficiency));
    EXPECT_THAT(yard.reading.fuel * 120, between(10, 22));  // L/h
}

TEST(Hydraulics, ALoadComesDownOnItsOwnWeightAtIdle) {
    Yard yard = yardOf(kCart);
    yard.run(3, {{"lift", 1}});
    yard.switches.throttle = 0;
    yard.run(5, {});
    const double idling = yard.reading.power;
    yard.run(1, {{"lift", -1}});
    EXPECT_NEAR(pistonFlow(yard, kLift), 275, 10);  // the pump gives 100
    EXPECT_LT(yard.reading.power, 1.2 * idling);
}

TEST(Hydraulics, FloatLaysTheArmOnTheGroundAndTheLeverStillRaisesIt) {
    Yard yard = yardOf(kCart);
    yard.switches.floating = true;
    yard.run(4, {});
    EXPECT_NEAR(yard.reading.parts[2].toParent({3, 0, 0}).z, 0, 0.03);
    EXPECT_EQ(yard.state.power.actuators[kLift].force, 0);
    yard.run(2, {{"lift", 1}});
    EXPECT_GT(yard.reading.parts[2].toParent({3, 0, 0}).z, 1);
}

TEST(Hydraulics, AKickOutHoldsTheLeverUntilItsMark) {
    for (const bool armed : {false, true}) {
        Yard yard = yardOf(kCart);
        yard.switches.kickOuts = armed;
        const double start = travelOf(yard, kLift);
        yard.run(0.2, {{"lift", 1}});
        yard.run(4, {});
        EXPECT_NEAR(travelOf(yard, kLift), armed ? 0.6 : start + 0.02, 0.015);
    }
}

TEST(Hydraulics, AShutValveGivesWayAtItsPortRelief) {
    Yard yard = yardOf(kExcavator);
    const Actuator& bucket = yard.model->actuators[kBucket];
    const MachineView machine{*yard.model, yard.state, yard.bodies};
    double push = 0;
    yard.moreRows = [&] {
        Row row = rowBetween(machine.anchor(bucket.cylinder.rodEnd), machine.anchor(bucket.cylinder.base), yard.bodies);
        row.lower = row.upper = -push * 35e6 * kPi / 4 * square(0.115);
        yard.solver.add(row);
    };
    const double start = travelOf(yard, kBucket);
    push = 1.04;
    yard.run(0.3);
    EXPECT_NEAR(travelOf(yard, kBucket), start, 1e-4);
    EXPECT_FALSE(yard.reading.relieving);
    push = 1.16;
    yard.run(0.05);
    EXPECT_LT(travelOf(yard, kBucket), start - 0.002);
    EXPECT_TRUE(yard.reading.relieving);
}

TEST(Hydraulics, APistonIsCushionedIntoItsStopAndThenItsOilGoesOverTheRelief) {
    Yard yard = yardOf(kExcavator);
    yard.run(0.5, {{"bucket", 1}});
    double speed = yard.state.power.actuators[kBucket].speed;
    for (int k = 0; k < 240; ++k) {
        yard.step();
        const double now = yard.state.power.actuators[kBucket].speed;
        ASSERT_LT(speed - now, 0.08);  // from 0.4 m/s, so over five steps at least
        speed = now;
    }
    EXPECT_NEAR(travelOf(yard, kBucket), 1.12, 1e-3);
    EXPECT_TRUE(yard.reading.relieving);
    EXPECT_EQ(yard.reading.pressure, 35e6);
    EXPECT_GT(yard.reading.power, 40e3);
    yard.run(1, {});
    EXPECT_FALSE(yard.reading.relieving);
    EXPECT_LT(yard.reading.power, 5e3);
}

TEST(Hydraulics, OpposedCylindersSteerAlikeBothWaysAndHold) {
    std::vector<double> angles;
    for (const double way : {1, -1}) {
        Yard yard = yardOf(kCart);
        yard.run(1, {{"drive", 0.5}, {"steer", way}});
        yard.run(1, {{"drive", 0.5}});
        angles.push_back(yard.reading.angles[1]);
        yard.run(3);
        EXPECT_NEAR(yard.reading.angles[1], angles.back(), 1e-3);
        yard.run(2, {{"drive", 0.5}, {"steer", way}});
        EXPECT_NEAR(way * yard.reading.angles[1], yard.model->actuators[kSteer].mostAngle, 0.01);
    }
    // 70 L/min for a second, into a bore and a ring, on a lever of 0.344 m.
    EXPECT_NEAR(angles[0], std::asin(70.0 / 60000 / (kPi / 4 * (2 * square(0.075) - square(0.045))) / 0.344), 0.03);
    EXPECT_NEAR(angles[0], -angles[1], 1e-3);
}

TEST(Excavator, StaysOnItsTracksWhenTheBoomIsSlammedAtFullReachOverTheSide) {
    Yard yard = yardOf(kExcavator);
    yard.hold({{"boom", 1}, {"stick", 1}, {"swing", 0.4}});
    while (yard.reading.swing < radians(86)) yard.step();
    double roll = 0;
    for (const double lever : {-1, 0, -1, 1, -1, 1, 1, 1, 1, 0}) {
        yard.hold({{"boom", lever}});
        for (int k = 0; k < 45; ++k) yard.step(), roll = std::max(roll, std::abs(yard.reading.roll));
    }
    EXPECT_LT(degrees(roll), 2);
}

TEST(Excavator, HasTwoTravelRanges) {
    Yard yard = yardOf(kExcavator);
    yard.run(3, {{"track_left", 1}, {"track_right", 1}});
    EXPECT_NEAR(yard.reading.speed * 3.6, 3, 0.15);
    yard.switches.gear = 2;
    yard.run(3);
    EXPECT_NEAR(yard.reading.speed * 3.6, 5.5, 0.2);

    // The high range alone has too little pull for this hill, so the motors shift down.
    Yard hill = yardOf(kExcavator, 0.58, {.gear = 2});
    hill.run(5, {{"track_left", 1}, {"track_right", 1}});
    EXPECT_GT(hill.reading.speed, 0.3);
}

TEST(PlainMachine, MovesAtItsFlowUpToItsPowerLimit) {
    Yard yard = yardOf(kPlain);
    yard.run(1, {{"lift", 1}});
    const double before = energyOf(yard);
    yard.run(1);
    EXPECT_NEAR(energyOf(yard) - before, 20e3, 1500);
    yard.run(0.8, {{"lift", -1}});
    EXPECT_NEAR(pistonFlow(yard, kLift), 200, 10);
    yard.run(2, {{"go", 1}});
    EXPECT_NEAR(yard.reading.speed, 10 * kRpm * 0.45, 0.02);
}

}  // namespace
}  // namespace berm
