// Soil that falls against a machine.
#include <gtest/gtest.h>

#include "app/files/data_folder.hpp"
#include "app/scenario/machine_file.hpp"
#include "tests/physics/world/soil_bin.hpp"

namespace berm::test {
namespace {

TEST(FallingSoil, HeapsAgainstAParkedMachinesTracksAndDoesNotLiftThem) {
    const auto site = shapedSite({14, 12}, [](double, double y) { return y > 7.75 ? 1.8 : 0; });
    auto model = std::make_shared<Model>(Model{.soil = soilOf(32), .site = site});
    model->machines = {{readMachineFile(dataFolder() / "assets/machines/excavator.json"), {5, 6}}};
    World world(model, 1);
    const MachineReading start = world.readings().machines[0];
    runUntil(world, 8);
    const MachineReading& end = world.readings().machines[0];
    EXPECT_LT(glm::distance(end.position, start.position), 0.01);
    EXPECT_NEAR(degrees(end.roll), 0, 0.2);
    EXPECT_GT(world.groundHeight({5, 7.7}), 0.8);
    EXPECT_EQ(world.massError(), 0);
}

}  // namespace
}  // namespace berm::test
