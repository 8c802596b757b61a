// The shipped excavator against the brochure figures of its class, with 10 % allowed beyond their range.
#include <gmock/gmock.h>

#include <cmath>

#include "physics/machine/actuators.hpp"
#include "physics/machine/linkage.hpp"
#include "tests/physics/machine/yard.hpp"

namespace berm {
namespace {

constexpr int kBoom = 0, kStick = 1, kBucket = 2;  // actuators

auto inClass(double low, double high) {
    return testing::AllOf(testing::Ge(0.9 * low), testing::Le(1.1 * high));
}

// The ground is out of the arm's way: the machine stands on a mesa.
TestGround mesa() {
    return TestGround([](const Vec2& p) { return p.x < 32.3 ? 0.0 : -20.0; });
}

double secondsToTheStop(Yard& yard, int actuator, double lever) {
    const Cylinder& cylinder = yard.model->actuators[actuator].cylinder;
    yard.hold({{yard.model->actuators[actuator].name, lever}});
    const double stop = cylinder.closed + (lever * yard.model->actuators[actuator].sense > 0 ? cylinder.stroke : 0);
    int steps = 0;
    for (; steps < 600 && std::abs(yard.state.power.actuators[actuator].position - stop) > 0.02; ++steps) yard.step();
    yard.run(1);
    return steps * kStep;
}

// Ties the cutting edge to the world along a direction, and works one lever until it stalls.
double stallForce(Yard& yard, int actuator, double lever) {
    const int joint = yard.model->actuators[actuator].joint;
    const Vec3 across = glm::normalize(glm::cross(yard.edge() - yard.reading.parts[joint].position, Vec3(0, 1, 0)));
    int row = 0;
    yard.moreRows = [&] {
        row = yard.solver.add(
            rowAlong(yard.bodies, yard.state.firstBody + yard.model->tools[0].body, kNoBody, yard.edge(), across));
        for (int k = 0; k < 3; ++k) {
            yard.solver.add(rowAlong(yard.bodies, 0, kNoBody, Vec3(0), Mat3(1)[k]));
            yard.solver.add(rowAbout(0, kNoBody, Mat3(1)[k]));
        }
    };
    yard.run(0.5, {{yard.model->actuators[actuator].name, lever}});
    EXPECT_NEAR(yard.reading.strains[actuator], 1, 1e-6);
    yard.moreRows = nullptr;
    return std::abs(yard.solver.force(row));
}

TEST(Excavator, StartsStillWithItsEdgeClearAtHalfReach) {
    Yard yard;
    EXPECT_THAT(yard.model->mass(), inClass(21000, 22500));
    const Vec3 edge = yard.edge();
    EXPECT_NEAR(edge.z, 0.3, 1e-6);
    EXPECT_NEAR(edge.x - 30, 9.8 / 2, 0.5);
    for (int k = 0; k < 120; ++k) {
        yard.step();
        ASSERT_LT(glm::distance(yard.edge(), edge), 0.002);
    }
    EXPECT_EQ(yard.reading.parts.size(), yard.model->parts.size());
}

TEST(Excavator, HasTheWorkingRangeOfItsClass) {
    Yard yard(mesa());
    yard.run(6, {{"boom", 1}, {"stick", 1}, {"bucket", -1}});
    EXPECT_THAT(yard.edge().z, inClass(9.4, 10));
    yard.hold({{"boom", -0.5}});
    for (int k = 0; k < 1200 && yard.edge().z > 0; ++k) yard.step();
    EXPECT_THAT(yard.edge().x - 30, inClass(9.8, 9.8));
    yard.run(4, {{"boom", -1}});
    yard.hold({{"stick", -0.3}});
    double depth = 0;
    for (int k = 0; k < 300; ++k) yard.step(), depth = std::max(depth, -yard.edge().z);
    EXPECT_THAT(depth, inClass(6.7, 6.7));
}

TEST(Excavator, CylindersTakeTheTimeThatTheirFlowGives) {
    Yard yard(mesa());
    yard.run(6, {{"boom", 1}, {"stick", 1}, {"bucket", -1}});
    // Volume over flow, plus up to half a second for the valve to open and the cushion to close.
    const auto expect = [&](int actuator, double lever, double litres, double perMinute) {
        EXPECT_NEAR(secondsToTheStop(yard, actuator, lever), 60 * litres / perMinute + 0.25, 0.25) << actuator;
    };
    expect(kBucket, 1, 11.6, 250);
    expect(kBucket, -1, 6.0, 190);
    expect(kStick, -1, 21.3, 380);
    expect(kStick, 1, 10.8, 285);
    expect(kBoom, -1, 15.0, 270);
}

TEST(Excavator, StallsAtTheForcesOfItsClass) {
    Yard yard;
    yard.run(1.5, {{"boom", 1}});
    yard.run(1, {{"stick", 1}});
    yard.run(0.4, {{"bucket", 1}});
    yard.run(1, {});
    EXPECT_THAT(stallForce(yard, kBucket, 1), inClass(140e3, 149e3));
    yard.run(1, {});
    EXPECT_THAT(stallForce(yard, kStick, -1), inClass(107e3, 107e3));
}

TEST(Excavator, SwingsUpToSpeedWithoutTurningItsTracksOrDroppingItsArm) {
    Yard yard;
    yard.run(0.5, {{"swing", 1}});
    EXPECT_LT(degrees(yard.reading.swing), 10);  // with no inertia it would be 35
    yard.run(5.5);
    const double before = yard.reading.swing;
    yard.run(10);
    EXPECT_THAT((yard.reading.swing - before) / 10 * 30 / kPi, inClass(11.3, 12.4));
    yard.run(4, {});
    EXPECT_NEAR(degrees(yard.reading.heading), 0, 0.2);
    EXPECT_NEAR(yard.edge().z, 0.3, 0.02);
}

TEST(Excavator, DeliversNoMoreThanItsPower) {
    Yard yard;
    yard.run(3, {{"stick", 1}});
    yard.run(1.5, {{"boom", -0.7}});
    yard.run(1, {{"boom", 1}, {"swing", 1}});
    double work = 0;
    for (int k = 0; k < 60; ++k) yard.step(), work += yard.reading.power * kStep;
    EXPECT_NEAR(work / yard.model->powertrain.engine.power, 0.95, 0.05 + 1e-9);
}

TEST(Excavator, KeepsItsLinkageTogetherAndInsideItsStopsUnderSlammedLevers) {
    Yard yard(TestGround([](const Vec2& p) { return 0.8 * std::sin(p.x / 3) * std::cos(p.y / 4); }));
    Linkage linkage(*yard.model);
    for (int k = 0; k < 120 * kStepsPerSecond; ++k) {
        for (int lever = 0; lever < 6; ++lever)
            yard.levers[lever] = std::round(2.9 * scatter(k / 90 * 6 + lever) - 1.45);
        const Vec3 before = yard.reading.position;
        yard.step();
        ASSERT_LT(glm::distance(yard.reading.position, before) / kStep, 4);
        for (const int actuator : {kBoom, kStick, kBucket}) {
            const Cylinder& cylinder = yard.model->actuators[actuator].cylinder;
            ASSERT_NEAR(yard.state.power.actuators[actuator].position, cylinder.closed + cylinder.stroke / 2,
                        cylinder.stroke / 2 + 0.01);
        }
        // The second route to the edge is by the hinges' angles alone. Each hinge gives by 2 r (omega h)^2.
        linkage.root = yard.reading.parts[0];
        linkage.angles = yard.reading.angles;
        ASSERT_EQ(linkage.assemble(), -1);
        ASSERT_LT(glm::distance(linkage.tool().position, yard.edge()), 0.05);
    }
    EXPECT_EQ(yard.fallbacks, 0);
}

TEST(Valve, HasADeadBandAndIsFineNearIt) {
    EXPECT_EQ(metering(0.04), 0);
    EXPECT_EQ(metering(std::nan("")), 0);
    EXPECT_LT(metering(0.25), 0.1);
    EXPECT_EQ(metering(-7), -1);
    const Actuator actuator{.sense = -1, .speed = {2, 4}};
    EXPECT_NEAR(metering(leverFor(actuator, 0.5)), -0.25, 1e-12);
    EXPECT_NEAR(metering(leverFor(actuator, -3)), 0.75, 1e-12);
}

}  // namespace
}  // namespace berm
