#include "render/common/daylight.hpp"

#include <algorithm>
#include <cmath>

namespace berm::render {
namespace {

constexpr double kLowestKeyLight = radians(4);  // shadows of a lower light would outrun their maps
constexpr double kEndOfTwilight = radians(-4);  // for shadows: the sun has cast none since it set

// The moon is nearly full, and north of the equator, so that it is up for as long as the sun is down.
constexpr double kMoonDeclination = radians(4), kMoonSouths = 23.8;  // rad, hour

constexpr double kClearAir = 12000, kThickFog = 40, kDownpour = 480;  // visibility in each, m

// From the hour angle and the declination to the horizon's axes (Meeus 1998, chapter 13).
Vec3 towardStar(double hoursPastSouth, double declination) {
    const double angle = radians(15) * hoursPastSouth;
    const double meridian = std::cos(declination) * std::cos(angle), pole = std::sin(declination);
    return {-std::cos(declination) * std::sin(angle), pole * std::cos(kLatitude) - meridian * std::sin(kLatitude),
            pole * std::sin(kLatitude) + meridian * std::cos(kLatitude)};
}

double sunElevation(const Weather& weather) {
    return std::asin(towardSun(weather.hour).z);
}

}  // namespace

Vec3 towardSun(double hour) {
    return towardStar(hour - 12, kSunDeclination);
}

Vec3 towardMoon(double hour) {
    return towardStar(hour - kMoonSouths, kMoonDeclination);
}

bool moonIsKeyLight(const Weather& weather) {
    return sunElevation(weather) < kEndOfTwilight;
}

Vec3 keyLightDirection(const Weather& weather) {
    const Vec3 toward = moonIsKeyLight(weather) ? towardMoon(weather.hour) : towardSun(weather.hour);
    if (toward.z >= std::sin(kLowestKeyLight)) return toward;
    return {glm::normalize(Vec2(toward)) * std::cos(kLowestKeyLight), std::sin(kLowestKeyLight)};
}

double darkness(const Weather& weather) {
    // Under thick cloud, night comes earlier.
    const double gloom = radians(3) * std::max(weather.cloud * weather.cloud, weather.rain);
    return 1 - glm::smoothstep(radians(-8), radians(6), sunElevation(weather) - gloom);
}

bool lampsLit(const Weather& weather) {
    return sunElevation(weather) < radians(7) || darkness(weather) > 0 || weather.rain > 0.5 ||
           visibility(weather) < 500;
}

double wetness(const Weather& weather) {
    return std::max(std::min(1.0, 1.3 * std::sqrt(weather.rain)), 0.25 * weather.fog * weather.fog);
}

double visibility(const Weather& weather) {
    // Equal steps of fog divide the range by equal factors. The drops' extinction adds to the air's.
    const double air = kClearAir * std::pow(kThickFog / kClearAir, weather.fog);
    return 1 / (1 / air + weather.rain * weather.rain / kDownpour);
}

}  // namespace berm::render
