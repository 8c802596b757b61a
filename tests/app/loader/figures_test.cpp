// The shipped loader against its class's figures, on hard ground that its bucket passes through.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "app/files/data_folder.hpp"
#include "app/scenario/machine_file.hpp"
#include "physics/earthmoving/tool_geometry.hpp"
#include "physics/machine/linkage.hpp"
#include "physics/machine/machine.hpp"
#include "tests/physics/multibody/test_ground.hpp"

namespace berm {
namespace {

enum Lever { kDrive, kSteer, kLift, kTilt, kBrake };

const MachineModel& loader() {
    static const auto model = readMachineFile(dataFolder() / "assets/machines/loader.json");
    return *model;
}

int bodyNamed(const std::string& name) {
    const auto named = [&](const BodyModel& body) { return body.name == name; };
    return static_cast<int>(std::find_if(loader().bodies.begin(), loader().bodies.end(), named) -
                            loader().bodies.begin());
}

class Apron {
public:
    explicit Apron(const TestGround::Height& height = [](const Vec2&) { return 0.0; }) : ground(height) {
        ground.size = {1000, 100};
        ground.cohesion = 150e3;
        ground.modulus = 1e8;
        state = placeMachine(loader(), 0, {50, 50}, 0, ground, bodies);
        readMachine(loader(), state, bodies, reading);
    }

    void step() {
        solver.clear();
        addMachineRows(loader(), levers, switches, ground, bodies, state, solver);
        if (moreRows) moreRows();
        solver.solve(bodies, {0, 0, -kGravity});
        advance(bodies);
        finishMachineStep(loader(), bodies, solver, state);
        readMachine(loader(), state, bodies, reading);
    }

    // Holds one lever until `done`, and gives the time that it took.
    double until(Lever lever, double position, const std::function<bool()>& done, double limit = 12) {
        levers[lever] = position;
        int steps = 0;
        for (; steps < limit * kStepsPerSecond && !done(); ++steps) step();
        levers[lever] = 0;
        return steps * kStep;
    }
    void hold(Lever lever, double position, double seconds) {
        until(
            lever, position, [] { return false; }, seconds);
    }
    void rest(double seconds) { hold(kBrake, 1, seconds); }

    Pose bucket() const { return MachineView{loader(), state, bodies}.tool(); }
    Vec3 pin() const { return reading.parts[bodyNamed("bucket")].position; }
    double rackBack() const { return degrees(std::asin((bucket().rotation * Vec3(1, 0, 0)).z)); }
    double angle(const std::string& body) const { return degrees(reading.angles[bodyNamed(body)]); }

    // A row that moves a point of the bucket straight up at this speed.
    int holdBucket(const Vec3& point, double speed, int number) {
        Row row = rowAlong(bodies, bodyNamed("bucket"), kNoBody, point, {0, 0, 1});
        row.kind = Row::Kind::velocity;
        row.speed = speed;
        row.compliance = 1e-10;
        row.key = rowKey(RowOwner::rig, 0, number);
        return solver.add(row);
    }

