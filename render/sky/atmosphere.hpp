// Sunlight scattered by a clear atmosphere of air, aerosol and ozone, with the constants of Hillaire (2020),
// but for ozone's red, which is taken at 610 nm: at his 680 nm twilight comes out purple.
// Light is in units where a white surface that faces the sun above the air shows 1.
#pragma once

#include <vector>

#include "physics/core/math.hpp"

namespace berm::render {

// The share of red, green and blue that comes down to a height (m), from a direction with this sine of its elevation.
Vec3 beamThroughAir(double height, double rise);

// The sky on one side of the sun's bearing. The other side mirrors it.
class SkyDome {
public:
    static constexpr int kColumns = 32, kRows = 32;

    // A column is the sine of half the bearing from the sun's, and a row the root of the sine of the elevation, each
    // from 0 to 1. That puts most of them near the sun and the horizon. The sun is toward +x.
    static Vec3 direction(int column, int row);

    Vec3& at(int column, int row) { return light_[row * kColumns + column]; }
    const Vec3& at(int column, int row) const { return light_[row * kColumns + column]; }

    // What it gives a matt surface whose normal lies in the x-z plane.
    Vec3 lightOn(const Vec3& normal) const;

private:
    std::vector<Vec3> light_ = std::vector<Vec3>(kColumns * kRows, Vec3(0));
};

// `sunRise` is the sine of the sun's elevation.
SkyDome clearSky(double sunRise);

}  // namespace berm::render
