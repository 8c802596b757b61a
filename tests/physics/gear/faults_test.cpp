// The faults that users report of other simulators' running gear, and how tracks let go on a slope.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "app/files/data_folder.hpp"
#include "app/scenario/machine_file.hpp"
#include "tests/physics/gear/cart.hpp"

namespace berm {
namespace {

Cart shipped(const std::string& name, const TestGround& ground) {
    return {*readMachineFile(dataFolder() / "assets/machines" / (name + ".json")), ground};
}

void setLever(Cart& cart, const std::string& name, double value) {
    const std::vector<std::string>& names = cart.model.levers;
    cart.levers.at(std::find(names.begin(), names.end(), name) - names.begin()) = value;
}

// Bekker's, for a soil with no cohesion.
double gripOf(const Track& track, double friction) {
    return friction * (1 + 0.64 * track.grouser / track.width * std::atan(track.width / track.grouser));
}

// Leans gravity over in 4 s, and holds it there for 3.
void tilt(Cart& cart, double slope, const Vec3& downhill) {
    for (int k = 0; k < 7 * kStepsPerSecond && (cart.bodies[0].pose.rotation * Vec3(0, 0, 1)).z > 0.8; ++k) {
        const double now = slope * std::min(k * kStep / 4, 1.0);
        cart.gravity = kGravity * (std::sin(now) * downhill - Vec3(0, 0, std::cos(now)));
        cart.step();
    }
}

TEST(TrackFaults, LockedTracksSlideOnlyAsFarAsTheSoilLets) {
    for (const double friction : {0.15, 0.3, 0.6}) {
        for (const Vec3& way : {Vec3(1, 0, 0), Vec3(0.6, 0.8, 0)}) {
            Cart cart = shipped("dozer", sand(friction));
            const Vec3 from = cart.position();
            for (Body& body : cart.bodies) body.velocity = 3.0 * way;
            cart.run(2.5);
            const double distance = 3 * 3 / (2 * gripOf(cart.model.tracks[0], friction) * kGravity) - 3 * kStep / 2;
            EXPECT_LT(glm::distance(cart.position() - from, distance * way), 0.04 * distance)
                << friction << " " << way.y;
        }
    }
}

TEST(TrackFaults, AMachineStopsWhenItsSprocketsDo) {
    Cart cart = shipped("excavator", sand(0.6));
    for (const double lever : {1.0, 0.0}) {
        for (const char* name : {"track_left", "track_right"}) setLever(cart, name, lever);
        const Track& track = cart.model.tracks[0];
        const double from = cart.position().x, angle = cart.state.angles[track.sprocket];
        cart.run(3);
        EXPECT_NEAR(cart.position().x - from, (cart.state.angles[track.sprocket] - angle) * track.radius, 0.01);
    }
    EXPECT_LT(glm::length(cart.bodies[0].velocity), 1e-4);
}

TEST(TrackFaults, SwingingNeitherTurnsNorShakesTheUndercarriage) {
    TestGround ground;
    ground.friction = 0.55, ground.cohesion = 0;
    Cart cart = shipped("excavator", ground);
    cart.run(1);
    const Vec3 from = cart.position();
    double fastest = 0, swung = 0;
    for (const double lever : {1.0, -1.0, 1.0, 0.0}) {
        setLever(cart, "swing", lever);
        for (int k = 0; k < 4 * kStepsPerSecond; ++k) {
            cart.step();
            fastest = std::max(fastest, glm::length(cart.bodies[0].spin));
            swung = std::max(swung, std::abs(cart.state.angles[cart.model.swingBody]));
        }
    }
    EXPECT_GT(degrees(swung), 180);
    EXPECT_LT(degrees(fastest), 0.3);
    EXPECT_LT(degrees(std::abs((cart.bodies[0].pose.rotation * Vec3(1, 0, 0)).y)), 0.02);
    EXPECT_LT(glm::distance(cart.position(), from), 0.002);
}

TEST(TrackFaults, NoParkedMachineCreeps) {
    const TestGround slope([](const Vec2& p) { return std::tan(radians(16)) * (0.8 * p.x + 0.6 * p.y); });
    for (const char* name : {"excavator", "dozer", "loader", "truck"}) {
        Cart cart = shipped(name, slope);
        cart.run(5);
        const Vec3 from = cart.position();
        cart.run(15);
        EXPECT_LT(glm::distance(cart.position(), from), 1e-4) << name;
    }
}

TEST(TracksOnSlopes, SlideAtTheSameAngleWhicheverWayTheyFace) {
    for (const Vec3& downhill : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(-0.7071, 0.7071, 0)}) {
        for (const double share : {0.92, 1.05}) {
            Cart cart = shipped("dozer", sand(0.3));
            const Vec3 from = cart.position();
            tilt(cart, share * std::atan(gripOf(cart.model.tracks[0], 0.3)), downhill);
            const double moved = glm::distance(cart.position(), from);
            EXPECT_TRUE(share < 1 ? moved < 0.005 : moved > 0.3) << downhill.x << " " << share << ": " << moved;
        }
    }
}

TEST(TracksOnSlopes, TipWhereTheWeightPassesTheLowerTrack) {
    for (const double share : {0.95, 1.08}) {
        MachineModel model = *readMachineFile(dataFolder() / "assets/machines/dozer.json");
        model.bodies[0].centre.z = 3.5;  // or it would slide first
        Cart cart(model, sand(1));
        Vec3 centre(0);
        for (const Body& body : cart.bodies)
            centre += body.mass / model.mass() * (body.pose.position - cart.position());
        const Track& track = model.tracks[0];
        const double edge = std::abs(model.bodies[track.sprocket].pivot.y);  // the rollers' line, as in ISO 10567
        tilt(cart, share * std::atan((edge - centre.y) / centre.z), {0, 1, 0});
        EXPECT_EQ((cart.bodies[0].pose.rotation * Vec3(0, 0, 1)).z<0.98, share> 1) << share;
    }
}

}  // namespace
}  // namespace berm
