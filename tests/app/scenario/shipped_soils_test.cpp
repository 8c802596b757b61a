// Each soil of the library, in the simulation.
#include <gtest/gtest.h>

#include <cmath>

#include "app/scenario/scenario.hpp"
#include "app/scenario/soil_file.hpp"
#include "physics/world/world.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {
namespace {

// A toothed bucket, 0.6 m wide, cuts 0.15 m deep for 0.6 m, lifts and dumps.
constexpr const char* kScoop = R"({"format": 1, "particle_budget": 200,
    "terrain": {"size": [4, 2], "depth": 1, "soil": "SOIL"},
    "rigs": [{"tool": {"width": 0.6, "profile": [[0, 0], [0.4, 0], [0.5, 0.3], [0.3, 0.5]], "sides": true, "teeth": 3},
              "path": [{"t": 0, "at": [1, 1, 0.02], "rake_deg": 35}, {"t": 0.4, "at": [1.25, 1, -0.15]},
                       {"t": 1.2, "at": [1.85, 1, -0.15]}, {"t": 2, "at": [2.4, 1, 0.7], "rake_deg": -50},
                       {"t": 3, "at": [2.6, 1, 0.5], "rake_deg": 110}]}]})";

TEST(Shipped, EverySoilDigsWithFiniteForcesAndExactMass) {
    for (const auto& [name, soil] : shippedSoils()) {
        SCOPED_TRACE(name);
        World world(readScenario(JsonValue::parse(replaced(kScoop, "SOIL", name), "a.json")).model, 1);
        double draught = 0;
        while (world.readings().time() < 4) {
            world.step({});
            const Vec3& force = world.readings().tools[0].force;
            ASSERT_TRUE(std::isfinite(glm::length(force)));
            draught = std::max(draught, -force.x);
        }
        EXPECT_EQ(world.massError(), 0);
        // Less a cell at the cut's rim.
        EXPECT_GT(world.readings().moved, 0.8 * soil.density * 0.6 * 0.15 * 0.6);
        // Even a liquid of this density presses on the cut's face with rho g d^2 / 2 for each metre of its width.
        EXPECT_GT(draught, 0.6 * soil.density * kGravity * square(0.15) / 2);
    }
}

}  // namespace
}  // namespace berm
