#include "render/machines/track_shapes.hpp"

#include <algorithm>
#include <cmath>

#include "render/plan/shape_kit.hpp"

namespace berm::render {
namespace {

constexpr double kTallGrouser = 0.045;  // a shoe has one that is taller than this, or else three, m

double pitchOf(const Track& track) {
    return track.beltLength() / track.shoes;
}

// The depth of a shoe's inner face under the grousers' tips.
double plateDepth(const Track& track) {
    return track.grouser + (track.rubber ? 0.15 : 0.04) * track.radius;
}

// From the line of the axles to the rails that the wheels run on.
double railRadius(const Track& track) {
    return track.radius - plateDepth(track) - (track.rubber ? 0 : 0.19 * track.radius);
}

double chainWidth(const Track& track) {
    return std::min(0.45 * track.radius, 0.5 * track.width);
}

double rollerRadius(const Track& track) {
    return 0.3 * railRadius(track);
}

// The top run hangs between these, and between the sprocket and the idler.
int carriers(const Track& track) {
    return track.rollers == 0 ? 0 : (track.rollers > 5 ? 2 : 1);
}

// `along` runs the way that the belt does going forward, from the front of the bottom run.
Pose shoePose(const Track& track, double along) {
    const double half = track.beltLength() / 2;
    along -= 2 * half * std::floor(along / (2 * half));
    const bool top = along >= half;
    if (top) along -= half;
    const double run = std::min(along, track.length), span = track.length / (carriers(track) + 1);
    const double sag = top && !track.rubber && track.rollers > 0 ? 0.025 * span : 0, phase = kPi * run / span;
    const double tilt = sag * kPi / span * std::sin(2 * phase);
    const Quat turn = aboutY((along - run) / track.radius + (top ? kPi : 0)).rotation;
    const Vec3 middle(top ? run : track.length - run, 0, -sag * square(std::sin(phase)));
    return {middle + turn * Vec3(0, 0, -track.radius), turn * aboutY(tilt).rotation};
}

std::vector<Shape> beltPieceShapes(const Track& track, Detail detail) {
    const double p = pitchOf(track) / 2, h = track.grouser, back = plateDepth(track), guide = 0.14 * track.radius;
    const Coat rubber{track.colour, Finish::rubber};
    std::vector<Shape> shapes{rubber.prism({{-p, h}, {p, h}, {p, back}, {-p, back}}, track.width)};
    shapes[0].bevel = 0;
    for (const double side : {-1.0, 1.0}) {
        const Outline lug{{-0.42 * p, h}, {-0.28 * p, 0}, {0.28 * p, 0}, {0.42 * p, h}};
        shapes.push_back(rubber.prism(lug, 0.5 * track.width, {{0.5 * p * side, 0.25 * side * track.width, 0}}));
        if (detail == Detail::coarse) continue;
        shapes.push_back(kBareSteel.prism({{-0.5 * p, back}, {0.5 * p, back}, {0, back + guide}}, 0.02,
                                          {{0, 0.3 * side * chainWidth(track), 0}}));
    }
    return shapes;
}

}  // namespace

std::vector<Shape> shoeShapes(const Track& track, Detail detail) {
    if (track.rubber) return beltPieceShapes(track, detail);
    const double p = 0.48 * pitchOf(track), h = track.grouser, back = plateDepth(track), chain = chainWidth(track);
    const double rail = track.radius - railRadius(track), tip = 0.07 * p;
    const Coat steel{track.colour, Finish::steel};
    const std::vector<double> bars = h > kTallGrouser ? std::vector{0.5 * p} : std::vector{-0.68 * p, 0.0, 0.68 * p};
    if (detail == Detail::coarse) {
        const Outline section{{-p, back}, {-p, h}, {0.3 * p, h}, {0.55 * p, 0}, {p, back}};
        return {steel.prism(section, track.width),
                steel.prism({{-p, back}, {p, back}, {0.8 * p, rail}, {-0.8 * p, rail}}, chain)};
    }
    std::vector<Shape> shapes{steel.box({2 * p, track.width, back - h}, {{0, 0, (h + back) / 2}})};
    for (const double x : bars) {
        const Outline bar{{-1.9 * tip, h}, {-tip, 0}, {tip, 0}, {1.9 * tip, h}};
        shapes.push_back(Coat{glm::mix(track.colour, kBrightSteel.colour, 0.4), Finish::polished}.prism(
            bar, track.width, {{x, 0, 0}}));
    }
    for (const double side : {-1.0, 1.0}) {
        const double middle = (back + rail) / 2;
        const Outline link{{-0.75 * p, back}, {0.75 * p, back},  {1.05 * p, middle},
                           {0.85 * p, rail},  {-0.85 * p, rail}, {-1.05 * p, middle}};
        shapes.push_back(
            steel.prism(link, 0.22 * chain, {{0, 0.39 * side * chain, 0}, glm::angleAxis(0.08 * side, Vec3(0, 0, 1))}));
        shapes.push_back(steel.box({0.2 * p, 0.2 * p, 0.8 * h}, {{-0.34 * p, 0.4 * side * chain, 0.9 * h}}));
    }
    shapes.push_back(kBareSteel.cylinder(0.5 * (rail - back), 1.12 * chain, {{0.72 * p, 0, (back + rail) / 2}}));
    for (Shape& shape : shapes) shape.bevel = 0;
    return shapes;
}

std::vector<Pose> shoePoses(const Track& track, double angle) {
    std::vector<Pose> poses(track.shoes);
    for (int k = 0; k < track.shoes; ++k) poses[k] = shoePose(track, angle * track.radius + k * pitchOf(track));
    return poses;
}

// It has two teeth to a link, and the final drive in its hub.
std::vector<Shape> sprocketShapes(const Track& track, Detail detail) {
    const double r = railRadius(track), chain = chainWidth(track), tip = r + 0.13 * track.radius, root = 0.97 * r;
    const int teeth = std::clamp(static_cast<int>(std::lround(4 * kPi * track.radius / pitchOf(track))), 8, 30);
    const Outline tooth = detail == Detail::fine ? Outline{{0, root}, {0.3, root}, {0.55, tip}, {0.75, tip}}
                                                 : Outline{{0, root}, {0.5, tip}};
    Outline wheel;
    for (int k = 0; k < teeth; ++k) {
        for (const Vec2& point : tooth) {
            const double angle = 2 * kPi * (k + point.x) / teeth;
            wheel.push_back(point.y * Vec2(std::cos(angle), std::sin(angle)));
        }
    }
    const Outline hub{
        {0.3 * r, 1.1 * chain}, {0.5 * r, 1.05 * chain}, {0.56 * r, 0.4 * chain}, {0.8 * r, 0.36 * chain}};
    std::vector<Shape> shapes{kBareSteel.prism(wheel, 0.4 * chain), Coat{track.frameColour}.lathe(bothSides(hub))};
    shapes[0].bevel = 0;
    if (detail == Detail::coarse) return shapes;
    addRing(shapes, kBareSteel.cylinder(0.09 * r, 0.95 * chain, {{0.68 * r, 0, 0}}), 16);
    addRing(shapes, kBareSteel.cylinder(0.08 * r, 2.3 * chain, {{0.38 * r, 0, 0}}), 6);
    return shapes;
}

std::vector<Shape> idlerShapes(const Track& track, Detail detail) {
    const double r = railRadius(track), w = chainWidth(track) / 2;
    const Outline rim{{0.84 * r, w}, {r, w}, {r, 0.4 * w}, {1.07 * r, 0.35 * w}};
    Outline ring = bothSides(rim);
    ring.push_back(ring.front());
    const Coat paint{track.frameColour};
    std::vector<Shape> shapes{(detail == Detail::fine ? kBrightSteel : kBareSteel).lathe(ring),
                              paint.lathe(bothSides({{0.3 * r, 1.1 * w}, {0.36 * r, 0.4 * w}, {0.86 * r, 0.4 * w}}))};
    if (detail == Detail::fine) addRing(shapes, paint.box({0.56 * r, 1.7 * w, 0.08 * r}, {{0.58 * r, 0, 0}}), 6);
    return shapes;
}

std::vector<Shape> rollerShapes(const Track& track, Detail detail) {
    const double r = rollerRadius(track), w = chainWidth(track) / 2;
    if (detail == Detail::coarse) return {kBareSteel.cylinder(2.2 * r, 2.6 * w)};
    std::vector<Shape> shapes{kBareSteel.lathe(
        bothSides({{0.55 * r, 1.6 * w}, {0.6 * r, 1.3 * w}, {1.2 * r, 1.3 * w}, {1.2 * r, 1.1 * w}, {r, 1.05 * w}}))};
    addRing(shapes, kBrightSteel.box({0.22 * r, 2.8 * w, 0.22 * r}, {{0.88 * r, 0, 0}}), 3);
    for (Shape& shape : shapes) shape.bevel = 0;
    return shapes;
}

std::vector<Pose> rollerPoses(const Track& track, double angle) {
    const double r = rollerRadius(track), off = railRadius(track) - r,
                 end = std::min(1.2 * track.radius, 0.4 * track.length);
    const Quat turn = aboutY(angle * track.radius / r).rotation;
    std::vector<Pose> poses;
    poses.reserve(track.rollers + carriers(track));
    for (int k = 0; k < track.rollers; ++k) {
        const double share = track.rollers > 1 ? k / (track.rollers - 1.0) : 0.5;
        poses.push_back({{glm::mix(end, track.length - end, share), 0, -off}, turn});
    }
    for (int k = 1; k <= carriers(track); ++k)
        poses.push_back({{track.length * k / (carriers(track) + 1), 0, off}, turn});
    return poses;
}

// A beam with a ridge that sheds mud, a fork for the idler, posts for the carriers, and a guard over the middle
// rollers.
std::vector<Shape> trackFrameShapes(const Track& track) {
    const double r = railRadius(track), length = track.length, w = 0.85 * chainWidth(track);
    const double from = std::min(1.25 * r, 0.4 * length), to = length - 0.9 * from;
    const Coat paint{track.frameColour};
    const Outline section{{-w, -0.58 * r},     {w, -0.58 * r},       {w, 0.1 * r},
                          {0.3 * w, 0.36 * r}, {-0.3 * w, 0.36 * r}, {-w, 0.1 * r}};
    std::vector<Shape> shapes{paint.prism(section, to - from, alongX({(from + to) / 2, 0, 0}))};
    for (const double side : {-1.0, 1.0}) {
        const Outline fork{{to - r, -0.5 * r},
                           {to, -0.5 * r},
                           {length + 0.25 * r, -0.22 * r},
                           {length + 0.25 * r, 0.22 * r},
                           {to - r, 0.12 * r}};
        const Outline guard{
            {0.36 * length, -0.4 * r}, {0.4 * length, -1.05 * r}, {0.6 * length, -1.05 * r}, {0.64 * length, -0.4 * r}};
        shapes.push_back(paint.prism(fork, 0.3 * w, {{0, 0.92 * side * w, 0}}, 0.15 * r));
        shapes.push_back(kBareSteel.cylinder(0.25 * r, 0.2 * w, {{length, 1.1 * side * w, 0}}));
        if (track.rubber) continue;
        shapes.push_back(paint.prism(guard, 0.12 * w, {{0, 1.04 * side * w, 0}}));
        shapes.push_back(paint.box({r, 0.7 * w, 0.07 * r}, {{0.72 * length, 1.3 * side * w, -0.1 * r}}));
    }
    for (const Pose& roller : rollerPoses(track, 0)) {
        const Vec3& at = roller.position;
        if (at.z > 0) shapes.push_back(paint.box({0.3 * r, 0.5 * w, at.z}, {{at.x, 0, at.z / 2}}));
    }
    return shapes;
}

}  // namespace berm::render
