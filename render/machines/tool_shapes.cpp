#include "render/machines/tool_shapes.hpp"

#include <algorithm>
#include <cmath>

#include "render/plan/shape_kit.hpp"

namespace berm::render {
namespace {

constexpr Coat kPlate{{0.24, 0.24, 0.245}};
constexpr Coat kLiner{{0.62, 0.6, 0.57}, Finish::polished};  // where the soil slides

// The outline is in the profile's (u, v).
Shape slab(Outline outline, double y, double width, const Coat& coat) {
    for (Vec2& point : outline) point.x = -point.x;
    return coat.prism(std::move(outline), width, {{0, y, 0}});
}

// The rolled plate that the profile's straight runs stand for: each gentle corner is cut in two (Chaikin 1974).
Outline rolled(const Outline& profile) {
    Outline curve{profile.front()};
    for (std::size_t k = 1; k + 1 < profile.size(); ++k) {
        const Vec2 before = profile[k] - profile[k - 1], after = profile[k + 1] - profile[k];
        const double cut = 0.25 * std::min(glm::length(before), glm::length(after));
        if (cut <= 0 || glm::dot(glm::normalize(before), glm::normalize(after)) < 0.6) {
            curve.push_back(profile[k]);
            continue;
        }
        curve.insert(curve.end(),
                     {profile[k] - cut * glm::normalize(before), profile[k] + cut * glm::normalize(after)});
    }
    curve.push_back(profile.back());
    return curve;
}

Vec2 awayFromSoil(const Vec2& from, const Vec2& to) {
    const double length = glm::distance(from, to);
    return length > 0 ? Vec2(to.y - from.y, from.x - to.x) / length : Vec2(0);
}

// The profile moved away from the soil, with mitred corners.
Outline offset(const Outline& profile, double distance) {
    Outline moved;
    const std::size_t last = profile.size() - 1;
    for (std::size_t k = 0; k <= last; ++k) {
        const std::size_t before = std::max<std::size_t>(k, 1), after = std::min(k + 1, last);
        const Vec2 a = awayFromSoil(profile[before - 1], profile[before]);
        const Vec2 b = awayFromSoil(profile[after - 1], profile[after]);
        moved.push_back(profile[k] + distance * (a + b) / std::max(1 + glm::dot(a, b), 0.5));
    }
    return moved;
}

// The strip between two offsets of the profile.
Outline plate(const Outline& profile, double inner, double outer) {
    Outline strip = offset(profile, inner);
    const Outline back = offset(profile, outer);
    strip.insert(strip.end(), back.rbegin(), back.rend());
    return strip;
}

// An outline given along and off the bottom plate, in multiples of `unit`.
Outline onBottomPlate(const ToolShape& tool, double unit, Outline outline) {
    const Vec2 off = -awayFromSoil(tool.profile[0], tool.profile[1]), along(off.y, -off.x);
    for (Vec2& point : outline) point = unit * (point.x * along + point.y * off);
    return outline;
}

// A chisel point, pinned to a holder that straddles the lip.
void addTeeth(std::vector<Shape>& shapes, const ToolShape& tool, double thickness, bool gapped) {
    const double width = std::min(2.6 * thickness, 0.5 * tool.width / std::max(tool.teeth, 1));
    const Outline point = onBottomPlate(
        tool, thickness, {{-4.6, -0.55}, {-1.4, -1.5}, {0.4, -1.9}, {0.4, 1.1}, {-1.4, 0.45}, {-4.6, -0.3}});
    const Outline holder =
        onBottomPlate(tool, thickness, {{0.5, -2}, {2, -2.1}, {6, -1.5}, {6, -1}, {4.6, 0.3}, {2, 1.25}, {0.5, 1.2}});
    for (int k = 0; k < tool.teeth; ++k) {
        const double y = tool.teeth == 1 ? 0 : (tool.width - width) * (k / (tool.teeth - 1.0) - 0.5);
        if (gapped && k == tool.teeth / 2) {
            shapes.push_back(slab(holder, y, width, {{0.66, 0.3, 0.1}, Finish::stone}));
            continue;
        }
        shapes.push_back(slab(point, y, width, kBrightSteel));
        shapes.back().taper = {{-0.4 * thickness, 1.1}, {4.6 * thickness, 0.7}};
        shapes.push_back(slab(holder, y, width, kBareSteel));
        shapes.push_back(kPlate.cylinder(0.6 * thickness, 1.14 * width, {{0.3 * thickness, y, -0.4 * thickness}}));
    }
}

// An edge with no teeth is bolted on, in lengths.
void addEdge(std::vector<Shape>& shapes, const ToolShape& tool, double thickness) {
    const Outline edge = onBottomPlate(tool, thickness, {{-0.8, -0.1}, {1.2, -1.2}, {5, -1.2}, {5, 0.3}, {0.5, 0.3}});
    const int lengths = tool.teeth > 0 ? 1 : std::clamp(static_cast<int>(tool.width), 1, 6);
    const double each = (tool.width + 0.2 * thickness) / lengths;
    for (int k = 0; k < lengths; ++k)
        shapes.push_back(slab(edge, (k - (lengths - 1) / 2.0) * each, each, kBrightSteel));
    const Outline head = onBottomPlate(tool, thickness, {{2.5, -1.6}, {3.3, -1.6}, {3.3, 0.45}, {2.5, 0.45}});
    for (int k = 0; k < 5 * lengths && tool.teeth == 0; ++k)
        shapes.push_back(slab(head, (k + 0.5) * each / 5 - tool.width / 2, 0.8 * thickness, kPlate));
}

// Each side plate has a stiff bar along its mouth, and a cutter bolted to the lower part of that.
void addSides(std::vector<Shape>& shapes, const ToolShape& tool, const Outline& curve, double thickness) {
    const Outline side = offset(curve, thickness);
    const Vec2 top = side.back(), lip = side.front(), inward = -awayFromSoil(top, lip) * thickness;
    const auto at = [&](double up, double in) { return glm::mix(lip, top, up) + in * inward; };
    for (const double hand : {-1.0, 1.0}) {
        const auto out = [&](double plates) { return hand * (tool.width / 2 + plates * thickness); };
        shapes.push_back(slab(side, out(0.4), 0.8 * thickness, kPlate));
        shapes.push_back(slab({at(0, 0), at(1, 0), at(1, 2.6), at(0.12, 4)}, out(0.6), 1.5 * thickness, kBareSteel));
        shapes.push_back(slab({at(0.04, -0.3), at(0.12, -1.8), at(0.36, -1.5), at(0.46, 0), at(0.46, 2.8), at(0.1, 3)},
                              out(1.5), 0.7 * thickness, kBrightSteel));
        for (const double up : {0.16, 0.28, 0.4}) {
            const Vec2 bolt = at(up, 1.5);
            shapes.push_back(kPlate.cylinder(thickness, 2.6 * thickness, {{-bolt.x, out(0.9), bolt.y}}));
        }
        if (curve.size() < 4) continue;
        shapes.push_back(slab(plate(Outline(curve.begin() + 1, curve.end() - 1), -2 * thickness, thickness), out(0.9),
                              0.5 * thickness, kBareSteel));
    }
}

// Wear strips round the outside of the heel, and a tube along the top.
void addBack(std::vector<Shape>& shapes, const ToolShape& tool, const Outline& curve, double thickness) {
    const Outline heel(curve.begin(), curve.end() - std::ssize(curve) / 4);
    const Outline strap = plate(heel, 0.5 * thickness, 1.45 * thickness);
    const int straps = std::clamp(static_cast<int>(tool.width / 0.24), 3, 8);
    for (int k = 0; k < straps; ++k)
        shapes.push_back(slab(strap, tool.width * ((k + 0.5) / straps - 0.5), 0.42 * tool.width / straps, kLiner));
    const Vec2 top = glm::mix(curve.back(), curve[curve.size() - 2], 0.1);
    shapes.push_back(kPlate.cylinder(3.6 * thickness, tool.width + 1.8 * thickness, {{-top.x, 0, top.y}}));
}

// Each tapers to a point, which wears a replaceable tip.
std::vector<Shape> shankShapes(const ToolShape& tool) {
    Outline shank = plate(rolled(tool.profile), 0, 3 * tool.shankWidth);
    shank.pop_back();
    const Outline tip = onBottomPlate(tool, tool.shankWidth, {{-0.3, 0}, {0.3, -0.5}, {3, -1.9}, {3, 0.15}});
    std::vector<Shape> shapes;
    for (int k = 0; k < tool.shanks; ++k) {
        shapes.push_back(slab(shank, tool.shankSide(k), tool.shankWidth, kBareSteel));
        shapes.push_back(slab(tip, tool.shankSide(k), 1.2 * tool.shankWidth, kBrightSteel));
    }
    return shapes;
}

}  // namespace

double toolSize(const ToolShape& tool) {
    double size = tool.width;
    for (const Vec2& point : tool.profile) size = std::max(size, glm::length(point));
    return size;
}

std::vector<Shape> toolShapes(const ToolShape& tool, bool gapped) {
    if (tool.profile.size() < 2) return {};
    if (tool.shanks > 0) return shankShapes(tool);
    const double thickness = std::min(0.03 * toolSize(tool), 0.04);  // m
    const Outline curve = rolled(tool.profile);
    std::vector<Shape> shapes{
        slab(plate(curve, 0, thickness), 0, tool.width, kPlate),
        slab(plate(curve, -0.12 * thickness, 0.3 * thickness), 0, tool.width - thickness, kLiner)};
    addEdge(shapes, tool, thickness);
    addTeeth(shapes, tool, thickness, gapped);
    if (tool.sides && curve.size() > 2) {
        addSides(shapes, tool, curve, thickness);
        addBack(shapes, tool, curve, thickness);
    }
    return shapes;
}

}  // namespace berm::render
