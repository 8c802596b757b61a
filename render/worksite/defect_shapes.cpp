#include "render/worksite/defect_shapes.hpp"

#include <cmath>

#include "physics/core/hash.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/machine/machine_reading.hpp"
#include "render/worksite/site_shapes.hpp"

namespace berm::render {
namespace {

using Kind = CheckPoint::Kind;
using Shapes = std::vector<Shape>;

constexpr Coat kBlack{{0.03, 0.03, 0.03}, Finish::rubber}, kRust{{0.66, 0.3, 0.1}, Finish::stone};
constexpr Coat kSplinter{{0.95, 0.97, 1}, Finish::fabric};

// A flat figure that faces x, with its outline's first axis along y.
Shape patch(const Coat& coat, Outline outline, double out, double thickness = 0.004) {
    return coat.prism(std::move(outline), thickness, Pose{{out, 0, 0}} * aboutZ(kPi / 2));
}

Outline ragged(const Vec2& half, std::uint64_t seed, double depth, const Vec2& centre = Vec2(0)) {
    constexpr int kCorners = 14;
    Outline outline;
    for (int k = 0; k < kCorners; ++k) {
        const double angle = 2 * kPi * k / kCorners, reach = 1 - depth * (k % 2 + scatter(seed + k)) / 2;
        outline.push_back(centre + reach * half * Vec2(std::cos(angle), std::sin(angle)));
    }
    return outline;
}

// Cracks that run out from a blow, and some that join them.
void addStar(Shapes& shapes, const Coat& coat, const Vec2& half, double out, double width) {
    constexpr int kRays = 9;
    const auto at = [&](int ray, double share) {
        const double angle =
            2 * kPi * (ray + 0.6 * scatter(ray % kRays) + 0.4 * share * (scatter(ray % kRays + 40) - 0.5)) / kRays;
        return Vec3(out, share * half * Vec2(std::cos(angle), std::sin(angle)));
    };
    for (int ray = 0; ray < kRays; ++ray) {
        shapes.push_back(coat.tube({at(ray, 0.02), at(ray, 0.4), at(ray, 0.6 + 0.4 * scatter(ray + 20))}, width));
        shapes.push_back(coat.tube({at(ray, 0.2 + 0.1 * (ray % 3)), at(ray + 1, 0.27)}, 0.8 * width));
    }
}

// A wet stain, with runs that hang from it.
Shapes stain(const Vec3& colour) {
    const Coat wet{colour};
    Shapes shapes{patch(wet, ragged({0.2, 0.07}, 3, 0.3, {0, -0.05}), 0.035)};
    for (int k = 0; k < 6; ++k) {
        const double y = 0.058 * (k - 2.5), end = -0.18 - 0.3 * scatter(k + 7), half = 0.01 + 0.012 * scatter(k);
        shapes.push_back(patch(
            wet, {{y - 2 * half, -0.05}, {y - half, end}, {y, end - half}, {y + half, end}, {y + 2 * half, -0.05}},
            0.036));
    }
    return shapes;
}

// Oil wells from the gland, and runs down the barrel.
Shapes wetBarrel(double bore) {
    const Coat oil{{0.62, 0.38, 0.05}};
    Shapes shapes{
        oil.lathe({{0.7 * bore, -0.06}, {0.9 * bore, 0}, {0.85 * bore, 0.1}, {0.4 * bore, 0.16}}, upright(), 0.02)};
    for (int k = 0; k < 12; ++k) {
        const Vec3 top = aboutZ(2 * kPi * k / 12).toParent({0.66 * bore, 0, 0});
        shapes.push_back(
            oil.tube({top, top - Vec3(0, 0, 0.12 + 0.5 * scatter(k))}, (0.12 + 0.14 * scatter(k + 20)) * bore));
    }
    return shapes;
}

Shapes mud() {
    Shapes shapes;
    for (int k = 0; k < 12; ++k) {
        const Coat clay{Vec3(0.4, 0.29, 0.17) * (0.8 + 0.35 * scatter(k)), Finish::stone};
        const double radius = 0.06 + 0.06 * scatter(k + 30);
        const Vec3 at(0.03 + 0.07 * scatter(k + 50), 0.055 * (k - 5.5), 0.14 * (scatter(k + 70) - 0.6));
        shapes.push_back(clay.lathe({{0.5 * radius, -0.7 * radius},
                                     {radius, -0.2 * radius},
                                     {0.85 * radius, 0.4 * radius},
                                     {0.3 * radius, 0.7 * radius}},
                                    upright(at) * aboutZ(scatter(k + 90) - 0.5)));
    }
    return shapes;
}

// It hangs by one bolt at its inner end.
Shapes looseShoe(double width) {
    const double pitch = 0.33 * width;
    const Pose hinge =
        Pose{{-0.6 * width, 0, 0.03}} * aboutZ(0.2) * aboutY(-0.3) * Pose{Vec3(0), glm::angleAxis(0.3, Vec3(1, 0, 0))};
    Shapes shapes{kRust.box({width, pitch, 0.025}, hinge * Pose{{width / 2, 0, 0}})};
    for (const double y : {-0.4, 0.0, 0.4})
        shapes.push_back(kBrightSteel.box({width, 0.022, 0.04}, hinge * Pose{{width / 2, y * pitch, 0.03}}));
    return shapes;
}

Shapes cutTyre(double wall) {
    const Coat cords{{0.86, 0.8, 0.62}, Finish::fabric};
    Shapes shapes{patch(kBlack, ragged(wall * Vec2(0.55, 0.16), 5, 0.3), 0, 0.05),
                  patch(cords, ragged(wall * Vec2(0.45, 0.09), 9, 0.3), 0, 0.056)};
    for (int k = -5; k <= 5; ++k) {
        const double y = 0.065 * wall * k;
        shapes.push_back(kBlack.tube({{0.028, y - 0.01, -0.07 * wall}, {0.028, y + 0.01, 0.07 * wall}}, 0.007));
    }
    return shapes;
}

Shapes loosePin() {
    return {kBrightSteel.cylinder(0.085, 0.26, alongX({0.1, 0, 0})), kRust.cylinder(0.088, 0.07, alongX({0.03, 0, 0})),
            kRust.cylinder(0.15, 0.02, alongX({0.23, 0, 0})), kRust.box({0.018, 0.06, 0.2}, {{0.23, 0, -0.11}})};
}

// In the tool's frame: a length of it has cracked through, and is bent up.
Shapes brokenEdge(double width) {
    const Pose bent =
        Pose{{-0.1, 0.02 * width, 0.015}} * Pose{Vec3(0), glm::angleAxis(0.3, Vec3(1, 0, 0))} * aboutY(-0.25);
    return {kBlack.box({0.23, 0.18 * width, 0.07}, {{-0.075, 0.11 * width, -0.015}}),
            kRust.box({0.22, 0.17 * width, 0.04}, bent * Pose{{0.03, 0.085 * width, 0.02}})};
}

Shapes smashedLens(double size) {
    Shapes shapes{patch(kBlack, ragged(size * Vec2(0.3, 0.17), 11, 0.7), 0.32 * size)};
    addStar(shapes, kBlack, size * Vec2(0.42, 0.2), 0.315 * size, 0.022 * size);
    // A shard hangs from the rim, and the bulb by its lead.
    shapes.push_back(kBlack.tube(
        {{0.3 * size, 0, 0}, {0.5 * size, 0.05 * size, -0.15 * size}, {0.45 * size, 0.1 * size, -0.7 * size}},
        0.04 * size));
    shapes.push_back(kSplinter.cylinder(0.16 * size, 0.25 * size, upright({0.45 * size, 0.1 * size, -0.8 * size})));
    return shapes;
}

}  // namespace

Vec3 leakOf(CheckPoint::Kind kind) {
    if (kind == Kind::hoses) return kHydraulicOil;
    if (kind == Kind::engine) return {0.07, 0.05, 0.03};
    return kind == Kind::coolant ? Vec3(0.2, 0.85, 0.25) : Vec3(0);
}

std::vector<Shape> extinguisherShapes(bool present) {
    const Coat red{{0.85, 0.06, 0.04}}, white{{0.95, 0.95, 0.93}};
    Shapes shapes{
        red.box({0.012, 0.17, 0.5}, {{0.02, 0, 0.02}}), white.box({0.014, 0.13, 0.46}, {{0.021, 0, 0.02}}),
        kBlack.box({0.13, 0.12, 0.015}, {{0.085, 0, -0.19}}),
        kBlack.tube({{0.02, -0.07, 0.05}, {0.16, -0.07, 0.05}, {0.16, 0.07, 0.05}, {0.02, 0.07, 0.05}}, 0.016, 0.06)};
    if (!present) return shapes;
    const Pose axis = upright({0.09, 0, 0});
    shapes.insert(shapes.end(), {red.lathe({{0.06, -0.18}, {0.06, 0.13}, {0.02, 0.18}}, axis, 0.025),
                                 white.lathe({{0.062, -0.09}, {0.062, 0.01}}, axis),
                                 kBrightSteel.lathe({{0.018, 0.17}, {0.018, 0.23}}, axis),
                                 kBlack.box({0.025, 0.12, 0.025}, {{0.09, -0.03, 0.24}}),
                                 kBlack.tube({{0.09, 0, 0.2}, {0.09, 0.08, 0.19}, {0.09, 0.075, -0.08}}, 0.018, 0.04)});
    return shapes;
}

std::vector<Shape> defectShapes(const CheckPoint& point) {
    Shapes shapes;
    switch (point.kind) {
        case Kind::steps:
            return mud();
        case Kind::glass:
            addStar(shapes, kSplinter, {0.3, 0.3}, 0.005, 0.008);
            shapes.push_back(patch(kSplinter, ragged(Vec2(0.04), 1, 0.5), 0.008));
            return shapes;
        case Kind::track:
            return looseShoe(point.size);
        case Kind::tyre:
            return cutTyre(point.size);
        case Kind::pins:
            return loosePin();
        case Kind::edge:
            return brokenEdge(point.size);
        case Kind::light:
            return smashedLens(point.size);
        case Kind::hoses:
            return wetBarrel(point.size);
        case Kind::engine:
        case Kind::coolant:
            return stain(leakOf(point.kind));
        case Kind::extinguisher:
            return extinguisherShapes(false);
        case Kind::teeth:
            break;
    }
    return shapes;
}

Pose checkFrame(const CheckPoint& point, const MachineModel& machine, const MachineReading& reading) {
    const Pose& body = reading.parts.at(point.place.body);
    if (point.kind == Kind::edge || point.kind == Kind::teeth) return body * machine.tools.front().frame;
    const Vec3 spot = spotOf(point, machine, reading), x = outwardOf(point, reading);
    Vec3 up = body.rotation * Vec3(0, 0, 1);
    if (point.cylinder >= 0) up = spot - body.toParent(point.place.point);
    const Vec3 y = glm::normalize(glm::cross(up, x) + Vec3(1e-9));
    return {spot, glm::quat_cast(Mat3(x, y, glm::cross(x, y)))};
}

}  // namespace berm::render
