// What the soil does to the whole machine, through the levers.
#include <gtest/gtest.h>

#include <cmath>

#include "tests/app/operator/dig_site.hpp"

namespace berm {
namespace {

constexpr double kHard = 150e3;  // cohesion, Pa

TEST(ExcavatorInSoil, LiftsItsTracksOnItsBucket) {
    DigSite site(kHard);
    site.run(2, {0.3, 0, 0.8});
    site.run(2.5, {-0.7});
    site.run(2, {});
    EXPECT_GT(degrees(site.machine().pitch), 4);

    // By moments about the rear axle's foot, the bucket bears its share of the weight.
    const MachineModel& model = *site.world.model().machines[0].model;
    const double foot = site.machine().parts[1].position.x;
    double moment = 0;
    for (std::size_t k = 0; k < model.bodies.size(); ++k) {
        moment += model.bodies[k].mass * kGravity * (site.machine().parts[k].toParent(model.bodies[k].centre).x - foot);
    }
    double bearsAt = 0, lowest = kInfinity;
    for (const Vec2& corner : model.tools[0].shape.profile) {
        const Vec3 point = site.bucket().pose.toParent({-corner.x, 0, corner.y});
        if (point.z < lowest) lowest = point.z, bearsAt = point.x;
    }
    // The patch reaches some 0.4 m either side of the lowest corner, and the ground also pushes the bucket sideways.
    EXPECT_NEAR(site.bucket().force.z * (bearsAt - foot) / moment, 1, 0.1);
}

// With the teeth well down at long reach.
void setTeeth(DigSite& site) {
    site.run(1.6, {0, 1, -0.3});
    for (int k = 0; k < 600 && site.bucket().pose.position.z > -0.45; ++k) site.run(kStep, {-0.6, -0.2});
    site.run(0.5, {});
}

TEST(ExcavatorInSoil, StallsInHardSoilAndNotInSoft) {
    DigSite soft(5e3), hard(60e3);
    for (DigSite* site : {&soft, &hard}) {
        setTeeth(*site);
        site->run(0.7, {0, -1});
    }
    EXPECT_GT(glm::length(soft.bucket().velocity), 0.5);

    hard.run(1, {0, -1});
    const Vec3 stalled = hard.bucket().pose.position;
    hard.run(3, {0, -1});
    EXPECT_LT(glm::distance(hard.bucket().pose.position, stalled), 0.002);
    EXPECT_NEAR(hard.machine().strains[DigSite::kStick], 1, 1e-6);
    EXPECT_NEAR(hard.machine().position.x, 12, 0.02);
}

TEST(ExcavatorInSoil, DragsItselfOverHardGroundByItsBucket) {
    DigSite site(kHard);
    setTeeth(site);
    const Vec3 anchored = site.bucket().pose.position;
    const double start = site.machine().position.x;
    site.run(3.5, {0.3, -1});  // boom up with stick in is a level pull
    const double dragged = site.machine().position.x - start;
    EXPECT_GT(dragged, 2);
    EXPECT_LT(glm::distance(site.bucket().pose.position, anchored), 0.1 * dragged);
}

}  // namespace
}  // namespace berm
