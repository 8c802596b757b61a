#include "physics/earthmoving/tool_contact.hpp"

#include <algorithm>
#include <cmath>

#include "physics/earthmoving/cutting.hpp"
#include "physics/earthmoving/ripping.hpp"
#include "physics/soil/laws.hpp"
#include "physics/terrain/heap.hpp"

namespace berm {
namespace {

constexpr double kGive = 0.02;     // how far a tool presses into a column before its soil is shoved aside, m
constexpr double kSliding = 0.02;  // m/s
constexpr double kMostLean = 0.5;  // of the load on the ground, sideways over downward

// A column stands for a cell's width of soil. So a steep face meets it from a cell away, and is never between columns.
bool againstWall(const ColumnTouch& touch, double cell) {
    return touch.steep() && touch.wall > kGive && touch.depth > -cell * glm::length(Vec2(touch.normal));
}

// Rankine's pressure is that of level ground. A heap that falls away from the tool has a lighter wedge, so this is the
// mean height of the soil over about the length of that wedge.
double backfill(const ColumnTouch& touch, const Terrain& terrain, Cell cell) {
    const Vec2 away = -touch.wall * Vec2(touch.normal);
    const double foot = terrain.height(cell) - touch.wall;
    double sum = 0;
    for (const double distance : {0.3, 0.9, 1.5}) {
        sum += std::clamp(terrain.surface(terrain.centre(cell) + distance * away).height - foot, 0.0, 2 * touch.wall);
    }
    return std::max(sum / 3, 0.1 * touch.wall);
}

}  // namespace

void ToolContact::meetGround(Tool& tool, const Body& body, Terrain& terrain, double gravity) {
    tool.groundContacts.clear();
    if (tool.geometry->shape().shanks > 0) return meetSoilWithShanks(tool, body, terrain, gravity);

    const ToolStance& stance = tool.stance;
    const double size = tool.geometry->reach() + stance.halfWidth;
    const double fastest = glm::length(body.velocityAt(stance.pose.position)) + glm::length(body.spin) * size;
    const double margin = terrain.cellSize() + 1.5 * kStep * fastest;

    patches_ = {};
    spoil_.clear();
    const CellRange range =
        cellsUnder(stance, terrain, stance.rear - margin, stance.front + margin, stance.halfWidth + margin);
    for (int j = range.first.j; j <= range.last.j; ++j) {
        for (int i = range.first.i; i <= range.last.i; ++i) {
            const Cell cell{i, j};
            std::optional<ColumnTouch> touch = touchColumn(tool, body, terrain, cell, margin);
            if (!touch) continue;
            if (touch->beneath && terrain.height(cell) > touch->underside - kHeldGap) terrain.hold(cell, false);

            // Only a column that is touching, or that the tool would reach within the step, needs a row.
            const Vec3 velocity = body.velocityAt(touch->point);
            const double reach = 0.003 + 1.5 * kStep * std::max(-glm::dot(velocity, touch->normal), 0.0);
            if (touch->depth <= -reach && !againstWall(*touch, terrain.cellSize())) continue;
            if (touch->depth > 0) giveWay(tool, velocity, terrain, cell, *touch);
            pool(*touch, terrain, cell, gravity, reach);
        }
    }
    for (Spoil& spoil : spoil_) heapUp(terrain, spoil.place, 0.2, spoil.earth);

    for (int k = 0; k < kGroundPatches; ++k) {
        const Patch& patch = patches_[k];
        if (patch.weight <= 0) continue;
        SoilContact& contact =
            tool.groundContacts.emplace_back(contactOf(patch, tool, body, terrain.cellSize(), gravity));
        contact.number = kFirstGroundContact + k;
        // The spring is strained by the tool's own motion alone. Soil that rises against a tool gives it no kick.
        const double strain = tool.pressings[contact.number].strain;
        contact.gap = patch.upright ? -strain : -std::min(strain, patch.depth);
    }
}

// A pressed column first compacts, under the pressure that its patch bore in the last step. What is left is shoved.
void ToolContact::giveWay(const Tool& tool, const Vec3& velocity, Terrain& terrain, Cell cell, ColumnTouch& touch) {
    const Pressing& pressing = tool.pressings[kFirstGroundContact + touch.patch];
    if (touch.face == ColumnTouch::kUnderside) {
        touch.depth -= touch.normal.z * terrain.compact(cell, pressing.pressure, pressing.radius, 0.85 * touch.depth);
    }
    if (touch.depth <= kGive) return;

    // Soil that is pressed stays against the tool, and soil that is scraped is shorn off level with it.
    const double closing = std::max(-glm::dot(velocity, touch.normal), 0.0);
    const double pressed =
        touch.face == ColumnTouch::kUnderside ? (closing + kSliding) / (glm::length(velocity) + kSliding) : 0;
    Spoil& spoil = spoil_.emplace_back(Spoil{terrain.centre(cell) - 2 * terrain.cellSize() * Vec2(touch.normal)});
    terrain.cut(cell, touch.underside + pressed * kGive / std::max(touch.normal.z, 0.2), spoil.earth);
    if (spoil.earth.empty()) spoil_.pop_back();
    touch.depth = kGive;
}

void ToolContact::pool(const ColumnTouch& touch, const Terrain& terrain, Cell cell, double gravity, double reach) {
    const double size = terrain.cellSize();
    const bool upright = againstWall(touch, size);
    const Material soil = upright ? terrain.materialAt(cell, touch.point.z) : terrain.surfaceMaterial(cell);
    const double flatness = square(touch.normal.z);
    const double weight = ((upright ? std::max(touch.depth, 0.0) : touch.depth) + reach) * (size + touch.wall);
    if (weight <= 0) return;
    Patch& patch = patches_[touch.patch];
    patch.weight += weight;
    patch.point += weight * touch.point;
    patch.normal += weight * touch.normal;
    patch.soil.add(soil, weight);
    patch.depth = std::max(patch.depth, touch.depth);
    patch.bearingArea += flatness * square(size);
    const double height = upright ? backfill(touch, terrain, cell) : touch.wall;
    patch.shoving += (1 - flatness) * size * height * passivePressure(soil, (height + touch.wall) / 2, gravity);
    patch.upright = patch.upright || upright;
}

SoilContact ToolContact::contactOf(const Patch& patch, const Tool& tool, const Body& body, double cell,
                                   double gravity) {
    SoilContact contact{.a = tool.body, .point = patch.point / patch.weight, .normal = glm::normalize(patch.normal)};
    const bool sideways = std::abs(glm::dot(Vec2(contact.normal), tool.stance.across)) > 0.7;
    contact.tangent =
        glm::normalize(glm::cross(sideways ? Vec3(0, 0, 1) : Vec3(tool.stance.across, 0), contact.normal));
    contact.friction = std::tan(tool.geometry->shape().frictionAngle);
    contact.area = patch.bearingArea;
    const Vec3 velocity = body.velocityAt(contact.point);
    const Vec3 slip = velocity - contact.normal * glm::dot(velocity, contact.normal);
    const double speed = glm::length(slip);

    Material soil;
    soil.add(patch.soil, 1 / patch.weight);
    const double footing = 2 * std::sqrt(patch.bearingArea);  // a patch is one quarter of it
    const double bearing = patch.bearingArea * bearingCapacity(soil, footing, gravity);
    // Friction leans the load, and the ground then bears less: Vesic's (1 - H / V)^2.5 for a square footing.
    const double lean = std::min(contact.friction, kMostLean) * speed / (speed + kSliding);
    contact.limit = patch.shoving + std::pow(1 - lean, 2.5) * bearing;
    // As stiff as a punch on an elastic half-space, and enough to reach its limit before the soil gives way.
    contact.stiffness = std::max(soil.modulus * std::max(footing / 2, cell), 2 * (patch.shoving + bearing) / kGive);
    if (speed > kSliding) {
        const double pressing = std::min(contact.stiffness * std::max(patch.depth, kGive / 10), contact.limit);
        contact.tangent = slip / speed;
        contact.crossCompliance = speed / std::max(contact.friction * pressing, 1.0);
    }
    return contact;
}

void finishGroundContacts(Tool& tool, std::span<const Body> bodies, const BodySolver& solver) {
    tool.pressings = {};
    for (const SoilContact& contact : tool.groundContacts) {
        if (contact.number >= kFirstRockContact) continue;
        const double strain = -contact.gap - kStep * rowSpeed(solver.row(contact.row), bodies);
        Pressing& pressing = tool.pressings[contact.number];
        pressing.strain = std::clamp(strain, 0.0, contact.limit / contact.stiffness);
        if (contact.area <= 0) continue;
        pressing.pressure = solver.force(contact.row) * square(contact.normal.z) / contact.area;
        pressing.radius = std::sqrt(4 * contact.area / kPi);
    }
}

}  // namespace berm
