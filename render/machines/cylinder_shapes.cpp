#include "render/machines/cylinder_shapes.hpp"

#include <algorithm>

#include "render/plan/shape_kit.hpp"

namespace berm::render {
namespace {

constexpr Coat kChrome{{0.9, 0.9, 0.92}, Finish::chrome}, kHose{{0.07, 0.07, 0.075}, Finish::plastic};

// The length that is not stroke: the two eyes, the piston and the gland.
double spareOf(const Cylinder& cylinder) {
    return cylinder.closed - cylinder.stroke;
}

Shape eye(const Cylinder& cylinder) {
    return Coat{cylinder.colour}.cylinder(1.5 * cylinder.bore, 1.05 * cylinder.bore);
}

// A steel pipe runs along the barrel to the rod's side, and two hoses loop down to the pin.
void addPlumbing(std::vector<Shape>& shapes, const Cylinder& cylinder, double foot, double neck) {
    const double b = cylinder.bore, top = 0.86 * b;
    const Coat paint{cylinder.colour};
    shapes.push_back(
        paint.tube({{foot + b, 0.2 * b, top}, {neck - 0.5 * b, 0.2 * b, top}, {neck - 0.5 * b, 0.2 * b, 0}}, 0.2 * b));
    shapes.push_back(kBareSteel.box(Vec3(0.6, 0.8, 0.45) * b, {{foot + b, 0, 0.8 * b}}));
    shapes.push_back(kBareSteel.lathe({{0.69 * b, -0.1 * b}, {0.69 * b, 0.1 * b}}, alongX({(foot + neck) / 2, 0, 0})));
    for (const double y : {-0.22 * b, 0.22 * b}) {
        shapes.push_back(kHose.tube(
            {{foot + b, y, top}, {-0.2 * b, 2 * y, 1.7 * b}, {-1.7 * b, 3 * y, 0.6 * b}, {-0.6 * b, 3 * y, -0.6 * b}},
            0.22 * b, 1.5 * b));
    }
}

}  // namespace

std::vector<Shape> barrelShapes(const Cylinder& cylinder, Detail detail) {
    const double b = cylinder.bore, mouth = cylinder.closed - 0.3 * spareOf(cylinder);
    const double foot = std::min(b, 0.3 * mouth), neck = std::max(mouth - 0.9 * b, 0.6 * mouth),
                 lip = mouth - 0.2 * (mouth - neck);
    const Coat paint{cylinder.colour};
    if (detail == Detail::coarse) return {eye(cylinder), paint.lathe({{0.66 * b, 0}, {0.66 * b, mouth}}, alongX())};
    std::vector<Shape> shapes{eye(cylinder),
                              paint.lathe({{0.42 * b, 0},
                                           {0.42 * b, 0.8 * foot},
                                           {0.64 * b, foot},
                                           {0.64 * b, neck},
                                           {0.8 * b, neck},
                                           {0.8 * b, lip}},
                                          alongX()),
                              kHose.lathe({{0.58 * cylinder.rod, lip}, {0.58 * cylinder.rod, mouth}}, alongX())};
    addRing(shapes, kBareSteel.box({0.15 * b, mouth - lip, 0.15 * b}, {{0.63 * b, (lip + mouth) / 2, 0}}), 8, alongX());
    addPlumbing(shapes, cylinder, foot, neck);
    return shapes;
}

std::vector<Shape> rodShapes(const Cylinder& cylinder, Detail detail) {
    const double r = cylinder.rod / 2, spare = spareOf(cylinder);
    std::vector<Shape> shapes{eye(cylinder), kChrome.lathe({{r, -cylinder.stroke - 0.5 * spare}, {r, 0}}, alongX())};
    if (detail == Detail::fine) {
        const double shank = std::min(1.2 * cylinder.bore, 0.28 * spare);
        shapes.push_back(Coat{cylinder.colour}.lathe({{1.15 * r, -shank}, {1.25 * r, 0}}, alongX()));
    }
    return shapes;
}

}  // namespace berm::render
