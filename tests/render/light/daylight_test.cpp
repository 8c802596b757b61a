#include "render/common/daylight.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <cstring>

#include "render/sky/atmosphere.hpp"
#include "render/sky/sky_light.hpp"

namespace berm::render {
namespace {

namespace shader {
using glm::clamp, glm::max, glm::min, glm::mix, glm::sqrt, glm::vec2, glm::vec4;
#include "shaders/brdf.glsl"
}  // namespace shader

double onLevelGround(const LightUniforms& light) {
    return light.key.g * light.toKey.z + light.ambient.g + light.ambientUp.g;
}

TEST(Sun, StandsWhereTheAlmanacRulesPutIt) {
    const Vec3 noon = towardSun(12);
    EXPECT_NEAR(std::asin(noon.z), kPi / 2 - kLatitude + kSunDeclination, 1e-12);
    EXPECT_LT(noon.y, 0);

    // The sunrise equation, and the amplitude: how far north of east it rises.
    const double halfDay = std::acos(-std::tan(kLatitude) * std::tan(kSunDeclination)) / radians(15);
    const Vec3 rising = towardSun(12 - halfDay);
    EXPECT_NEAR(rising.z, 0, 1e-12);
    EXPECT_NEAR(rising.y, std::sin(kSunDeclination) / std::cos(kLatitude), 1e-12);
    EXPECT_GT(rising.x, 0);

    // All day it turns about the pole.
    const Vec3 pole(0, std::cos(kLatitude), std::sin(kLatitude));
    EXPECT_LT(glm::distance(glm::angleAxis(radians(-15 * 3.5), pole) * noon, towardSun(15.5)), 1e-12);
}

TEST(Atmosphere, DimsTheSunAsTheAirMassOfKastenAndYoungSays) {
    for (const double elevation : {60.0, 30.0, 15.0}) {
        const double airMass = 1 / (std::sin(radians(elevation)) + 0.50572 * std::pow(elevation + 6.07995, -1.6364));
        const double ratio =
            std::log(beamThroughAir(0, std::sin(radians(elevation))).b) / std::log(beamThroughAir(0, 1).b);
        EXPECT_NEAR(ratio / airMass, 1, 0.07) << elevation;  // the error of the short form of Chapman's function
    }
}

TEST(Atmosphere, SendsDownAboutHalfOfWhatItTakesFromTheBeam) {
    // Rayleigh's scattering is as strong backward as forward. Aerosol and the ground add a little to the half.
    const double rise = 0.8;
    const Vec3 sky = clearSky(rise).lightOn({0, 0, 1}), taken = rise * (1.0 - beamThroughAir(0, rise));
    EXPECT_GT(sky.b / taken.b, 0.45);
    EXPECT_LT(sky.b / taken.b, 0.75);
    EXPECT_GT(sky.b, 2 * sky.r);
}

TEST(SkyLight, TheSunReddensAsItSinksAndCloudTakesAwayTheShadows) {
    const LightUniforms noon = skyLight({.hour = 12}).uniforms, evening = skyLight({.hour = 18.4}).uniforms;
    EXPECT_GT(evening.key.r / evening.key.b, 2 * noon.key.r / noon.key.b);
    const LightUniforms overcast = skyLight({.hour = 12, .cloud = 1}).uniforms;
    EXPECT_GT(noon.key.g * noon.toKey.z / onLevelGround(noon), 0.7);
    EXPECT_LT(overcast.key.g * overcast.toKey.z / onLevelGround(overcast), 0.15);
}

TEST(SkyLight, EveryHourOfEveryWeatherCanBeSeenBy) {
    for (const Weather& kind : {Weather{.cloud = 0}, Weather{.cloud = 1, .fog = 1, .rain = 1}}) {
        for (const double hour : {0.0, 3.0, 4.0, 4.5, 4.8, 4.96, 5.2, 7.0, 12.0, 19.04, 19.3, 19.5, 20.0, 21.0, 24.0}) {
            const Weather weather{hour, kind.cloud, kind.fog, kind.rain};
            const SkyLight light = skyLight(weather);
            std::array<float, sizeof(LightUniforms) / sizeof(float)> numbers{};
            std::memcpy(numbers.data(), &light.uniforms, sizeof(LightUniforms));
            for (const float number : numbers) ASSERT_TRUE(std::isfinite(number)) << hour;
            EXPECT_GT(onLevelGround(light.uniforms), lampsLit(weather) ? 0.08 : 0.7) << hour;
            EXPECT_LT(onLevelGround(light.uniforms), 3) << hour;
            EXPECT_GT(keyLightDirection(weather).z, 0.05) << hour;
        }
    }
    EXPECT_GT(skyLight({.hour = 0}).exposure, 1e3 * skyLight({.hour = 12}).exposure);
    EXPECT_TRUE(lampsLit({.hour = 0}) && lampsLit({.fog = 0.8}) && !lampsLit({}) && !lampsLit({.cloud = 1}));
}

// What a perfect reflector shows under an even white sky, by adding up its highlight over that sky.
double inWhiteFurnace(float roughness, float nv) {
    constexpr int kRings = 300, kSpokes = 150;
    const glm::vec3 toEye(std::sqrt(1 - nv * nv), 0, nv);
    double sum = 0;
    for (int k = 0; k < kRings * kSpokes; ++k) {
        const int ring = k / kSpokes;
        const double tilt = kPi / 2 * (ring + 0.5) / kRings, turn = kPi * (k % kSpokes + 0.5) / kSpokes;
        const glm::vec3 toLight(std::sin(tilt) * std::cos(turn), std::sin(tilt) * std::sin(turn), std::cos(tilt));
        sum += shader::highlight(roughness, glm::normalize(toLight + toEye).z, nv, toLight.z) * std::sin(tilt);
    }
    return sum * kPi / (kRings * kSpokes);
}

TEST(Brdf, MakesNoLightAndASmoothSurfaceLosesLittle) {
    for (const float nv : {1.0F, 0.7F, 0.35F}) {
        for (const float roughness : {0.25F, 0.5F, 0.75F, 1.0F}) {
            const double kept = inWhiteFurnace(roughness, nv);
            EXPECT_LT(kept, 1.005) << roughness << " " << nv;
            EXPECT_GT(kept, roughness < 0.3F ? 0.92 : 0.29) << roughness << " " << nv;  // 1 - ln 2 at the roughest

            // The fit for the sky's reflection stands for the same sum.
            const glm::vec2 share = shader::surroundShare(roughness, nv);
            EXPECT_NEAR(share.x + share.y, kept, 0.2) << roughness << " " << nv;
        }
    }
}

}  // namespace
}  // namespace berm::render
