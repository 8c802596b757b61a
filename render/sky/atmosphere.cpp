#include "render/sky/atmosphere.hpp"

#include <algorithm>
#include <cmath>

namespace berm::render {
namespace {

constexpr double kEarth = 6360e3, kTop = 80e3;            // m
constexpr double kAirHeight = 8e3, kHazeHeight = 1.2e3;   // over which each thins by e, m
constexpr double kOzoneBase = 15e3, kOzoneTop = 35e3;     // m
const Vec3 kAir = Vec3(5.802, 13.558, 33.1) * 1e-6;       // Rayleigh scattering at sea level, 1/m
const Vec3 kOzone = Vec3(1.9, 1.881, 0.085) * 0.75e-6;    // absorption, the mean over the layer, 1/m
constexpr double kHaze = 2.5e-5, kHazeAlbedo = 0.9;       // Mie extinction at sea level over land, 1/m
constexpr double kHazeBias = 0.76, kGroundAlbedo = 0.15;  // the asymmetry g
constexpr int kSteps = 16;

// How far a ray from this radius goes inside a sphere round the Earth's centre, m.
double pathInside(double sphere, double radius, double rise) {
    const double squared = sphere * sphere - radius * radius * (1 - rise * rise);
    if (squared <= 0) return 0;
    const double half = std::sqrt(squared), middle = -radius * rise;
    return std::max(middle + half, 0.0) - std::max(middle - half, 0.0);
}

// The length at sea level that holds as much of a gas as a ray to space does: Chapman's function, in the form of
// Schueler (2012). A ray that dips holds twice what is beyond its lowest point, less what is behind its start.
double column(double scale, double height, double rise) {
    const double level = std::sqrt(kPi / 2 * (kEarth + height) / scale);
    const double upward = scale * level / ((level - 1) * std::abs(rise) + 1) * std::exp(-height / scale);
    if (rise >= 0) return upward;
    const double lowest = (kEarth + height) * std::sqrt(1 - rise * rise) - kEarth;
    return 2 * scale * level * std::exp(-lowest / scale) - upward;
}

double airPhase(double cosine) {
    return 3 / (16 * kPi) * (1 + cosine * cosine);
}

// Henyey and Greenstein (1941).
double hazePhase(double cosine) {
    const double spread = 1 + kHazeBias * (kHazeBias - 2 * cosine);
    return (1 - kHazeBias * kHazeBias) / (4 * kPi * spread * std::sqrt(spread));
}

struct Scattered {
    Vec3 once{0};   // sunlight that is turned toward the eye
    Vec3 share{0};  // of an even glow round the ray that would be
};

Scattered march(const Vec3& ray, const Vec3& sun) {
    const double length = pathInside(kEarth + kTop, kEarth, ray.z), cosine = glm::dot(ray, sun);
    Scattered sum;
    Vec3 seen(1);
    for (int k = 0; k < kSteps; ++k) {
        // Steps grow as the air thins.
        const double from = length * std::pow(1.0 * k / kSteps, 2), to = length * std::pow((k + 1.0) / kSteps, 2);
        const Vec3 point = Vec3(0, 0, kEarth) + ray * (from + to) / 2.0;
        const double radius = glm::length(point), height = radius - kEarth;
        const Vec3 air = kAir * std::exp(-height / kAirHeight);
        const double haze = kHaze * std::exp(-height / kHazeHeight);
        const Vec3 loss = air + haze + (height > kOzoneBase && height < kOzoneTop ? kOzone : Vec3(0));
        const Vec3 kept = glm::exp(-loss * (to - from)), path = seen * (1.0 - kept) / loss;
        const Vec3 turned = air * airPhase(cosine) + kHazeAlbedo * haze * hazePhase(cosine);
        sum.once += kPi * path * turned * beamThroughAir(height, glm::dot(point, sun) / radius);
        sum.share += path * (air + kHazeAlbedo * haze);
        seen *= kept;
    }
    return sum;
}

}  // namespace

Vec3 beamThroughAir(double height, double rise) {
    const double radius = kEarth + height;
    if (rise < 0 && radius * std::sqrt(1 - rise * rise) < kEarth) return Vec3(0);
    const double ozone = pathInside(kEarth + kOzoneTop, radius, rise) - pathInside(kEarth + kOzoneBase, radius, rise);
    return glm::exp(-kAir * column(kAirHeight, height, rise) - kHaze * column(kHazeHeight, height, rise) -
                    kOzone * ozone);
}

Vec3 SkyDome::direction(int column, int row) {
    const double bearing = 2 * std::asin(column / (kColumns - 1.0)), rise = std::pow(row / (kRows - 1.0), 2);
    return {std::sqrt(1 - rise * rise) * Vec2(std::cos(bearing), std::sin(bearing)), rise};
}

Vec3 SkyDome::lightOn(const Vec3& normal) const {
    Vec3 sum(0);
    for (int row = 0; row + 1 < kRows; ++row) {
        for (int column = 0; column + 1 < kColumns; ++column) {
            const Vec3 a = direction(column, row), b = direction(column + 1, row + 1);
            const double turn = 2 * (std::asin((column + 1.0) / (kColumns - 1)) - std::asin(column / (kColumns - 1.0)));
            const double facing = std::max(glm::dot(glm::normalize(a + b), normal), 0.0);
            sum += (at(column, row) + at(column + 1, row + 1)) * (turn * (b.z - a.z) * facing);
        }
    }
    return sum / kPi;
}

SkyDome clearSky(double sunRise) {
    const Vec3 sun(std::sqrt(1 - sunRise * sunRise), 0, sunRise), up(0, 0, 1);
    SkyDome dome, share;
    for (int row = 0; row < SkyDome::kRows; ++row) {
        for (int column = 0; column < SkyDome::kColumns; ++column) {
            const Scattered scattered = march(SkyDome::direction(column, row), sun);
            dome.at(column, row) = scattered.once;
            share.at(column, row) = scattered.share;
        }
    }

    // Light that has been scattered before is taken to be an even glow, half from the sky and half from the ground,
    // and its orders sum as a geometric series.
    const Vec3 skyLight = dome.lightOn(up);
    const Vec3 groundLight = kGroundAlbedo * (skyLight + beamThroughAir(0, sunRise) * std::max(sunRise, 0.0));
    const Vec3 glow = 0.5 * (1.5 * skyLight + groundLight) / (1.0 - share.lightOn(up));
    for (int row = 0; row < SkyDome::kRows; ++row) {
        for (int column = 0; column < SkyDome::kColumns; ++column) dome.at(column, row) += glow * share.at(column, row);
    }
    return dome;
}

}  // namespace berm::render
