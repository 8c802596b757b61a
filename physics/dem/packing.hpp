// Fills a space with spheres, at random and at a chosen density.
#pragma once

#include <cstdint>
#include <functional>

#include "physics/core/workers.hpp"
#include "physics/dem/grain.hpp"

namespace berm::dem {

struct PackOrder {
    Vec3 low{0}, high{0};                    // the box
    bool round = false;                      // only the upright cylinder inside it, as wide as its x side
    std::function<double(const Vec2&)> top;  // only what is below this height; any thread may call it

    double diameter = 0;  // the mean, m
    double spread = 0.1;  // diameters are uniform within this share of it, each way

    // The solid's share of the volume, away from the bounds, beside which spheres pack more loosely. Above about 0.63
    // they do not fit, and come out a little smaller.
    double solidFraction = 0.6;
    std::uint64_t seed = 0;
};

// The number of spheres that pack() makes, and the volume of the space, m^3. Quick, whatever the number.
struct PackSize {
    double grains = 0;
    double volume = 0;
};
PackSize packSize(const PackOrder& order);

// Spheres at rest that overlap neither each other nor the bounds, and nearly touch. Their ids count from 0.
Grains pack(const PackOrder& order, Workers& workers);

}  // namespace berm::dem
