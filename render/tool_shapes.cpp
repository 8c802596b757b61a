#include "render/tool_shapes.hpp"

#include <algorithm>
#include <cmath>

#include "render/mesh.hpp"

namespace berm::render {
namespace {

constexpr Vec3 kPlateColour{0.32, 0.32, 0.33};
constexpr Vec3 kWornColour{0.56, 0.55, 0.53};  // where the soil polishes the steel

// The outline is in the profile's (u, v).
Shape slab(Outline outline, double y, double width, const Vec3& colour) {
    for (Vec2& point : outline) point.x = -point.x;
    return {.kind = Shape::Kind::prism,
            .pose = {.position = {0, y, 0}},
            .size = {0, width, 0},
            .outline = std::move(outline),
            .colour = colour,
            .finish = Finish::steel};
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

void addTeeth(std::vector<Shape>& shapes, const ToolShape& tool, double thickness) {
    const double width = std::min(2.6 * thickness, 0.5 * tool.width / std::max(tool.teeth, 1));
    const Outline point = onBottomPlate(tool, thickness, {{-4.2, -0.5}, {0.5, -1.7}, {0.5, 0.8}, {-4.2, -0.2}});
    const Outline holder =
        onBottomPlate(tool, thickness, {{0.3, -1.9}, {5.0, -1.4}, {5.0, 0.3}, {2.0, 1.0}, {0.3, 1.0}});
    for (int k = 0; k < tool.teeth; ++k) {
        const double y = tool.teeth == 1 ? 0 : (tool.width - width) * (k / (tool.teeth - 1.0) - 0.5);
        shapes.push_back(slab(point, y, width, kWornColour));
        shapes.push_back(slab(holder, y, 1.15 * width, kPlateColour));
    }
}

void addSides(std::vector<Shape>& shapes, const ToolShape& tool, double thickness) {
    const Outline side = offset(tool.profile, thickness);
    const Outline cutter = plate({side.back(), side.front()}, 0.1 * thickness, -3 * thickness);
    for (const double hand : {-1.0, 1.0}) {
        shapes.push_back(slab(side, hand * (tool.width + thickness) / 2, thickness, kPlateColour));
        shapes.push_back(slab(cutter, hand * (tool.width / 2 + 0.7 * thickness), 1.5 * thickness, kWornColour * 0.75));
    }
    const Outline strap = plate(tool.profile, 0.5 * thickness, 1.4 * thickness);
    for (const double share : {-0.42, -0.14, 0.14, 0.42}) {
        shapes.push_back(slab(strap, share * tool.width, 0.08 * tool.width, kPlateColour * 1.25));
    }
}

// Each tapers to a point, which wears a replaceable tip.
std::vector<Shape> shankShapes(const ToolShape& tool) {
    Outline shank = plate(tool.profile, 0, 3 * tool.shankWidth);
    shank.pop_back();
    const Outline tip = onBottomPlate(tool, tool.shankWidth, {{-0.3, 0}, {0.3, -0.5}, {3, -1.9}, {3, 0.15}});
    std::vector<Shape> shapes;
    for (int k = 0; k < tool.shanks; ++k) {
        shapes.push_back(slab(shank, tool.shankSide(k), tool.shankWidth, kPlateColour));
        shapes.push_back(slab(tip, tool.shankSide(k), 1.2 * tool.shankWidth, kWornColour));
    }
    return shapes;
}

}  // namespace

double toolSize(const ToolShape& tool) {
    double size = tool.width;
    for (const Vec2& point : tool.profile) size = std::max(size, glm::length(point));
    return size;
}

std::vector<Shape> toolShapes(const ToolShape& tool) {
    if (tool.profile.size() < 2) return {};
    if (tool.shanks > 0) return shankShapes(tool);
    const double thickness = std::min(0.03 * toolSize(tool), 0.04);  // m
    std::vector<Shape> shapes{slab(plate(tool.profile, 0, thickness), 0, tool.width, kPlateColour)};
    const Outline edge = onBottomPlate(tool, thickness, {{-0.8, -0.1}, {1.2, -1.2}, {4, -1.2}, {4, 0.1}, {0, 0.1}});
    shapes.push_back(slab(edge, 0, tool.width + 0.2 * thickness, kWornColour));
    addTeeth(shapes, tool, thickness);
    if (tool.sides && tool.profile.size() > 2) addSides(shapes, tool, thickness);
    return shapes;
}

}  // namespace berm::render
