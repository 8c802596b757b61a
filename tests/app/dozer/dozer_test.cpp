// The shipped dozer, worked through its levers by hand and by its operator.
#include <gtest/gtest.h>

#include <algorithm>

#include "app/operator/dozer/operator.hpp"
#include "tests/app/dozer/yard.hpp"

namespace berm::test {
namespace {

enum Lever { kDrive, kSteer, kLift, kTilt, kAngle, kRipper };

class Yard {
public:
    Yard(const Soil& soil, std::shared_ptr<const Site> site, const PlacedMachine& machine)
        : world(std::make_shared<Model>(
                    Model{.soil = soil, .site = std::move(site), .machines = {machine}, .particleBudget = 400}),
                1) {}

    void hold(Lever lever, double position, double seconds) {
        controls.machines[0] = {};
        controls.machines[0][lever] = position;
        for (int k = 0; k < seconds * kStepsPerSecond; ++k) world.step(controls);
    }

    template <class Done>
    bool workUntil(Operator& driver, double limit, const Done& done) {
        while (!done() && world.readings().time() < limit) {
            driver.work(world, controls);
            world.step(controls);
        }
        return done();
    }

    const MachineReading& machine() const { return world.readings().machines[0]; }
    Pose tool(int number = 0) const { return world.readings().tools[number].pose; }
    Vec3 edge() const { return glm::inverse(machine().parts[0].rotation) * tool().rotation * Vec3(0, 1, 0); }
    double height(int number) const { return machine().parts[0].toLocal(tool(number).position).z; }

    World world;
    Controls controls{{Levers{}}, {Switches{}}};
};

TEST(Dozer, ItsLeversGiveTheBladeAndRipperTheRangeOfItsClass) {
    // It stands on a block, with both tools over the drop.
    const auto block = shapedSite({16, 10}, [](double x, double) { return std::abs(x - 8) < 2.1 ? 0 : -1.2; });
    Yard yard(soilOf(35, 150000), block, {dozer(), {8, 5}});
    const auto after = [&](Lever lever, double position, double seconds) -> Yard& {
        yard.hold(lever, position, seconds);
        return yard;
    };
    EXPECT_NEAR(after(kLift, -1, 4).height(0), -0.74, 0.03);
    EXPECT_NEAR(after(kLift, 1, 5).height(0), 1.17, 0.03);
    yard.hold(kLift, -1, 2);
    const Quat raised = yard.tool(1).rotation;
    EXPECT_NEAR(after(kRipper, -1, 4).height(1), -0.5, 0.03);
    EXPECT_GT(std::abs(glm::dot(yard.tool(1).rotation, raised)), std::cos(radians(0.5))) << "a parallelogram";
    EXPECT_GT(after(kRipper, 1, 4).height(1), 0.5);
    for (const double way : {1, -1}) EXPECT_NEAR(degrees(std::asin(-after(kAngle, way, 7).edge().x)), 24 * way, 1);

    Yard other(soilOf(35, 150000), block, {dozer(), {8, 5}});
    for (const double way : {1, -1}) {
        other.hold(kTilt, way, 3);
        EXPECT_NEAR(other.edge().z * dozer()->tools[0].shape.width, 0.44 * way, 0.02);
    }
}

TEST(Dozer, ATiltedBladeCutsWithOneCorner) {
    Yard yard(soilOf(33, 10000), flatSite({20, 10}), {dozer(), {5, 5}});
    yard.hold(kTilt, 1, 2);
    while (yard.tool().position.z > 0.09) yard.hold(kLift, -0.4, kStep);
    yard.hold(kDrive, 1, 2);
    const Vec2 passed = Vec2(yard.tool().position) - Vec2(0.5, 0);
    const double deepest = yard.tool().toParent({0, -1.7, 0}).z;
    EXPECT_LT(deepest, -0.07);
    EXPECT_NEAR(yard.world.groundHeight(passed - Vec2(0, 1.7)), deepest, 0.03);
    EXPECT_NEAR(yard.world.groundHeight(passed + Vec2(0, 1.7)), 0, 0.005);
}

TEST(Dozer, BackDraggingInFloatSmoothsRidgesAndDoesNotDigIn) {
    const auto ridges =
        shapedSite({24, 10}, [](double x, double y) { return x > 8 && x < 15 ? 0.06 * std::sin(8 * x + y) : 0; });
    Yard yard(soilOf(33), ridges, {dozer(), {14, 5}});
    const double before = lineOf(yard.world, {9, 5}, {14, 5}).roughness;
    yard.controls.switches[0].floating = true;
    yard.hold(kDrive, 0, 2);
    yard.hold(kDrive, -1, 8);
    EXPECT_LT(yard.tool().position.x, 8);
    const Line after = lineOf(yard.world, {9, 5}, {14, 5});
    EXPECT_LT(after.roughness, 0.5 * before);
    EXPECT_NEAR(after.mean, 0, 0.05);
    EXPECT_EQ(yard.world.massError(), 0);
}

// The median height across the middle of a slot, which a stray clod does not change.
double floorAcross(const World& world, const Vec2& middle, const Vec2& along) {
    std::vector<double> heights;
    for (int k = -3; k <= 3; ++k) heights.push_back(world.groundHeight(middle + 0.3 * k * Vec2(-along.y, along.x)));
    std::sort(heights.begin(), heights.end());
    return heights[3];
}

TEST(DozerOperator, ItFindsItsLaneCutsASmoothSlotAndSpreadsAtItsEnd) {
    const Job job{{14, 12}, {30, 20}};
    const Vec2 along = glm::normalize(job.to - job.from);
    Yard yard(soilOf(33, 3000, 0.2), flatSite({40, 30}), {dozer(), {9, 16}, radians(120), {}, job});
    const auto driver = makeDozerOperator(yard.world.model(), 0);
    const auto station = [&] { return glm::dot(Vec2(yard.tool().position) - job.from, along); };
    ASSERT_TRUE(yard.workUntil(*driver, 50, [&] { return station() > 17; }));
    ASSERT_TRUE(yard.workUntil(*driver, 70, [&] { return station() < 1; })) << "it comes back for more";

    EXPECT_LT(lineOf(yard.world, job.from + 2.0 * along, job.from + 6.0 * along).mean, -0.1);
    EXPECT_GT(lineOf(yard.world, job.to - along, job.to + along).mean, 0.15);
    // A washboard would show as curvature over about the length of the tracks.
    for (double at = 5; at < 13; at += 0.5) {
        const auto height = [&](double offset) {
            return floorAcross(yard.world, job.from + (at + offset) * along, along);
        };
        EXPECT_NEAR(height(0), (height(-1) + height(1)) / 2, 0.03) << at;
    }
}

TEST(DozerOperator, InHardGroundItRipsAfterItsFirstPass) {
    Yard yard(soilOf(32, 40000, 0.25), flatSite({30, 12}), {dozer(), {6, 6}, 0, {}, Job{{9, 6}, {21, 6}}});
    const auto driver = makeDozerOperator(yard.world.model(), 0);
    EXPECT_TRUE(yard.workUntil(*driver, 50, [&] { return yard.tool(1).position.z < -0.4; }));
    EXPECT_GT(yard.world.readings().time(), 12);
    EXPECT_GT(yard.machine().speed, 0.3);
}

TEST(DozerOperator, ItLeavesOtherMachinesAlone) {
    const Model model{.machines = {{readMachineFile(dataFolder() / "assets/machines/excavator.json")}}};
    EXPECT_EQ(makeDozerOperator(model, 0), nullptr);
}

}  // namespace
}  // namespace berm::test
