#include "render/worksite/site_shapes.hpp"

#include <algorithm>
#include <cmath>

#include "physics/worksite/upright.hpp"

namespace berm::render {
namespace {

constexpr Coat kOrange{{1, 0.33, 0.03}, Finish::plastic}, kWhite{{0.95, 0.95, 0.93}, Finish::plastic};
constexpr Coat kBlack{{0.08, 0.08, 0.085}, Finish::rubber}, kPink{{1, 0.22, 0.58}, Finish::fabric};
constexpr Coat kTimber{{0.8, 0.68, 0.47}, Finish::fabric}, kCreosote{{0.33, 0.25, 0.18}, Finish::stone};

// A cross-arm with an insulator under each wire, and a warning at eye height. `top` is at the middle wire.
void addPole(std::vector<Shape>& shapes, const Pose& top, double height) {
    const Coat porcelain{{0.5, 0.27, 0.17}}, warning{{1, 0.82, 0.05}};
    const auto add = [&](Shape shape) {
        shape.pose = top * shape.pose;
        shapes.push_back(std::move(shape));
    };
    add(kCreosote.lathe({{0.17, -height - 1.5}, {0.11, -0.2}}, upright()));
    add(kBareSteel.box({0.1, 2 * OverheadLine::kSpacing + 0.3, 0.1}, {{0, 0, -0.29}}));
    for (const double side : {-1.0, 0.0, 1.0}) {
        add(porcelain.lathe({{0.03, -0.25}, {0.09, -0.17}, {0.04, -0.14}, {0.08, -0.08}, {0.03, 0}},
                            upright({0, side * OverheadLine::kSpacing, 0})));
        if (side == 0) continue;
        add(kBareSteel.tube({{0, 0, -0.9}, {0, side * 0.55, -0.32}}, 0.035));
        const Pose board{{0, side * 0.17, std::min(2 - height, -1.1)}};
        add(warning.prism({{-0.22, 0}, {0.22, 0}, {0, 0.38}}, 0.012, board));
        add(kBlack.prism({{0.03, 0.28}, {-0.06, 0.13}, {-0.005, 0.14}, {-0.03, 0.03}, {0.06, 0.18}, {0.005, 0.17}},
                         0.02, board));
    }
}

}  // namespace

Vec3 colourOf(Service::Kind kind) {
    constexpr std::array<Vec3, Service::kNames.size()> kColours{
        {{0.9, 0.1, 0.08}, {1, 0.85, 0.05}, {0.08, 0.4, 0.95}, {1, 0.45, 0.04}, {0.1, 0.7, 0.25}}};
    return kColours.at(static_cast<std::size_t>(kind));
}

std::vector<Shape> coneShapes() {
    constexpr double kHeight = Upright::kCone.height;
    const auto band = [](const Coat& coat, double from, double to) {
        const auto at = [](double share) {
            return Vec2(std::lerp(Upright::kCone.radius, 0.028, share), share * kHeight);
        };
        return coat.lathe({at(from), at(to)}, upright());
    };
    return {kBlack.box({0.38, 0.38, 0.045}, {{0, 0, 0.02}}), band(kOrange, 0, 0.45), band(kWhite, 0.45, 0.74),
            band(kOrange, 0.74, 1)};
}

std::vector<Shape> stakeShapes() {
    constexpr double kHeight = Upright::kStake.height;
    return {kTimber.box({0.05, 0.05, kHeight}, {{0, 0, kHeight / 2 - 0.2}}),
            kPink.box({0.052, 0.052, 0.2}, {{0, 0, kHeight - 0.1}})};
}

std::vector<Shape> ribbonShapes() {
    return {kPink.prism({{0, -0.025}, {0.14, -0.06}, {0.33, -0.11}, {0.33, -0.06}, {0.15, -0.005}, {0, 0.025}}, 0.003),
            kPink.prism({{0, -0.025}, {0.09, -0.11}, {0.17, -0.25}, {0.21, -0.22}, {0.13, -0.08}, {0, 0.025}}, 0.003,
                        aboutZ(0.7))};
}

std::vector<Shape> flagShapes(const Vec3& colour) {
    return {kWhite.box({0.01, 0.01, 0.6}, {{0, 0, 0.25}}),
            Coat{colour, Finish::fabric}.box({0.2, 0.003, 0.15}, {{0.1, 0, 0.475}})};
}

std::vector<Shape> pipeShapes(const Service& service) {
    constexpr double kLength = 3, kMostJoints = 40;  // between joints, m; in each run
    const Coat coat{0.9 * colourOf(service.kind), Finish::plastic}, collar{0.6 * coat.colour, Finish::plastic};
    std::vector<Shape> shapes;
    for (std::size_t k = 0; k + 1 < service.path.size(); ++k) {
        const Vec3 from = service.path[k] - service.path.front(), run = service.path[k + 1] - service.path[k];
        if (glm::length(run) < 1e-6) continue;
        shapes.push_back(coat.tube({from, from + run}, service.diameter));
        const Vec3 half = 0.6 * service.diameter * glm::normalize(run);
        const int joints = static_cast<int>(std::clamp(glm::length(run) / kLength, 1.0, kMostJoints));
        for (int n = 0; n < joints; ++n) {
            const Vec3 at = from + static_cast<double>(n) / joints * run;
            shapes.push_back(collar.tube({at - half, at + half}, 1.15 * service.diameter));
        }
    }
    return shapes;
}

std::vector<Shape> lineShapes(const OverheadLine& line, double groundFrom, double groundTo) {
    const Vec3 span = line.to - line.from;
    const Pose turn = aboutZ(std::atan2(span.y, span.x));
    std::vector<Shape> shapes;
    addPole(shapes, turn, line.from.z - groundFrom);
    addPole(shapes, Pose{span} * turn, line.to.z - groundTo);
    for (const int wire : {-1, 0, 1}) {
        std::vector<Vec3> path;
        for (int k = 0; k <= kWirePieces; ++k)
            path.push_back(line.wire(wire, static_cast<double>(k) / kWirePieces) - line.from);
        shapes.push_back(kBlack.tube(std::move(path), kWireDiameter));
    }
    return shapes;
}

}  // namespace berm::render
