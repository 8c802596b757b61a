// What can be seen of a bed from outside.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "physics/core/math.hpp"

namespace berm {

struct BedReading {
    Pose pose;        // the bed's frame, in local axes
    Vec3 force{0};    // of its soil on it, N
    double load = 0;  // kg
};

// The soil at rest in a bed. Sample (i, j) is at `corner` + (i, j) * spacing on the bed's floor.
struct BedImage {
    int columns = 0, rows = 0;
    Vec2 corner{0}, spacing{0};
    std::vector<float> height;                        // above the floor, m, by rows
    std::vector<std::array<std::uint8_t, 3>> colour;  // sRGB
};

}  // namespace berm
