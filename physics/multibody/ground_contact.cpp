#include "physics/multibody/ground_contact.hpp"

#include <algorithm>
#include <cmath>

#include "physics/multibody/joints.hpp"

namespace berm {
namespace {

constexpr double kMargin = 0.03;           // what a sudden push may add to a point's travel in a step, m
constexpr double kDeepestOverlap = 0.015;  // m: SPOOK undoes this much at 0.45 m/s
constexpr double kSliding = 1e-3;          // m/s

// Returns -1 for a contact that is out of reach.
int addNormal(Row row, double gap, double deepest, std::span<const Body> bodies, BodySolver& solver) {
    if (!withinReach(gap, -rowSpeed(row, bodies))) return -1;
    row.kind = Row::Kind::contact;
    row.violation = std::max(gap, -deepest);
    row.lower = 0;
    return solver.add(row);
}

}  // namespace

bool withinReach(double gap, double approach) {
    return gap <= kMargin + 2 * kStep * std::max(0.0, approach);
}

Footprint Stand::loaded(const BodySolver& solver) const {
    Footprint result = print;
    for (int row = firstRow; row < endRow; ++row) result.load += solver.force(row) * solver.row(row).linearA.z;
    result.load = std::max(result.load, 0.0);
    return result;
}

Vec3 Stand::force(const BodySolver& solver) const {
    return solver.forceOnA(firstRow, endRow);
}

int addSupport(const Foot& foot, const Touch& touch, std::span<const Body> bodies, std::uint64_t key,
               BodySolver& solver) {
    Row row = rowAlong(bodies, foot.body, kNoBody, touch.point, touch.ground.normal);
    row.key = key;
    row.upper = foot.strength;
    // A rigid punch on an elastic half-space has a stiffness of about E sqrt(A) (Boussinesq 1885).
    row.compliance =
        kBodyCompliance + (touch.ground.modulus > 0 ? 1 / (touch.ground.modulus * std::sqrt(foot.area)) : 0);
    return addNormal(row, touch.gap, kDeepestOverlap + row.compliance * foot.mostLoad, bodies, solver);
}

void addGroundContact(const Foot& foot, const Touch& touch, std::span<const Body> bodies, std::uint64_t key,
                      BodySolver& solver) {
    const int support = addSupport(foot, touch, bodies, key, solver);
    if (support < 0) return;

    // The two friction rows have separate bounds, so the first lies along the slip, or downhill if there is none.
    const Vec3& normal = touch.ground.normal;
    const auto flat = [&](const Vec3& v) { return v - normal * glm::dot(v, normal); };
    const Vec3 slip = flat(bodies[foot.body].velocityAt(touch.point)), downhill = flat({0, 0, -1});
    const double speed = glm::length(slip);
    Vec3 along = squareTo(normal);
    if (glm::length(downhill) > 1e-6) along = glm::normalize(downhill);
    if (speed > kSliding) along = slip / speed;

    const auto addFriction = [&](const Vec3& direction, double compliance) {
        Row row = rowAlong(bodies, foot.body, kNoBody, touch.point, direction);
        row.key = ++key;
        row.kind = Row::Kind::velocity;
        row.compliance = compliance;
        row.normalRow = support;
        row.friction = touch.ground.friction;
        row.upper = foot.grip;
        solver.add(row);
    };
    // Coulomb's law, linearised about the slip, resists a small sideways speed w by only mu N w / speed.
    const double grip = std::max(1.0, foot.grip + touch.ground.friction * -touch.gap / solver.row(support).compliance);
    addFriction(along, 0);
    addFriction(glm::cross(normal, along), speed > kSliding ? speed / grip : 0);
}

void addRimContact(BodyId body, const Vec3& point, const Vec2& extent, std::span<const Body> bodies, std::uint64_t key,
                   BodySolver& solver) {
    for (int axis = 0; axis < 2; ++axis) {
        const double gap = std::min(point[axis], extent[axis] - point[axis]);
        if (gap > 1) continue;
        Vec3 inward(0);
        inward[axis] = 2 * point[axis] < extent[axis] ? 1 : -1;
        Row row = rowAlong(bodies, body, kNoBody, point, inward);
        row.key = key + axis;
        row.compliance = kBodyCompliance;
        addNormal(row, gap, kDeepestOverlap, bodies, solver);
    }
}

}  // namespace berm
