// What follows from a Weather by simple rules: where the sun and the moon are, how dark it is and how far one sees.
// x is east, y north and z up. docs/contributor/scene.md gives the method.
#pragma once

#include "physics/core/math.hpp"
#include "physics/world/weather.hpp"

namespace berm::render {

// Every site is at this latitude, on a day in early May.
inline constexpr double kLatitude = radians(45), kSunDeclination = radians(15);

// Unit vectors toward them, also when they are below the horizon.
Vec3 towardSun(double hour);
Vec3 towardMoon(double hour);

bool moonIsKeyLight(const Weather& weather);

// Toward the light that casts the shadows: the sun, or after twilight the moon. It is never level with the ground.
Vec3 keyLightDirection(const Weather& weather);

// 0 by day and 1 at night.
double darkness(const Weather& weather);

// Whether an operator would switch the work lights on.
bool lampsLit(const Weather& weather);

// 0 for dry ground and 1 for soaked.
double wetness(const Weather& weather);

// The meteorological optical range, m: a black thing this far away keeps 5 % of its contrast with the horizon.
double visibility(const Weather& weather);

}  // namespace berm::render
