// An open box that carries soil, such as a truck's body.
#pragma once

#include "physics/core/math.hpp"

namespace berm {

// Its frame has its origin in the middle of the floor's rear edge, about which it tips. x runs forward along the floor.
struct BedShape {
    Vec3 size{0};                  // inside: length, width and the walls' height, m
    double wallThickness = 0.01;   // m
    double frictionAngle = 0;      // of soil on its floor and walls, rad
    bool tailgate = false;         // a fixed rear wall
    Vec3 colour{0.2, 0.38, 0.55};  // sRGB
};

}  // namespace berm