    TestGround ground;
    std::vector<Body> bodies;
    MachineState state;
    BodySolver solver;
    Levers levers{};
    Switches switches;
    MachineReading reading;
    std::function<void()> moreRows;
};

testing::AssertionResult withinATenth(double value, double least, double most) {
    if (value >= 0.9 * least && value <= 1.1 * most) return testing::AssertionSuccess();
    return testing::AssertionFailure() << value << " is not within 10 % of " << least << " to " << most;
}

testing::AssertionResult withinATenth(double value, double figure) {
    return withinATenth(value, figure, figure);
}

TEST(Loader, HasTheMassAndBucketOfItsClass) {
    EXPECT_NEAR(loader().mass(), 18200, 100);
    const ToolGeometry bucket(loader().tools[0].shape);
    // ISO 7546: a heap with slopes of 1 in 2 on the mouth.
    const double mouth = bucket.chordLength();
    EXPECT_NEAR(bucket.capacity() + square(mouth) * (bucket.shape().width / 8 - mouth / 24), 3.1, 0.05);
}

TEST(Loader, StartsAtRestWithItsBucketLevelAndClear) {
    Apron apron;
    for (int second = 0; second < 2; ++second) {
        EXPECT_NEAR(apron.bucket().position.z, 0.3, 0.005);
        EXPECT_NEAR(apron.rackBack(), 0, 0.5);
        apron.hold(kDrive, 0, 1);
    }
}

TEST(Loader, ReachesItsHeightsAndAnglesInItsTimes) {
    Apron apron;
    apron.until(kLift, -0.4, [&] { return apron.bucket().position.z < 0.02; });
    apron.hold(kTilt, 1, 3);
    EXPECT_TRUE(withinATenth(apron.rackBack(), 41));

    const double top = degrees(loader().actuators[0].mostAngle);
    EXPECT_TRUE(withinATenth(apron.until(kLift, 1, [&] { return apron.angle("arms") > top - 0.5; }), 5.3, 6.1));
    apron.hold(kTilt, 1, 2);
    EXPECT_TRUE(withinATenth(apron.pin().z, 4));
    EXPECT_TRUE(withinATenth(apron.rackBack(), 60));

    EXPECT_TRUE(withinATenth(apron.until(kTilt, -1, [&] { return apron.rackBack() < -51; }), 1.4, 2.0));
    apron.hold(kTilt, -1, 2);
    EXPECT_TRUE(withinATenth(-apron.rackBack(), 53));

    apron.until(kTilt, 1, [&] { return apron.rackBack() > -5; });
    EXPECT_TRUE(withinATenth(apron.until(kLift, -1, [&] { return apron.pin().z < 0.3; }), 2.8, 3.3));
}

// The linkage's own account of the bucket's angle is the second route.
TEST(Loader, ItsZBarKeepsALoadNearLevelAllTheWayUp) {
    Apron apron;
    apron.hold(kTilt, 1, 3);
    apron.rest(1);
    Linkage linkage(loader());
    linkage.angles = apron.reading.angles;
    for (int look = 0; look < 8; ++look) {
        apron.hold(kLift, 1, 0.6);
        EXPECT_GT(apron.rackBack(), 45);
        EXPECT_LT(apron.rackBack(), 62);
        ASSERT_TRUE(linkage.turnTo(bodyNamed("arms"), radians(apron.angle("arms"))));
        EXPECT_NEAR(degrees(linkage.angles[bodyNamed("bucket")]), apron.angle("bucket"), 0.5);
    }
}

// ISO 14397-2: 100 mm behind the edge of a level bucket on the ground, with its hinge blocked.
TEST(Loader, BreaksOutWithTheForceOfItsClass) {
    Apron apron;
    apron.until(kLift, -0.4, [&] { return apron.bucket().position.z < 0.02; });
    apron.until(kTilt, 0.2, [&] { return apron.rackBack() > 0; });
    apron.rest(0.5);
    int chain = 0;
    apron.moreRows = [&] {
        apron.holdBucket(apron.pin(), 0, 0);
        chain = apron.holdBucket(apron.bucket().toParent({-0.1, 0, 0}), 0, 1);
    };
    apron.hold(kTilt, 1, 2);
    EXPECT_TRUE(withinATenth(-apron.solver.force(chain), 152e3, 180e3));
}

// ISO 14397-1: the pull on the middle of the load, racked back at full reach, that first lifts a rear wheel.
double tippingLoad(double steer) {
    Apron apron;
    apron.hold(kSteer, steer, 3);
    apron.until(kLift, 1, [&] { return apron.angle("arms") > -1; });
    apron.hold(kTilt, 1, 2);
    int chain = 0;
    apron.moreRows = [&] { chain = apron.holdBucket(apron.bucket().toParent({-0.68, 0, 0.48}), -0.08, 0); };
    const auto lifted = [&] {
        const auto hub = [&](const char* wheel) { return apron.reading.parts[bodyNamed(wheel)].position.z; };
        return std::max(hub("rear left wheel"), hub("rear right wheel")) > loader().tyres[0].radius;
    };
    EXPECT_LT(apron.until(kBrake, 1, lifted), 11);
    return -apron.solver.force(chain) / kGravity;
}

TEST(Loader, TipsAtItsLoadsStraightAndTurned) {
    const double straight = tippingLoad(0), turned = tippingLoad(1);
    EXPECT_TRUE(withinATenth(straight, 12600));
    EXPECT_TRUE(withinATenth(turned, 10900));
    EXPECT_LT(turned, 0.93 * straight);
}

TEST(Loader, ReachesItsSpeedInEachGear) {
    Apron apron;
    for (const double kmH : {7, 12, 21, 37}) {
        apron.hold(kDrive, 1, kmH * 0.6);
        EXPECT_TRUE(withinATenth(apron.reading.speed * 3.6, kmH));
        ++apron.switches.gear;
    }
}

// With the hitch midway, both axles run on a circle of radius (wheelbase / 2) / tan(steering / 2).
TEST(Loader, TurnsOnTheCircleThatItsHitchGives) {
    Apron apron;
    apron.hold(kSteer, 1, 3);
    EXPECT_NEAR(apron.angle("front frame"), 40, 1);
    apron.hold(kDrive, 0.5, 3);
    const double heading = apron.reading.heading;
    const Vec3 axle = apron.reading.parts[bodyNamed("rear axle")].position;
    apron.until(kDrive, 0.5, [&] { return apron.reading.heading > heading + 1; });
    const double chord = glm::distance(axle, apron.reading.parts[bodyNamed("rear axle")].position);
    EXPECT_NEAR(chord / (2 * std::sin(0.5)), 1.675 / std::tan(radians(20)), 0.4);
}

TEST(Loader, ItsRearAxleSwingsOverABumpAsFarAsItsStop) {
    for (const double bump : {0.3, 0.9}) {
        Apron apron([bump](const Vec2& at) { return at.x < 49.6 && at.y > 50.4 ? bump : 0; });
        apron.rest(3);
        if (bump < 0.5) {
            EXPECT_NEAR(apron.angle("rear axle"), degrees(std::asin(bump / 2.14)), 1.5);
            EXPECT_NEAR(degrees(apron.reading.roll), 0, 1);
        } else {
            EXPECT_NEAR(apron.angle("rear axle"), 13, 0.1);
            EXPECT_GT(degrees(apron.reading.roll), 1.5) << "the stop leans the frame on its front tyres";
        }
    }
}

}  // namespace
}  // namespace berm
