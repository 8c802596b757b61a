// What kind of soil each is taken for, and how it dries.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "app/scenario/soil_file.hpp"
#include "render/plan/ground_image.hpp"
#include "tests/render/sets.hpp"

namespace berm::render {
namespace {

// The names say what each is meant to be. The renderer is not shown them.
TEST(SoilLooks, EachShippedSoilIsKnownByItsValuesAlone) {
    const SoilLibrary soils = shippedSoils();
    const auto look = [&](const std::string& name) {
        Soil soil = soils.at(name);
        soil.name = "crushed gravel, sand and clay";
        soil.look = {};
        return lookOf(soil);
    };
    for (const char* name : {"dry-sand", "sand-1", "sand-2", "wet-sand-1"})
        EXPECT_EQ(look(name).grain, SoilGrain::sand) << name;
    for (const char* name : {"pit-run-gravel", "gravel-1"}) EXPECT_EQ(look(name).grain, SoilGrain::gravel) << name;
    for (const char* name : {"topsoil", "wet-earth", "dirt-1", "dirt-3"})
        EXPECT_EQ(look(name).grain, SoilGrain::loam) << name;
    for (const char* name : {"clay", "cs-weak"}) EXPECT_EQ(look(name).grain, SoilGrain::clay) << name;
    EXPECT_EQ(look("crushed-stone").grain, SoilGrain::crushed);
    EXPECT_GT(look("wet-sand-1").damp, look("dry-sand").damp + 0.5);
    EXPECT_GT(look("wet-earth").damp, look("dirt-1").damp + 0.5);
    for (const auto& [name, soil] : soils) EXPECT_EQ(look(name).turf, name == "topsoil") << name;
}

Soil sandThatLooks(const std::string& look) {
    const std::string text = R"({"mine": {"density": 1600, "friction_deg": 33, "cohesion": 0, "dilatancy_deg": 3,
        "youngs_modulus": 1e7, "swell": 0.1, "compression_index": 0.05, "look": )" +
                             look + "}}";
    return readSoils(JsonValue::parse(text, "mine.json")).at("mine");
}

TEST(SoilLooks, ASoilMayStateItsLook) {
    EXPECT_EQ(lookOf(sandThatLooks("{}")).grain, SoilGrain::sand);
    const SoilLook look = lookOf(sandThatLooks(R"({"grain": "clay", "damp": 0.25, "turf": true})"));
    EXPECT_EQ(look.grain, SoilGrain::clay);
    EXPECT_EQ(look.damp, 0.25F);
    EXPECT_TRUE(look.turf);
    for (const auto& [bad, allowed] : {std::pair(R"({"grain": "peat"})", "gravel"),
                                       {R"({"damp": 2})", "0 to 1"},
                                       {R"({"turf": 1})", "true"},
                                       {R"({"grane": "clay"})", "grain"},
                                       {"3", "look"}}) {
        const std::string text = bad;
        EXPECT_THAT([&] { sandThatLooks(text); }, testing::ThrowsMessage<InputError>(testing::HasSubstr(allowed)));
    }
}

TEST(SoilLooks, EachCutDriesFromWhenItWasMade) {
    GroundImage ground(sets::bareSite()->site);
    const auto cut = [](double east) { return sets::tile(0, 0, [=](const Vec2& p) { return p.x < east ? -0.3 : 0; }); };
    ground.accept(cut(1), 10);
    EXPECT_EQ(ground.cover(5, 5).damp, 1);
    ground.accept(cut(2), 10 + kDryingTime * std::log(2.0));
    EXPECT_NEAR(ground.cover(5, 5).damp, 0.5, 1e-5);
    EXPECT_NEAR(ground.cover(15, 5).damp, 1, 1e-5);
    EXPECT_EQ(ground.cover(25, 5).damp, 0);
}

}  // namespace
}  // namespace berm::render
