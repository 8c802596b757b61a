#include "physics/earthmoving/column_touch.hpp"

#include <algorithm>
#include <cmath>

namespace berm {

std::optional<ColumnTouch> touchColumn(const Tool& tool, const Body& body, const Terrain& terrain, Cell cell,
                                       double margin) {
    const ToolStance& stance = tool.stance;
    const Vec2 plan = stance.plan(terrain.centre(cell));
    // Soil ahead of a leading edge is the zone's business.
    const bool edgeLeads = tool.zone.active || stance.front <= 0;
    if (std::abs(plan.y) > stance.halfWidth + margin || plan.x < stance.rear - margin ||
        plan.x > (edgeLeads ? 0 : stance.front + margin)) {
        return {};
    }
    const double edge = stance.edgeHeight(plan.y);
    const double top = terrain.height(cell) - edge;
    if (top < stance.bottom - std::max(margin - terrain.cellSize(), kHeldGap)) return {};

    constexpr double kInside = 1e-9;
    const double under = std::max(std::min(plan.x, stance.front - kInside), stance.rear + kInside);
    const Crossing plate = stance.underside(under).value_or(Crossing{stance.bottom, {0, 1}});
    const Vec2 up = plate.normal;

    ColumnTouch touch{.side = plan.y};
    touch.depth = glm::dot(Vec2(plan.x - under, top - plate.height), up);
    touch.normal = glm::normalize(Vec3(up.x * stance.ahead - up.y * stance.tilt * stance.across, up.y));
    touch.underside = edge + plate.height;
    touch.onSole = plan.x >= stance.sole.rear && plan.x < stance.sole.front;
    touch.beneath = std::abs(plan.y) <= stance.halfWidth && plan.x >= stance.rear && plan.x <= stance.front;
    touch.wall =
        std::clamp(terrain.cellSize() * std::abs(up.x) / std::max(up.y, 1e-6), 0.0, std::max(top - stance.bottom, 0.0));
    touch.point = {terrain.centre(cell), edge + top - touch.wall / 2};

    // The way out that will be shortest at the end of the step, so that a column that the tool will clear is no
    // obstacle.
    const Vec3 travel = kStep * body.velocityAt(touch.point);
    const auto shorter = [&](double depth, const Vec3& normal) {
        return depth - glm::dot(travel, normal) < touch.depth - glm::dot(travel, touch.normal);
    };
    if (shorter(top - stance.bottom, {0, 0, 1})) {
        touch.depth = top - stance.bottom;
        touch.normal = {0, 0, 1};
    }
    // A plate that stands nearly upright is too thin in plan for its underside to say where it ends.
    const double lowest = stance.front - stance.rear < terrain.cellSize() ? stance.bottom : plate.height;
    const auto tryFace = [&](ColumnTouch::Face face, double depth, const Vec2& normal) {
        if (top <= lowest || !shorter(depth, Vec3(normal, 0))) return;
        touch.face = face;
        touch.depth = depth;
        touch.normal = Vec3(normal, 0);
        touch.wall = top - lowest;
        touch.underside = edge + lowest;
        touch.point.z = touch.underside + std::min(touch.wall, tool.geometry->reach()) / 2;
    };
    // The columns that the tool's sides run through are only cut in part, and are no obstacle.
    const double core = std::max(stance.halfWidth - terrain.cellSize() / 2, stance.halfWidth / 2);
    tryFace(ColumnTouch::kRear, plan.x - stance.rear, stance.ahead);
    if (!edgeLeads) tryFace(ColumnTouch::kFront, stance.front - plan.x, -stance.ahead);
    tryFace(ColumnTouch::kSide, core - std::abs(plan.y), plan.y > 0 ? -stance.across : stance.across);
    ColumnTouch::Face way = touch.face;
    if (way == ColumnTouch::kUnderside && touch.steep()) way = up.x > 0 ? ColumnTouch::kRear : ColumnTouch::kFront;
    touch.patch = 4 * way + (plan.y > 0 ? 1 : 0) + (plan.x > (stance.rear + stance.front) / 2 ? 2 : 0);
    return touch;
}

}  // namespace berm
