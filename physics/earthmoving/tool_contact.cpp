#include "physics/earthmoving/tool_contact.hpp"

#include <algorithm>
#include <cmath>

#include "physics/earthmoving/cutting.hpp"
#include "physics/soil/laws.hpp"
#include "physics/terrain/heap.hpp"

namespace berm {
namespace {

constexpr double kGive = 0.02;    // how far a tool presses into a column before its soil is shoved aside, m
constexpr double kHeldGap = 0.1;  // columns this near the underside are held, so that no slide runs into the tool, m
constexpr double kRockStrength = 1e8;  // Pa

constexpr double kSliding = 0.02;  // m/s
constexpr double kMostLean = 0.5;  // of the load on the ground, sideways over downward

enum Face { kUnderside, kRear, kFront, kSide };

}  // namespace

// A column against the tool, by the shortest way out.
struct ToolContact::Touch {
    Face face = kUnderside;
    int quarter = 0;
    double depth = 0;      // m; negative for a gap
    Vec3 normal{0, 0, 1};  // the way that it pushes the tool
    Vec3 point{0};
    double underside = 0;  // the height of the tool over the column, m
    double wall = 0;       // the height of soil that the tool would have to shove, m
    bool beneath = false;  // the column is within the tool's plan
};

std::optional<ToolContact::Touch> ToolContact::touch(const Tool& tool, const Body& body, const Terrain& terrain,
                                                     Cell cell, double margin) {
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
    if (top < stance.bottom - std::max(margin, kHeldGap)) return {};

    constexpr double kInside = 1e-9;
    const double under = std::max(std::min(plan.x, stance.front - kInside), stance.rear + kInside);
    const Crossing plate = stance.underside(under).value_or(Crossing{stance.bottom, {0, 1}});
    const Vec2 up = plate.normal;

    Touch touch;
    touch.quarter = (plan.y > 0 ? 1 : 0) + (plan.x > (stance.rear + stance.front) / 2 ? 2 : 0);
    touch.depth = glm::dot(Vec2(plan.x - under, top - plate.height), up);
    touch.normal = glm::normalize(Vec3(up.x * stance.ahead - up.y * stance.tilt * stance.across, up.y));
    touch.underside = edge + plate.height;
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
    const auto tryFace = [&](Face face, double depth, const Vec2& normal) {
        if (top <= plate.height || !shorter(depth, Vec3(normal, 0))) return;
        touch.face = face;
        touch.depth = depth;
        touch.normal = Vec3(normal, 0);
        touch.wall = top - plate.height;
        touch.point.z = touch.underside + std::min(touch.wall, tool.geometry->reach()) / 2;
    };
    // The columns that the tool's sides run through are only cut in part, and are no obstacle.
    const double core = std::max(stance.halfWidth - terrain.cellSize() / 2, stance.halfWidth / 2);
    tryFace(kRear, plan.x - stance.rear, stance.ahead);
    if (!edgeLeads) tryFace(kFront, stance.front - plan.x, -stance.ahead);
    tryFace(kSide, core - std::abs(plan.y), plan.y > 0 ? -stance.across : stance.across);
    return touch;
}

void ToolContact::press(const Touch& touch, const Terrain& terrain, Cell cell, double gravity, double margin) {
    const double size = terrain.cellSize();
    const double cohesion = terrain.surfaceCohesion(cell);
    const double flatness = square(touch.normal.z);
    const double weight = (touch.depth + margin) * (size + touch.wall);
    Patch& patch = patches_[4 * touch.face + touch.quarter];
    patch.weight += weight;
    patch.point += weight * touch.point;
    patch.normal += weight * touch.normal;
    patch.depth = std::max(patch.depth, touch.depth);
    patch.bearingArea += flatness * square(size);
    patch.cohesion += flatness * square(size) * cohesion;
    patch.shoving +=
        (1 - flatness) * size * touch.wall * passivePressure(terrain.soil(), cohesion, touch.wall, gravity);
    if (terrain.height(cell) < terrain.site().rock + kGive) patch.shoving += kRockStrength * square(size);
}

void ToolContact::meetGround(Tool& tool, const Body& body, Terrain& terrain, double gravity) {
    const ToolStance& stance = tool.stance;
    const double size = tool.geometry->reach() + stance.halfWidth;
    const double margin =
        0.005 + 1.5 * kStep * (glm::length(body.velocityAt(stance.pose.position)) + glm::length(body.spin) * size);

    patches_ = {};
    spoil_.clear();
    const CellRange range =
        cellsUnder(stance, terrain, stance.rear - margin, stance.front + margin, stance.halfWidth + margin);
    for (int j = range.first.j; j <= range.last.j; ++j) {
        for (int i = range.first.i; i <= range.last.i; ++i) {
            const Cell cell{i, j};
            std::optional<Touch> found = touch(tool, body, terrain, cell, margin);
            if (!found) continue;
            if (found->beneath && terrain.height(cell) > found->underside - kHeldGap) terrain.hold(cell, false);

            // Only a column that is touching, or that the tool would reach within the step, needs a row.
            const Vec3 velocity = body.velocityAt(found->point);
            const double closing = std::max(-glm::dot(velocity, found->normal), 0.0);
            const double near = 0.003 + 1.5 * kStep * closing;
            if (found->depth <= -near) continue;
            if (found->depth > kGive) {
                // Soil that is pressed stays against the tool, and soil that is scraped is shorn off level with it.
                const double pressed =
                    found->face == kUnderside ? (closing + kSliding) / (glm::length(velocity) + kSliding) : 0;
                const double level = found->underside + pressed * kGive / std::max(found->normal.z, 0.2);
                Spoil& spoil =
                    spoil_.emplace_back(Spoil{terrain.centre(cell) - 2 * terrain.cellSize() * Vec2(found->normal), 0});
                terrain.cut(cell, level, spoil.mass);
                found->depth = kGive;
            }
            press(*found, terrain, cell, gravity, near);
        }
    }
    for (Spoil& spoil : spoil_) {
        if (spoil.mass > 0) heapUp(terrain, spoil.place, 0.2, spoil.mass);
    }
    makeContacts(tool, body, terrain, gravity);
}

void ToolContact::makeContacts(Tool& tool, const Body& body, const Terrain& terrain, double gravity) const {
    const ToolStance& stance = tool.stance;
    const Soil& soil = terrain.soil();
    tool.groundContacts.clear();
    for (int k = 0; k < std::ssize(patches_); ++k) {
        const Patch& patch = patches_[k];
        if (patch.weight <= 0) continue;
        SoilContact contact{.number = kFirstGroundContact + k,
                            .a = tool.body,
                            .point = patch.point / patch.weight,
                            .normal = glm::normalize(patch.normal)};
        const bool sideways = std::abs(glm::dot(Vec2(contact.normal), stance.across)) > 0.7;
        contact.tangent = glm::normalize(glm::cross(sideways ? Vec3(0, 0, 1) : Vec3(stance.across, 0), contact.normal));
        contact.gap = -patch.depth;
        contact.friction = std::tan(tool.geometry->shape().frictionAngle);
        const Vec3 velocity = body.velocityAt(contact.point);
        const Vec3 slip = velocity - contact.normal * glm::dot(velocity, contact.normal);
        const double speed = glm::length(slip);

        contact.limit = patch.shoving;
        if (patch.bearingArea > 0) {
            const double footing = 2 * std::sqrt(patch.bearingArea);  // a patch is one quarter of it
            // Friction leans the load, and the ground then bears less: Vesic's (1 - H / V)^2.5 for a square footing.
            const double lean = std::min(contact.friction, kMostLean) * speed / (speed + kSliding);
            contact.limit += patch.bearingArea * std::pow(1 - lean, 2.5) *
                             bearingCapacity(soil, patch.cohesion / patch.bearingArea, footing, gravity);
        }
        // As stiff as a punch on an elastic half-space, and enough to reach its limit before the soil gives way.
        contact.stiffness = std::max(soil.youngsModulus * std::max(std::sqrt(patch.bearingArea), terrain.cellSize()),
                                     2 * contact.limit / kGive);
        if (speed > kSliding) {
            const double pressing = std::min(contact.stiffness * patch.depth, contact.limit);
            contact.tangent = slip / speed;
            contact.crossCompliance = speed / std::max(contact.friction * pressing, 1.0);
        }
        tool.groundContacts.push_back(contact);
    }
}

}  // namespace berm
