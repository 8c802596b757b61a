#include "physics/earthmoving/ripping.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace berm {
namespace {

constexpr double kShallowest = 0.005;  // that counts as in the ground, m
constexpr double kSpring = 0.01;       // that the soil gives before it breaks, m
constexpr double kLeastRake = radians(10);
constexpr double kShankLength = 3;  // from face to back, in widths
constexpr int kSoilSamples = 4;

Vec3 tipOf(const Tool& tool, int shank) {
    return tool.stance.pose.toParent({0, tool.geometry->shape().shankSide(shank), 0});
}

// Of the ground at a point in plan over a tip, m. There is no soil beyond the rim.
double depthUnder(const Terrain& terrain, const Vec2& point, const Vec3& tip) {
    const Vec2 extent = terrain.site().extent();
    if (point.x < 0 || point.y < 0 || point.x > extent.x || point.y > extent.y) return 0;
    return terrain.surface(point).height - tip.z;
}

// Of the line from the tip to where the face leaves the ground.
double rakeOver(const Tool& tool, double depth) {
    const Vec2 u(std::cos(tool.stance.rake), std::sin(tool.stance.rake)), v(-u.y, u.x);  // as (back, up)
    Vec2 reached(0);
    for (const Vec2& point : tool.geometry->shape().profile) {
        const Vec2 next = point.x * u + point.y * v;
        if (next.y >= depth) {
            reached = glm::mix(reached, next, (depth - reached.y) / (next.y - reached.y));
            break;
        }
        reached = next;
    }
    return std::max(std::atan2(reached.y, reached.x), kLeastRake);
}

// The mean soil over a tip's level, in the column at a point.
Material soilOver(const Terrain& terrain, const Vec2& point, double level, double depth) {
    Material soil;
    for (int k = 0; k < kSoilSamples; ++k) {
        soil.add(terrain.materialAt(terrain.nearest(point), level + depth * (k + 0.5) / kSoilSamples),
                 1.0 / kSoilSamples);
    }
    return soil;
}

// The force that breaks out the soil which a shank would enter by moving along `way`. That soil is tested beyond the
// columns that the shank has loosened.
double resistance(Tine tine, const Vec3& tip, const Vec2& way, const Terrain& terrain, double gravity) {
    const Vec2 next = Vec2(tip) + way * std::max(1.5 * terrain.cellSize(), 0.2);
    tine.depth = std::min(tine.depth, depthUnder(terrain, next, tip));
    if (tine.depth < kShallowest) return 0;
    return weakestCrescents(tine, soilOver(terrain, next, tip.z, tine.depth), gravity).force;
}

// The soil keeps its place and its order, and takes the room of loose soil.
void loosenInPlace(Terrain& terrain, Cell cell, double level) {
    std::array<Earth, kSoilSamples> slices{};
    const double top = terrain.height(cell);
    if (level >= top) return;
    for (int k = kSoilSamples - 1; k >= 0; --k)
        terrain.cut(cell, glm::mix(level, top, static_cast<double>(k) / kSoilSamples), slices[k]);
    for (Earth& slice : slices) terrain.fill(cell, slice);
}

void ripWithShank(const Tool& tool, int shank, Terrain& terrain) {
    const ToolShape& shape = tool.geometry->shape();
    const ToolStance& stance = tool.stance;
    const Vec3 tip = tipOf(tool, shank);
    const Vec2 front = Vec2(tip) + 1.5 * terrain.cellSize() * stance.ahead;
    const double depth = std::min(depthUnder(terrain, Vec2(tip), tip), tool.geometry->reach());
    if (depth < kShallowest) return;

    const Tine tine{shape.shankWidth, depth, rakeOver(tool, depth), shape.frictionAngle};
    const double steepness = depth / weakestCrescents(tine, soilOver(terrain, front, tip.z, depth), kGravity).side;
    const double flat = std::max(shape.shankWidth, terrain.cellSize()) / 2;
    const double middle = stance.plan(Vec2(tip)).y;
    const double swept = glm::distance(stance.pose.position, tool.before.pose.position) + terrain.cellSize();
    const double reach = flat + 1.2 * depth / steepness + swept;
    const CellRange range = terrain.cellsWithin(Vec2(tip) - reach, Vec2(tip) + reach);
    for (int j = range.first.j; j <= range.last.j; ++j) {
        for (int i = range.first.i; i <= range.last.i; ++i) {
            const Vec2 now = stance.plan(terrain.centre({i, j})), before = tool.before.plan(terrain.centre({i, j}));
            const bool passed = (now.x > 0) != (before.x > 0);
            const bool sideswiped = (now.y > middle) != (before.y > middle) && now.x <= 0 && now.x > stance.rear;
            if ((!passed && !sideswiped) || terrain.held({i, j})) continue;
            const double aside = std::abs(now.y - middle);
            const double beyond = aside <= flat ? 0 : aside - shape.shankWidth / 2;
            loosenInPlace(terrain, {i, j}, tip.z + steepness * beyond);
        }
    }
}

}  // namespace

