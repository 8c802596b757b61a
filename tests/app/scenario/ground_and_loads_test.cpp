// The keys for layers, beds and blocks.
#include <gmock/gmock.h>

#include "app/scenario/json_reader.hpp"
#include "app/scenario/scenario.hpp"
#include "tests/app/scenario/refusal.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {
namespace {

using testing::FieldsAre;
using testing::HasSubstr;

constexpr const char* kSite = R"({"format": 1,
"soils": {"peat": {"density": 1100, "friction_deg": 25, "cohesion": 2000, "dilatancy_deg": 0, "youngs_modulus": 1e6,
                   "swell": 0.4, "compression_index": 0.3, "colour": [0.2, 0.15, 0.1]}},
"terrain": {"size": [14, 8], "depth": 3, "soil": "clay",
            "layers": [{"soil": "peat", "thickness": 0.4}, {"soil": "sand-1", "thickness": 1.5}]},
"rigs": [{"tool": {"width": 1, "profile": [[0, 0], [1, 0]], "edge_thickness": 0.02},
          "path": [{"t": 0, "at": [2, 4, 1], "rake_deg": 45}]}],
"beds": [{"size": [4, 2, 1], "wall_thickness": 0.02, "friction_deg": 25, "tailgate": true,
          "path": [{"t": 0, "at": [6, 4, 1.2], "heading_deg": 90}, {"t": 2, "at": [6, 5, 1.2], "tip_deg": 45},
                   {"t": 3, "at": [6, 6, 1.2]}]}],
"blocks": [{"size": [3, 1, 0.5], "mass": 2400, "at": [13, 2], "heading_deg": 90, "drop": 0.25}]})";

Scenario readSite(const std::string& text) {
    return readScenario(JsonValue::parse(text, "a.json"));
}

TEST(GroundAndLoads, EveryKeyReachesTheModel) {
    const Scenario scenario = readSite(kSite);
    const Model& model = *scenario.model;
    EXPECT_THAT(scenario.notes, testing::IsEmpty());
    EXPECT_EQ(model.soil.name, "clay");
    ASSERT_EQ(model.layers.size(), 2U);
    EXPECT_EQ(model.layers[0].soil.colour, Vec3(0.2, 0.15, 0.1));
    EXPECT_THAT(std::tie(model.layers[1].soil.name, model.layers[1].thickness), FieldsAre("sand-1", 1.5));
    EXPECT_EQ(model.rigs.at(0).tool.edgeThickness, 0.02);
    EXPECT_THAT(model.blocks.at(0), FieldsAre(Vec3(3, 1, 0.5), 2400, Vec2(13, 2), kPi / 2, 0.25));

    const BedRig& bed = model.beds.at(0);
    EXPECT_THAT(std::tie(bed.shape.size, bed.shape.wallThickness, bed.shape.frictionAngle, bed.shape.tailgate),
                FieldsAre(Vec3(4, 2, 1), 0.02, radians(25), true));
    EXPECT_EQ(bed.path.at(0).rake, 0);
    const Waypoint& last = bed.path.at(2);
    const Vec3 front = toolPose(last.edge, last.heading, last.rake).toParent({std::sqrt(2), 0, 0});
    EXPECT_LT(glm::distance(front, Vec3(6, 7, 2.2)), 1e-12) << "a tipped bed has its front up";
}

TEST(GroundAndLoads, MistakesNameTheirLineAndKey) {
    for (const Mistake& mistake : std::initializer_list<Mistake>{
             {"[0.2, 0.15, 0.1]", "[51, 38, 25]", ":3: soils.peat.colour[0] must be a number from 0 to 1"},
             {R"("soil": "peat")", R"("soil": "paet")", R"(:5: terrain.layers[0].soil is "paet", which is not known)"},
             {R"("thickness": 0.4)", R"("thickness": 0)", "layers[0].thickness must be a number from 0.001"},
             {R"("thickness": 0.4)", R"("thikness": 0.4)", R"(did you mean "thickness"?)"},
             {R"("edge_thickness": 0.02)", R"("edge_thickness": 20)",
              "edge_thickness must be a number from 0 to 0.5 m"},
             {"[4, 2, 1]", "[4, 2]", ":8: beds[0].size must be a list of 3 numbers"},
             {R"("wall_thickness": 0.02)", R"("wall_thickness": 10)", "wall_thickness must be"},
             {R"("tip_deg": 45)", R"("tip_deg": 100)", ":9: beds[0].path[1].tip_deg must be a number from -90 to 90"},
             {R"("tip_deg")", R"("rake_deg")", "beds[0].path[1].rake_deg is not a known key"},
             {R"("t": 3)", R"("t": 2)", "beds[0].path[2].t must be later"},
             {R"("mass": 2400, )", "", R"(blocks[0] needs the key "mass")"},
             {"2400", "1", "mass must be from 1.5 to 1.5e+06 kg for a block of this size"},
             {R"("heading_deg": 90, "drop")", R"("drop")", ":11: blocks[0].at must be such that the whole block is on"},
             {"0.25}", "-1}", "blocks[0].drop must be"},
         }) {
        EXPECT_THAT(refusal([&] { readSite(replaced(kSite, mistake.piece, mistake.with)); }),
                    HasSubstr(mistake.message));
    }
}

TEST(GroundAndLoads, ASiteHasEightSoilsInUpTo64Layers) {
    const auto withLayers = [](const std::vector<std::string>& soils, std::size_t count) {
        std::string text = R"({"format": 1, "terrain": {"size": [2, 2], "layers": [)";
        for (std::size_t k = 0; k < count; ++k) {
            text += (k > 0 ? "," : "") + (R"({"thickness": 0.1, "soil": ")" + soils[k % soils.size()] + "\"}");
        }
        return refusal([&] { readSite(text + "]}}"); });
    };
    std::vector<std::string> soils{"dirt-1",   "gravel-1", "sand-1", "wet-sand-1",
                                   "dry-sand", "topsoil",  "clay",   "wet-earth"};
    EXPECT_EQ(withLayers(soils, 64), "(accepted)");
    EXPECT_THAT(withLayers(soils, 65), HasSubstr("a list of 0 to 64 items"));
    soils[0] = "crushed-stone";  // and dirt-1 is still beneath them
    EXPECT_THAT(withLayers(soils, 8), HasSubstr("layers[7].soil is one soil too many"));
}

TEST(GroundAndLoads, LayersThatReachTheRockGetANote) {
    EXPECT_THAT(readSite(replaced(kSite, R"("depth": 3)", R"("depth": 1.8)")).notes,
                testing::ElementsAre(HasSubstr("the site has no clay beneath them")));
}

}  // namespace
}  // namespace berm
