// Props sink as blocks do.
#include <gtest/gtest.h>

#include "tests/app/props/trial.hpp"

namespace berm {
namespace {

// The same box as a block and as a prop.
std::shared_ptr<const Model> twins(const std::string& soil, double mass, double cell, double drop = 0) {
    const std::string rest =
        R"(, "heading_deg": 20, "drop": )" + std::to_string(drop) + R"(, "mass": )" + std::to_string(mass) + "}]";
    const std::string text = R"({"format": 1, "soils": {"mud": {"density": 1700, "friction_deg": 0, "cohesion": 8000,
        "dilatancy_deg": 0, "youngs_modulus": 2e6, "swell": 0.2, "compression_index": 0.15}},
        "terrain": {"size": [16, 8], "depth": 8, "soil": ")" +
                             soil + R"(", "cell": )" + std::to_string(cell) +
                             R"(}, "blocks": [{"size": [1, 1, 0.75], "at": [4, 4])" + rest +
                             R"(, "props": [{"pieces": [{"box": [1, 1, 0.75]}], "at": [12, 4])" + rest + "}";
    return readScenario(JsonValue::parse(text, "twins.json")).model;
}

TEST(Sinking, APropGoesAsDeepAsABlockOnAnyCellAndSleeps) {
    for (const auto& [soil, mass] : {std::pair("topsoil", 15e3), std::pair("mud", 8e3), std::pair("mud", 15e3)}) {
        for (const double cell : {0.1, 0.25}) {
            Trial trial(twins(soil, mass, cell));
            double fastest = 0;
            while (trial.time() < 20) {
                trial.step();
                fastest = std::max(fastest, glm::length(trial.prop().velocity));
            }
            SCOPED_TRACE(std::string(soil) + ", " + std::to_string(mass) + " kg, cell " + std::to_string(cell));
            const double block = 0.375 - trial.body(Thing::Kind::block).pose.position.z;
            EXPECT_NEAR((0.375 - trial.place().z) / block, 1, 0.15);
            EXPECT_LT(fastest, 1.2);
            EXPECT_EQ(trial.prop().mass, 0) << "asleep";
        }
    }
}

// c Nc + (rho g + 2 c / B) D bears its weight, and the soil gives elastically by W / (E B).
TEST(Sinking, ADroppedPropDoesNotSleepShortOfItsBearingCapacity) {
    Trial trial(twins("mud", 8000, 0.25, 1));
    trial.runUntil(20);
    const double depth = (trial.weight() - (2 + kPi) * 8000) / (kDensity * kGravity + 2 * 8000) + trial.weight() / 2e6;
    EXPECT_NEAR((0.375 - trial.place().z) / depth, 1, 0.15) << "it lands a few degrees askew, and its sides bear too";
    EXPECT_EQ(trial.prop().mass, 0) << "asleep";
}

}  // namespace
}  // namespace berm
