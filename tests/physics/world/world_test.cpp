#include <gtest/gtest.h>

#include <map>

#include "physics/world/step.hpp"
#include "tests/physics/world/soil_bin.hpp"

namespace berm::test {
namespace {

std::uint64_t hashAfterDigging(const Soil& soil, int threads) {
    auto model = binWith(soil, scoopingRig());
    model->particleBudget = 8000;  // enough for the solver to share out
    World world(model, threads);
    runUntil(world, 4);
    return world.stateHash();
}

TEST(World, GivesTheSameBitsOnAnyNumberOfThreads) {
    const std::uint64_t alone = hashAfterDigging(soilOf(35, 2000), 1);
    EXPECT_EQ(hashAfterDigging(soilOf(35, 2000), 2), alone);
    EXPECT_EQ(hashAfterDigging(soilOf(35, 2000), 5), alone);
    EXPECT_NE(hashAfterDigging(soilOf(35.01, 2000), 1), alone);
}

TEST(World, ACopyOfTheStateGoesOnAsTheOriginalDoes) {
    const auto model = binWith(soilOf(35, 2000), scoopingRig());
    Workers workers(1);
    Profile profile;
    State original(*model);
    while (original.steps < 150) step(*model, {}, original, workers, profile);
    State copy(*model);
    copy = original;
    for (State* state : {&original, &copy}) {
        while (state->steps < 200) step(*model, {}, *state, workers, profile);
    }
    EXPECT_EQ(copy.hash(), original.hash());
}

TEST(World, SnapshotsCarryEveryChangedTileAndNoOther) {
    World world(binWith(soilOf(35), scoopingRig()), 1);
    std::map<std::pair<int, int>, std::shared_ptr<const TileImage>> drawn;
    for (int second = 1; second <= 30; ++second) {
        runUntil(world, second);
        for (const auto& tile : world.takeSnapshot().tiles) drawn[{tile->x, tile->y}] = tile;
    }
    world.step({});
    EXPECT_TRUE(world.takeSnapshot().tiles.empty());

    const Site& site = *world.model().site;
    for (int j = 0; j < site.rows; ++j) {
        for (int i = 0; i < site.columns; ++i) {
            const auto tile = drawn.find({i / kTileSize, j / kTileSize});
            const double height = tile == drawn.end() ? 0 : tile->second->height[indexInTile({i, j})];
            ASSERT_NEAR(height, world.sampleHeight(i, j), 1e-6);
        }
    }
}

TEST(World, TheZoneViewsForcesAddUpToTheTools) {
    World world(binWith(soilOf(35, 2000), scoopingRig()), 1);
    runUntil(world, 4);
    const ZoneView view = world.takeSnapshot().zones;
    EXPECT_GE(view.wedges.size(), 4U);
    ASSERT_EQ(view.aggregates.size(), 2U);

    // What the soil puts on the tool and on the ground is its weight, bar the little that speeds it up.
    Vec3 onBoth(0);
    for (const ForceView& force : view.forces) onBoth += force.force;
    const double weight = (view.aggregates[0].mass + view.aggregates[1].mass) * kGravity;
    EXPECT_LT(glm::distance(onBoth, Vec3(0, 0, -weight)), 0.1 * weight);
}

TEST(World, DigsAsWellFourKilometresFromTheOrigin) {
    const auto loadAt = [](double offset) {
        Rig rig = scoopingRig();
        for (Waypoint& point : rig.path) point.edge += Vec3(offset, offset, 0);
        World world(binWith(soilOf(35), rig, flatSite({4000, 4000})), 1);
        runUntil(world, 10);
        return toolOf(world).load;
    };
    // Two runs differ as two real scoops would, by a few per cent.
    EXPECT_NEAR(loadAt(3980) / loadAt(0), 1, 0.08);
}

}  // namespace
}  // namespace berm::test
