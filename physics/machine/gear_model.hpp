// What a machine stands on, as loaded.
#pragma once

#include "physics/core/math.hpp"

namespace berm {

// A belt round a sprocket and an idler, which are level with each other in the frame of the sprocket's parent.
struct Track {
    int sprocket = 0;   // a body that turns about y
    double length = 0;  // from the sprocket's axle forward to the idler's, m
    double radius = 0;  // over the grousers, m
    double width = 0;   // m
    int shoes = 0;
    Vec3 colour{0.2};
};

// A tyre, centred on its wheel's hinge.
struct Tyre {
    int wheel = 0;      // a body that turns about y
    double radius = 0;  // m
    double width = 0;   // m
};

}  // namespace berm
