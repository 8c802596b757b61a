#include "render/sky/sky_light.hpp"

#include <algorithm>
#include <cmath>

#include "render/common/daylight.hpp"
#include "render/sky/atmosphere.hpp"

namespace berm::render {
namespace {

const Vec3 kUp(0, 0, 1);
const Vec3 kLandAlbedo(0.2, 0.17, 0.115);
const Vec3 kGrey(0.88, 1.0, 1.13);  // of light that has come through cloud

// The eye takes the light of a high sun for nearly white.
const Vec3 kWhiteBalance(0.975, 1.0, 1.04);

// Moonlight looks blue, and is taken as several times its true 1/400,000 of the sun's, as is the glow of the night sky.
const Vec3 kMoon = Vec3(0.55, 0.88, 1.35) * 4e-6;
const Vec3 kNightZenith = Vec3(0.22, 0.55, 1.3) * 0.55e-6, kNightHorizon = Vec3(0.55, 0.95, 1.6) * 1.0e-6;

// A scene that gets E is exposed as if it got kNoon E^kAdaptation, so a night a million times darker still shows.
constexpr double kNoon = 2.15, kAdaptation = 0.18;
constexpr double kShadeGain = 0.55;  // set by eye

constexpr double kSkyGain = 1.35;          // a sky as bright as it looks, and shadows that can be seen into
constexpr double kCloudHeight = 2000;      // m
constexpr double kFogDepth = 90;           // over which it thins by e, m
constexpr double kHazeDepth = 500;         // m
constexpr double kOpticalRange = 2.99573;  // ln 20: the optical depth at the limit of visibility

double luminance(const Vec3& light) {
    return glm::dot(light, Vec3(0.2126, 0.7152, 0.0722));
}

// The eye adapts to a bright sky apart from the land. This eases a light under a ceiling, and keeps its hue.
Vec3 underCeiling(const Vec3& light, double ceiling) {
    return light / std::hypot(1.0, luminance(light) / ceiling);
}

// By twilight and the moon as well as by day.
SkyDome cloudlessSky(double sunRise) {
    // Deep in twilight, what little the model gives has run out.
    SkyDome dome = sunRise > -0.3 ? clearSky(sunRise) : SkyDome();
    for (int row = 0; row < SkyDome::kRows; ++row) {
        const Vec3 night = glm::mix(kNightZenith, kNightHorizon, std::pow(1 - SkyDome::direction(0, row).z, 5));
        for (int column = 0; column < SkyDome::kColumns; ++column) {
            dome.at(column, row) = kSkyGain * kWhiteBalance * dome.at(column, row) + night;
        }
    }
    return dome;
}

// The key light at a height, above any cloud. The moon's fades in, so that nothing jumps when it takes over.
Vec3 keyLight(const Weather& weather, double height) {
    const double sunRise = towardSun(weather.hour).z;
    if (moonIsKeyLight(weather)) return kMoon * (1 - glm::smoothstep(-0.12, -0.07, sunRise));

    // A cloud sees the sun over a lower horizon, and is lit by the air round the sun too, which is less red.
    const double dip = std::sqrt(height / 3.2e6);  // rad
    return kWhiteBalance * beamThroughAir(height, std::max(sunRise, 0.0) + 0.6 * dip) *
           glm::smoothstep(-0.012, 0.012 + 3 * dip, sunRise + dip);
}

// The light at the ground, before exposure.
struct Daylight {
    Vec3 key{0}, above{0}, sunward{0};
    Vec3 haze{0}, hazeTowardSun{0}, zenith{0};
    Vec3 cloudLit{0}, cloudShade{0};
};

Daylight underBrokenCloud(const Weather& weather, const SkyDome& dome, double cover) {
    constexpr int kLowRow = 7;  // 3 degrees up, where the air is the colour that it lends to the land
    const Vec3 blue = dome.lightOn(kUp), onCloud = keyLight(weather, kCloudHeight);
    const double rise = keyLightDirection(weather).z;
    Daylight light{.key = keyLight(weather, 0),
                   .sunward = (dome.lightOn({1, 0, 0}) - dome.lightOn({-1, 0, 0})) / 2.0,
                   .haze = dome.at(25, kLowRow),
                   .hazeTowardSun = dome.at(4, kLowRow),
                   .zenith = dome.at(SkyDome::kColumns / 2, SkyDome::kRows - 6),
                   .cloudLit = (moonIsKeyLight(weather) ? 0.3 : 1.15) * onCloud + 0.9 * blue,
                   .cloudShade = 0.8 * blue + (0.004 + 0.15 * rise) * onCloud};

    // The eye discounts much of the colour of the light that is all round it.
    const Vec3 mixed = glm::mix(blue, glm::mix(light.cloudShade, light.cloudLit, 0.18 * rise), 0.15 + 0.6 * cover);
    light.above = glm::mix(mixed, kGrey * luminance(mixed), 0.25);
    return light;
}

// A sheet of cloud or fog turns `share` of the light into an even grey, and lets `through` of that down.
void closeOver(Daylight& light, double rise, double share, double through, double horizon) {
    const Vec3 total = light.key * rise + light.above;
    const Vec3 grey = through * glm::mix(kGrey * luminance(total), total, 0.3);
    const auto toward = [&](Vec3& part, const Vec3& closed) { part = glm::mix(part, closed, share); };
    toward(light.key, 0.1 * light.key * through);
    toward(light.above, grey);
    toward(light.sunward, 0.08 * grey);
    toward(light.haze, horizon * grey);
    toward(light.hazeTowardSun, 1.15 * horizon * grey);
    toward(light.zenith, grey);
    toward(light.cloudLit, 1.35 * horizon * grey);
    toward(light.cloudShade, 0.65 * horizon * grey);
}

std::shared_ptr<const Texture> encode(const SkyDome& dome, double exposure, double ceiling, const Vec3& grey,
                                      double greyness) {
    auto table = std::make_shared<Texture>(PixelSize{SkyDome::kColumns, SkyDome::kRows}, Texture::Sampling::table);
    for (int row = 0; row < SkyDome::kRows; ++row) {
        for (int column = 0; column < SkyDome::kColumns; ++column) {
            const Vec3 light = underCeiling(exposure * glm::mix(dome.at(column, row), grey, greyness), ceiling);
            table->set(column, row, {glm::sqrt(1.01 * light / (1.0 + light)), 1});
        }
    }
    table->touchAll();
    return table;
}

double fogExtinction(const Weather& weather) {
    return kOpticalRange * (1 / visibility(weather) - 1 / visibility({}));
}

}  // namespace

double extinction(const Weather& weather, double eyeHeight) {
    const auto mean = [&](double depth) {
        const double up = std::max(eyeHeight / depth, 1e-6);
        return -std::expm1(-up) / up;
    };
    return kOpticalRange / visibility({}) * mean(kHazeDepth) + fogExtinction(weather) * mean(kFogDepth);
}

SkyLight skyLight(const Weather& weather) {
    const Vec3 sun = towardSun(weather.hour), toKey = keyLightDirection(weather);
    const bool moon = moonIsKeyLight(weather);
    const double cover = std::max(weather.cloud, glm::smoothstep(0.0, 0.4, weather.rain));
    const double sheet = glm::smoothstep(0.55, 1.0, cover), veil = glm::smoothstep(0.25, 0.85, weather.fog);

    const SkyDome dome = cloudlessSky(sun.z);
    Daylight light = underBrokenCloud(weather, dome, cover);
    closeOver(light, toKey.z, sheet, 0.4 - 0.3 * weather.rain, 0.55 - 0.25 * weather.rain);
    closeOver(light, toKey.z, veil, 0.7, 0.55);

    // The eye adapts to the ground and to what stands on it.
    const Vec3 below = kLandAlbedo * (light.key * toKey.z + light.above) * (1 - 0.3 * wetness(weather));
    const double seen = luminance(light.key * (0.17 + 0.8 * toKey.z) + light.above);
    const double exposure = kNoon * std::pow(seen, kAdaptation - 1) * (1 - 0.12 * std::max(sheet, veil)) *
                            (1 - 0.3 * glm::smoothstep(0.0, 0.6, darkness(weather)));
    const auto exposed = [&](const Vec3& part, double w = 0) { return glm::vec4(exposure * part, w); };

    // The eye also opens to shade, as far as the sun outshines it.
    const double opened = 1 + kShadeGain * (1 - luminance(light.above) / seen);

    const double ceiling = std::lerp(0.45, 1.9, glm::smoothstep(-0.13, 0.28, sun.z));
    const auto inSky = [&](const Vec3& part) { return underCeiling(exposure * part, ceiling); };
    const double overhead = 0.01 + kFogDepth * fogExtinction(weather) * (1 - 0.7 * weather.rain * (1 - veil));

    const double open = (1 - sheet) * (1 - veil);
    const Vec3 disc = moon ? Vec3(1.9, 1.85, 1.7) : 90.0 * glm::sqrt(beamThroughAir(0, std::max(sun.z, 0.0)));
    return {.uniforms = {.toKey = {toKey, darkness(weather)},
                         .key = exposed(light.key, wetness(weather)),
                         .sunward = {glm::normalize(Vec2(sun)), 0, 0},
                         .ambient = exposed(opened * (light.above + below) / 2.0),
                         .ambientUp = exposed(opened * (light.above - below) / 2.0),
                         .ambientSunward = exposed(glm::min(light.sunward, 0.2 * (light.above + below))),
                         .haze = {inSky(light.haze), 0},
                         .hazeGlow = {inSky(light.hazeTowardSun) - inSky(light.haze), overhead},
                         .zenith = exposed(light.zenith, sheet),
                         .cloudLit = {underCeiling(exposure * light.cloudLit, 1.9 * ceiling), 0},
                         .cloudShade = {inSky(light.cloudShade), 0},
                         .drift = {0, 0, cover > 0 ? 0.76 - 0.5 * cover - 0.3 * sheet * sheet : 2, 0},
                         .toDisc = {moon ? towardMoon(weather.hour) : sun, moon ? 1 : 0},
                         .disc = {open * disc, open * (1 - glm::smoothstep(-0.17, -0.09, sun.z))}},
            .table = encode(dome, exposure, ceiling, light.haze, sheet),
            .exposure = exposure};
}

}  // namespace berm::render
