#include "physics/earthmoving/tool_contact.hpp"

#include <algorithm>
#include <cmath>

#include "physics/earthmoving/cutting.hpp"
#include "physics/earthmoving/ripping.hpp"
#include "physics/earthmoving/shoving.hpp"
#include "physics/soil/laws.hpp"
#include "physics/terrain/heap.hpp"

namespace berm {
namespace {

constexpr double kGive = 0.02;        // how far a tool presses into a column before its soil is shoved aside, m
constexpr double kSliding = 0.02;     // m/s
constexpr double kMostLean = 0.5;     // of the load on the ground, sideways over downward
constexpr double kLeastFacing = 0.2;  // the sine of the slope of the flattest face that drives soil along

// A column stands for a cell's width of soil. So a steep face meets it from a cell away, and is never between columns.
bool againstWall(const ColumnTouch& touch, double cell) {
    return touch.steep() && touch.wall > kGive && touch.depth > -cell * glm::length(Vec2(touch.normal));
}

// What the heap behind a blade adds to the bearing capacity under its sole, Pa: Reissner's q Nq, with
// Nq = exp(pi tan phi) tan^2(45 degrees + phi / 2). So a floating blade sinks until it drags a heap, and then rides.
double confinement(const ColumnTouch& touch, const Terrain& terrain, Cell cell, const Material& soil, double gravity) {
    constexpr double kBehind = 0.5;  // m
    const Vec2 facing(touch.normal);
    if (glm::length(facing) < kLeastFacing) return 0;
    const double heap =
        terrain.surface(terrain.centre(cell) - kBehind * glm::normalize(facing)).height - touch.underside;
    return soil.density * gravity * std::max(heap, 0.0) * std::exp(kPi * soil.friction) *
           square(soil.friction + std::sqrt(1 + square(soil.friction)));
}

// A sloping sole that is dragged bears in proportion to the angle at which it meets the soil: more as it sinks, and
// less as it climbs. This is that angle over its angle on a level path. Without it a floating blade would porpoise.
double attack(const Vec3& velocity, const Vec3& normal) {
    constexpr double kCrawl = 0.4;  // m/s
    const double slope = std::max(glm::length(Vec2(normal)) / std::max(normal.z, 0.1), kLeastFacing);
    return std::clamp(1 - velocity.z / ((glm::length(Vec2(velocity)) + kCrawl) * slope / 2), 0.2, 3.0);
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
    for (Spoil& spoil : spoil_) {
        if (spoil.away == Vec2(0)) {
            heapUp(terrain, spoil.place, std::min(0.2, 4 * terrain.cellSize()), spoil.earth);
        } else {
            shoveAlong(terrain, spoil.place, spoil.away, spoil.foot, spoil.earth);
        }
    }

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
    // A face that closes on the column more by its travel than by its descent drives the soil before it.
    const Vec2 facing(touch.normal);
    if (glm::length(facing) > kLeastFacing && -glm::dot(Vec2(velocity), facing) > std::max(closing / 2, kSliding)) {
        spoil.away = -glm::normalize(facing);
        spoil.place = terrain.centre(cell) + 2 * terrain.cellSize() * spoil.away;
        spoil.foot = touch.underside;
    }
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
    patch.right = std::min(patch.right, touch.side);
    patch.left = std::max(patch.left, touch.side);
    if (!upright && touch.onSole)
        patch.confinement += flatness * square(size) * confinement(touch, terrain, cell, soil, gravity);
    patch.bearingArea += flatness * square(size);
    const double face = (1 - flatness) * size;  // m
    if (!upright) {
        patch.shoving += face * touch.wall * passivePressure(soil, touch.wall, gravity);
    } else if (touch.depth <= 0 || touch.face == ColumnTouch::kUnderside) {
        // A column that the face has entered is about to be shorn off, and the one behind it already bears the load.
        const Vec2 away = -glm::normalize(Vec2(touch.normal));
        patch.shoving += face * shovingForce(terrain, cell, away, terrain.height(cell) - touch.wall, gravity);
    }
    patch.sole = patch.sole || (!upright && touch.onSole);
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
    // A blade's sole is a long strip, and bears by its breadth.
    const double breadth = std::min(footing, 2 * patch.bearingArea / (patch.left - patch.right + cell));
    const double bearing = patch.bearingArea * bearingCapacity(soil, breadth, gravity) + patch.confinement;
    // Friction leans the load, and the ground then bears less: Vesic's (1 - H / V)^2.5 for a square footing.
    const double lean = std::min(contact.friction, kMostLean) * speed / (speed + kSliding);
    contact.limit = patch.shoving + std::pow(1 - lean, 2.5) * bearing;
    if (patch.sole) contact.limit *= attack(velocity, contact.normal);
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