// With the wedge's length r = d (cot alpha + cot beta) and the crescents' reach s = d sqrt(cot^2 beta + 2 cot alpha
// cot beta):
//   P = [rho g d r (w + 2 s / 3) / 2 + c d (w + s) (1 + cot beta cot(beta + phi))]
//       / [cos(alpha + delta) + sin(alpha + delta) cot(beta + phi)]
TineFailure weakestCrescents(Tine tine, const Material& soil, double gravity) {
    constexpr int kPlanes = 40;
    const double phi = soil.frictionAngle();
    const Push push = mobilised({std::min(tine.rake, kPi / 2), tine.friction}, phi, 0);
    const double lean = push.rake + push.friction, cotRake = 1 / std::tan(push.rake);
    const double steepest = std::min(kPi - lean - phi, kPi / 2);
    TineFailure weakest{kInfinity};
    for (int k = 1; k < kPlanes; ++k) {
        const double beta = steepest * k / kPlanes, cot = 1 / std::tan(beta), cotSlide = 1 / std::tan(beta + phi);
        const double length = tine.depth * (cotRake + cot);
        const double side = tine.depth * std::sqrt(square(cot) + 2 * cotRake * cot);
        // Where two crescents overlap, each shank breaks only the part on its own side.
        const double lost = std::max(1 - tine.room / side, 0.0);
        const double weight =
            soil.density * gravity * tine.depth * length / 2 * (tine.width + 2 * side / 3 * (1 - lost * lost * lost));
        const double cohesion =
            soil.cohesion * tine.depth * (tine.width + side * (1 - square(lost))) * (1 + cot * cotSlide);
        const double force = (weight + cohesion) / (std::cos(lean) + std::sin(lean) * cotSlide);
        if (force < weakest.force) weakest = {force, side};
    }
    return weakest;
}

void ripSoil(const Tool& tool, Terrain& terrain) {
    for (int shank = 0; shank < tool.geometry->shape().shanks; ++shank) ripWithShank(tool, shank, terrain);
}

void meetSoilWithShanks(Tool& tool, const Body& body, const Terrain& terrain, double gravity) {
    enum Face { kFront, kBack, kLeft, kRight, kFaces };
    const ToolShape& shape = tool.geometry->shape();
    const ToolStance& stance = tool.stance;
    const std::array<Vec2, kFaces> ways{stance.ahead, -stance.ahead, stance.across, -stance.across};

    // The shanks share one contact for each face.
    std::array<double, kFaces> forces{};
    std::array<Vec3, kFaces> points{}, normals{};
    for (int shank = 0; shank < shape.shanks; ++shank) {
        const Vec3 tip = tipOf(tool, shank);
        const double depth = std::min(depthUnder(terrain, Vec2(tip), tip), tool.geometry->reach());
        if (depth < kShallowest) continue;
        // The two outer shanks have a neighbour on one side only, so on the mean there is a little more room.
        const double gap = (shape.shankSpacing() - shape.shankWidth) / 2;
        const double room = shape.shanks > 1 ? gap * shape.shanks / (shape.shanks - 1) : kInfinity;
        for (int face = 0; face < kFaces; ++face) {
            Tine tine{face < kLeft ? shape.shankWidth : kShankLength * shape.shankWidth, depth, kPi / 2};
            if (face == kFront) tine = {shape.shankWidth, depth, rakeOver(tool, depth), shape.frictionAngle, room};
            const double force = resistance(tine, tip, ways[face], terrain, gravity) * std::cos(tine.friction);
            forces[face] += force;
            points[face] += force * (tip + Vec3(0, 0, depth / 3));
            normals[face] -= force * Vec3(ways[face] * std::sin(tine.rake), std::cos(tine.rake));
        }
    }

    for (int face = 0; face < kFaces; ++face) {
        if (forces[face] < 1) continue;
        SoilContact contact{.number = kFirstGroundContact + face,
                            .a = tool.body,
                            .point = points[face] / forces[face],
                            .normal = glm::normalize(normals[face]),
                            .stiffness = forces[face] / kSpring,
                            .limit = forces[face],
                            .friction = std::tan(shape.frictionAngle)};
        contact.tangent = glm::normalize(glm::cross(contact.normal, Vec3(-ways[face].y, ways[face].x, 0)));
        contact.gap = -std::min(tool.pressings[contact.number].strain, kSpring);
        contact.crossCompliance =
            glm::length(body.velocityAt(contact.point)) / std::max(contact.friction * contact.limit, 1.0);
        tool.groundContacts.push_back(contact);
    }
}

}  // namespace berm
