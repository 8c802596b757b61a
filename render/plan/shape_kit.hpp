// Short ways to write the shapes of parts that are drawn from their sizes.
#pragma once

#include "render/plan/mesh.hpp"

namespace berm::render {

// A colour and a finish, which makes shapes of itself. Sizes are in metres.
struct Coat {
    Vec3 colour{0.5};  // sRGB
    Finish finish = Finish::paint;

    Shape box(const Vec3& size, const Pose& pose = {}) const {
        return {.pose = pose, .size = size, .colour = colour, .finish = finish};
    }
    Shape cylinder(double diameter, double length, const Pose& pose = {}) const {
        return {Shape::Kind::cylinder, pose, {diameter, length, diameter}, {}, colour, finish};
    }
    Shape prism(Outline outline, double width, const Pose& pose = {}, double round = 0) const {
        return {Shape::Kind::prism, pose, {0, width, 0}, std::move(outline), colour, finish, false, true, round};
    }
    Shape lathe(Outline outline, const Pose& pose = {}, double round = 0) const {
        return {Shape::Kind::lathe, pose, Vec3(0), std::move(outline), colour, finish, false, true, round};
    }
    Shape tube(std::vector<Vec3> path, double diameter, double round = 0) const {
        return {.kind = Shape::Kind::tube,
                .size = Vec3(diameter),
                .colour = colour,
                .finish = finish,
                .round = round,
                .path = std::move(path)};
    }
};

inline constexpr Coat kBareSteel{{0.36, 0.35, 0.34}, Finish::steel};
inline constexpr Coat kBrightSteel{{0.72, 0.71, 0.68}, Finish::polished};

inline Pose aboutY(double angle) {
    return {Vec3(0), glm::angleAxis(angle, Vec3(0, 1, 0))};
}

// Turns a shape's y to x.
inline Pose alongX(const Vec3& at = Vec3(0)) {
    return {at, glm::angleAxis(-kPi / 2, Vec3(0, 0, 1))};
}

// Copies of the shape, evenly spaced round the y axis of `frame`.
inline void addRing(std::vector<Shape>& shapes, const Shape& shape, int count, const Pose& frame = {}) {
    for (int k = 0; k < count; ++k) shapes.emplace_back(shape).pose = frame * aboutY(2 * kPi * k / count) * shape.pose;
}

// An outline for a lathe, from the half of it that has y above 0, given from the axis outward.
inline Outline bothSides(Outline half) {
    for (std::size_t k = half.size(); k-- > 0;) half.emplace_back(half[k].x, -half[k].y);
    return half;
}

}  // namespace berm::render
