// Rock below the soil stops a machine's tool.
#include <gtest/gtest.h>

#include "app/files/data_folder.hpp"
#include "app/scenario/machine_file.hpp"
#include "tests/physics/world/soil_bin.hpp"

namespace berm::test {
namespace {

// The lowest that any corner of the bucket gets while it is driven in, teeth first, and dragged.
double deepestWithRockAt(double rock) {
    const auto site = flatSite({24, 12});
    site->rock = rock;
    auto model = std::make_shared<Model>(Model{.soil = soilOf(32, 2000), .site = site, .particleBudget = 400});
    model->machines = {{readMachineFile(dataFolder() / "assets/machines/excavator.json"), {6, 6}}};
    World world(model, 1);
    double deepest = 0;
    while (world.readings().time() < 7) {
        world.step({{world.readings().time() < 1.6 ? Levers{0, 1, -0.5} : Levers{-0.7, -0.5}}});
        for (const Vec2& corner : model->tool(0).profile) {
            deepest = std::min(deepest, toolOf(world).pose.toParent({-corner.x, 0, corner.y}).z);
        }
    }
    return deepest;
}

TEST(Rock, StopsABucketThatWouldGoDeeper) {
    EXPECT_LT(deepestWithRockAt(-5), -0.6);
    EXPECT_NEAR(deepestWithRockAt(-0.4), -0.4, 0.005);
}

}  // namespace
}  // namespace berm::test
