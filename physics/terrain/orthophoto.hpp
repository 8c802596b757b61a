// The ground's colours as seen from above. It is only drawn. Local axes.
#pragma once

#include <cstdint>
#include <vector>

#include "physics/core/math.hpp"

namespace berm {

struct PhotoLayer {
    int width = 0, height = 0;
    Vec2 low{0}, high{0};            // its south-west and north-east edges, m
    std::vector<std::uint8_t> rgba;  // sRGB, by rows from the south; alpha is 0 where the photo shows nothing
};

struct Orthophoto {
    PhotoLayer whole;
    PhotoLayer near;  // a sharper part round the work; empty if the whole has all the detail that there is
};

}  // namespace berm
