#include "physics/machine/tyre_shapes.hpp"

#include <cmath>

namespace berm {
namespace {

constexpr Vec3 kRubber(0.13, 0.13, 0.135), kLug(0.17, 0.165, 0.16), kNut(0.3, 0.3, 0.31);
constexpr int kNuts = 10, kRingSides = 16;  // to half a turn

Shape disc(double radius, double width, const Vec3& colour, Finish finish) {
    return {Shape::Kind::cylinder, {}, {2 * radius, width, 2 * radius}, {}, colour, finish};
}

// In two halves, since a prism has no hole.
void addRing(double inner, double outer, double width, const Vec3& colour, Finish finish, std::vector<Shape>& shapes) {
    std::vector<Vec2> outline(2 * kRingSides + 2);
    for (int k = 0; k <= kRingSides; ++k) {
        const Vec2 out(std::cos(kPi * k / kRingSides), std::sin(kPi * k / kRingSides));
        outline[k] = outer * out;
        outline[outline.size() - 1 - k] = inner * out;
    }
    for (const double turn : {0.0, kPi}) {
        shapes.push_back({Shape::Kind::prism,
                          {Vec3(0), glm::angleAxis(turn, Vec3(0, 1, 0))},
                          {0, width, 0},
                          outline,
                          colour,
                          finish});
    }
}

// Staggered bars that make a chevron, and wrap over the shoulders.
void addLugs(const Tyre& tyre, std::vector<Shape>& shapes) {
    const double pitch = 2 * kPi / tyre.lugs, depth = 2.5 * tyre.lugHeight;
    for (int k = 0; k < 2 * tyre.lugs; ++k) {
        const double side = k % 2 == 0 ? 1 : -1;
        const Pose round{Vec3(0), glm::angleAxis(k * pitch / 2, Vec3(0, 1, 0))};
        const Pose bar{{0, 0.235 * side * tyre.width, tyre.radius - depth / 2},
                       glm::angleAxis(side * radians(20), Vec3(0, 0, 1))};
        shapes.push_back({Shape::Kind::box,
                          round * bar,
                          {0.5 * pitch * tyre.radius, 0.5 * tyre.width, depth},
                          {},
                          kLug,
                          Finish::rubber});
    }
}

}  // namespace

void addTyreShapes(const Tyre& tyre, std::vector<Shape>& shapes) {
    const double rim = tyre.rimRadius, carcass = tyre.radius - tyre.lugHeight, width = tyre.width;
    addRing(rim, carcass, 0.88 * width, kRubber, Finish::rubber, shapes);
    addRing(glm::mix(rim, carcass, 0.22), glm::mix(rim, carcass, 0.8), 0.97 * width, kRubber, Finish::rubber, shapes);
    addLugs(tyre, shapes);

    addRing(0.92 * rim, 1.1 * rim, 0.92 * width, tyre.rimColour, Finish::paint, shapes);
    shapes.push_back(disc(0.95 * rim, 0.5 * width, 0.85 * tyre.rimColour, Finish::paint));
    shapes.push_back(disc(0.52 * rim, 0.86 * width, tyre.rimColour, Finish::paint));
    for (int k = 0; k < kNuts; ++k) {
        const Vec3 out(std::cos(2 * kPi * k / kNuts), 0, std::sin(2 * kPi * k / kNuts));
        shapes.push_back(
            {Shape::Kind::box, {0.72 * rim * out}, {0.1 * rim, 0.62 * width, 0.1 * rim}, {}, kNut, Finish::steel});
    }
}

}  // namespace berm
