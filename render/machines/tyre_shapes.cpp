#include "render/machines/tyre_shapes.hpp"

#include <cmath>

#include "render/plan/shape_kit.hpp"

namespace berm::render {
namespace {

constexpr Coat kRubber{{0.13, 0.13, 0.135}, Finish::rubber};
constexpr double kLugSlant = radians(22);

// Staggered bars that make a chevron, and wrap over the shoulders.
void addLugs(std::vector<Shape>& shapes, const Tyre& tyre, Detail detail) {
    const double pitch = 2 * kPi / tyre.lugs, r = tyre.radius, h = tyre.lugHeight;
    const double end = 0.25 * tyre.width / std::cos(kLugSlant), wall = 0.3 * (r - tyre.rimRadius);
    Outline section{{-end, r - 1.5 * h}, {0.8 * end, r - h - wall}, {0.86 * end, r - 0.5 * h}, {-end, r}};
    if (detail == Detail::fine)
        section = {{-end, r - 1.5 * h},
                   {0.72 * end, r - h - wall},
                   {0.9 * end, r - 0.8 * wall},
                   {0.86 * end, r - 0.45 * h},
                   {0.3 * end, r},
                   {-end, r}};
    for (const double side : {-1.0, 1.0}) {
        const Pose across{{0, 0.24 * side * tyre.width, 0},
                          glm::angleAxis(side * (kPi / 2 + kLugSlant), Vec3(0, 0, 1))};
        Shape lug = kRubber.prism(section, 0.52 * pitch * r, across);
        lug.bevel = 0.2 * h;
        addRing(shapes, lug, tyre.lugs, aboutY(side * pitch / 4));
    }
}

}  // namespace

std::vector<Shape> tyreShapes(const Tyre& tyre, Detail detail) {
    const double rim = tyre.rimRadius, w = tyre.width / 2, crown = tyre.radius - tyre.lugHeight;
    const auto up = [&](double share) { return glm::mix(rim, crown, share); };
    const Coat paint{tyre.rimColour};
    const bool fine = detail == Detail::fine;
    Outline casing = bothSides({{rim, 0.76 * w}, {up(0.42), (fine ? 1.04 : 0.98) * w}, {crown, 0.86 * w}});
    casing.push_back(casing.front());
    std::vector<Shape> shapes{kRubber.lathe(casing)};
    if (fine) shapes[0].radii = {0, 0.8 * (crown - rim), 0.2 * w, 0.2 * w, 0.8 * (crown - rim), 0, 0};
    addLugs(shapes, tyre, detail);
    if (!fine) {
        shapes.push_back(paint.lathe(
            bothSides({{0.48 * rim, 0.8 * w}, {0.55 * rim, 0.4 * w}, {0.92 * rim, 0.4 * w}, {1.12 * rim, 0.86 * w}})));
        return shapes;
    }
    // From the middle: the hub's gear case, the disc with its nuts, the well, the lock ring and the flange.
    const Outline wheel{{0.4 * rim, 0.84 * w},  {0.5 * rim, 0.78 * w},  {0.52 * rim, 0.42 * w},
                        {0.86 * rim, 0.4 * w},  {0.92 * rim, 0.76 * w}, {1.0 * rim, 0.78 * w},
                        {1.02 * rim, 0.86 * w}, {1.13 * rim, 0.89 * w}, {1.15 * rim, 0.8 * w}};
    shapes.push_back(paint.lathe(bothSides(wheel)));
    Shape nut = kBareSteel.cylinder(0.1 * rim, 1.1 * w, {{0.69 * rim, 0, 0}});
    nut.bevel = 0;
    addRing(shapes, nut, 14);
    addRing(shapes, kBareSteel.cylinder(0.06 * rim, 1.76 * w, {{0.3 * rim, 0, 0}}), 5);
    return shapes;
}

}  // namespace berm::render
