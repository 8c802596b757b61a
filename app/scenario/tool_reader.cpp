#include "app/scenario/tool_reader.hpp"

#include <fmt/format.h>

#include "physics/core/plane.hpp"

namespace berm {
namespace {

constexpr double kShortestPlate = 0.001;  // m

// Whether the plates ab and cd pass through each other.
bool crosses(const Vec2& a, const Vec2& b, const Vec2& c, const Vec2& d) {
    return cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0;
}

std::vector<Vec2> readProfile(const JsonValue& list) {
    std::vector<Vec2> profile;
    for (const JsonValue& item : list.items(2, 16)) {
        const Vec2 point = item.vec2({-20, 20, "m"});
        const std::size_t k = profile.size();
        if (k == 0 && point != Vec2(0)) item.mustBe("[0, 0], the cutting edge");
        if (k == 1 && (point.x <= 0 || point.y != 0)) item.mustBe("[u, 0] with u above 0, the end of the bottom plate");
        if (k > 0 && glm::distance(point, profile.back()) < kShortestPlate) {
            item.mustBe(fmt::format("{} m or more from the point before it", kShortestPlate));
        }
        for (std::size_t j = 1; j + 1 < k; ++j) {
            if (crosses(profile[j - 1], profile[j], profile.back(), point)) {
                item.fail("makes the profile cross itself; list the points in order from the cutting edge");
            }
        }
        profile.push_back(point);
    }
    return profile;
}

void readShanks(const JsonValue& tool, ToolShape& shape) {
    shape.shanks = tool.integerOr("shanks", 1, 16, 1);
    shape.shankWidth = tool["shank_width"].number({0.005, shape.width / shape.shanks, "m"});
    for (const char* key : {"sides", "teeth", "edge_thickness", "heel"}) {
        if (tool.find(key)) tool[key].fail("is not for a tool with shanks");
    }
}

}  // namespace

ToolShape readTool(const JsonValue& tool) {
    tool.allowKeys({"width", "profile", "sides", "friction_deg", "adhesion", "teeth", "edge_thickness", "heel",
                    "shanks", "shank_width"});
    ToolShape shape;
    shape.width = tool["width"].number({0.01, 50, "m"});
    shape.profile = readProfile(tool["profile"]);
    shape.sides = tool.booleanOr("sides", false);
    shape.frictionAngle = radians(tool.numberOr("friction_deg", {0, 60, "degrees"}, 20));
    shape.adhesion = tool.numberOr("adhesion", {0, 1e7, "Pa"}, 0);
    shape.teeth = tool.integerOr("teeth", 0, 64, 0);
    shape.edgeThickness = tool.numberOr("edge_thickness", {0, 0.5, "m"}, 0);
    if (shape.sides && shape.profile.size() < 3) tool["sides"].fail("needs a profile of three points or more");
    if (const auto heel = tool.find("heel")) {
        shape.heel = heel->vec2({-20, 20, "m"});
        if (shape.heel.x <= 0 || shape.heel.y >= 0)
            heel->mustBe("[u, v] with u above 0 and v below 0, behind the plate");
    }
    if (tool.find("shanks") || tool.find("shank_width")) readShanks(tool, shape);
    return shape;
}

BedShape readBedShape(const JsonValue& bed) {
    BedShape shape{.size = bed["size"].vec3({0.1, 20, "m"})};
    shape.wallThickness = bed.numberOr("wall_thickness", {0.001, 0.5, "m"}, shape.wallThickness);
    shape.frictionAngle = radians(bed.numberOr("friction_deg", {0, 60, "degrees"}, 20));
    shape.tailgate = bed.booleanOr("tailgate", false);
    return shape;
}

}  // namespace berm
