// The things that stand on a working site. Each has its foot at the origin, and z up.
#pragma once

#include <vector>

#include "physics/worksite/worksite.hpp"
#include "render/plan/shape_kit.hpp"

namespace berm::render {

// Turns a lathe's or a cylinder's y to z.
inline Pose upright(const Vec3& at = Vec3(0)) {
    return {at, glm::angleAxis(kPi / 2, Vec3(1, 0, 0))};
}

inline Pose aboutZ(double angle) {
    return {Vec3(0), glm::angleAxis(angle, Vec3(0, 0, 1))};
}

// That with which it is marked, in sRGB.
Vec3 colourOf(Service::Kind kind);

std::vector<Shape> coneShapes();
std::vector<Shape> stakeShapes();
std::vector<Shape> ribbonShapes();  // it streams along x from the stake's axis
std::vector<Shape> flagShapes(const Vec3& colour);

// These two are about the first point of the service or line.
std::vector<Shape> pipeShapes(const Service& service);
std::vector<Shape> lineShapes(const OverheadLine& line, double groundFrom, double groundTo);

inline constexpr double kWireDiameter = 0.025;  // m
inline constexpr int kWirePieces = 24;

}  // namespace berm::render
