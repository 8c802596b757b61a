// Each shipped scenario of the ground shows what its title says.
#include <gtest/gtest.h>

#include <set>

#include "app/operator/choice.hpp"
#include "physics/world/world.hpp"

namespace berm {
namespace {

struct Showing {
    explicit Showing(const char* name, OperatorKind kind = OperatorKind::script)
        : scenario(loadScenario(name)), driver(makeOperator(kind, scenario)), world(scenario.model, 1) {
        EXPECT_TRUE(scenario.notes.empty());
        controls.machines.resize(scenario.model->machines.size());
    }

    const Readings& runUntil(double time) {
        while (world.readings().time() < time - kStep / 2) {
            driver->work(world, controls);
            world.step(controls);
        }
        return world.readings();
    }
    const Readings& runToTheEnd() { return runUntil(scenario.duration.value_or(0)); }

    Scenario scenario;
    std::unique_ptr<Operator> driver;
    World world;
    Controls controls;
};

TEST(Shipped, TheDemoOperatorReachesAllThreeLayers) {
    Showing layers("layers", OperatorKind::demo);
    std::set<std::uint32_t> kinds;
    for (int second = 1; second <= 60 && kinds.size() < 3; ++second) {
        layers.runUntil(second);
        for (const ParticleImage& particle : layers.world.takeSnapshot().particles) kinds.insert(particle.kind);
    }
    EXPECT_EQ(kinds.size(), 3U);
    EXPECT_EQ(layers.world.massError(), 0);
}

TEST(Shipped, TheTruckBedTakesTwoBucketfulsAndTipsThemElsewhere) {
    Showing truck("truck-bed");
    const double first = truck.runUntil(10).tools[0].load, second = truck.runUntil(27).tools[0].load;
    EXPECT_GT(std::min(first, second), 700);
    EXPECT_GT(truck.runUntil(38).beds[0].load, 0.95 * (first + second)) << "a few stones may bounce out";

    const Vec2 behindTheTail = Vec2(truck.world.readings().beds[0].pose.position) - Vec2(0, 0.5);
    EXPECT_EQ(truck.world.groundHeight(behindTheTail), 0);
    EXPECT_LT(truck.runToTheEnd().beds[0].load, 0.01 * (first + second));
    EXPECT_GT(truck.world.groundHeight(behindTheTail), 0.2);
    EXPECT_EQ(truck.world.massError(), 0);
}

TEST(Shipped, OnSoftGroundHeavierBlocksSinkDeeperAndTracksLeaveRuts) {
    Showing soft("soft-ground");
    const Readings& end = soft.runToTheEnd();
    const Model& model = *soft.scenario.model;
    double sunk = 0;
    for (std::size_t k = 0; k < model.blocks.size(); ++k) {
        const double deeper = model.blocks[k].size.z / 2 - end.blocks[k].position.z;
        EXPECT_GT(deeper, sunk) << k;
        EXPECT_LT(deeper, model.blocks[k].size.z / 2) << k;
        sunk = deeper;
    }
    EXPECT_GT(sunk, 0.03) << "it must be seen";

    const Vec2 passed = (model.machines[0].at + Vec2(end.machines[0].position)) / 2.0;
    EXPECT_LT(soft.world.groundHeight(passed + Vec2(0, 1.1)), -0.008) << "under the left track";
    EXPECT_NEAR(soft.world.groundHeight(passed), 0, 0.005) << "between the tracks";
    EXPECT_EQ(soft.world.massError(), 0);
}

TEST(Shipped, TheTrenchCavesInOnlyUnderTheLoadAtItsEdge) {
    Showing trench("cave-in");
    const Readings& end = trench.runToTheEnd();
    const double ground = -trench.scenario.model->origin.z;
    EXPECT_LT(end.blocks[0].position.z, ground - 0.4) << "it has gone down with the wall";
    EXPECT_GT(end.moved, 2000);
    EXPECT_NEAR(end.blocks[1].position.z, ground + 0.4, 0.01);
    EXPECT_GT(trench.world.groundHeight({5, 2.8}), ground - 0.01) << "the south crest stands";
    EXPECT_EQ(trench.world.massError(), 0);

    auto bare = std::make_shared<Model>(*trench.scenario.model);
    bare->blocks.clear();
    World unloaded(bare, 1);
    while (unloaded.readings().time() < end.time()) unloaded.step({});
    EXPECT_EQ(unloaded.readings().moved, 0);
}

}  // namespace
}  // namespace berm
