#include "physics/multibody/joints.hpp"

#include <cmath>

namespace berm {
namespace {

constexpr double kCushionRate = 15;       // a hinge nears its stop no faster than this times the angle left, 1/s
constexpr double kStopInReach = 0.1;      // rad, beyond what the cushion would act on at the present speed
constexpr double kStopCompliance = 1e-9;  // rad/(N m)

Quat rotationOf(const Anchor& anchor, std::span<const Body> bodies) {
    return anchor.body == kNoBody ? Quat(1, 0, 0, 0) : bodies[anchor.body].pose.rotation;
}

// With the direction fixed in b and the force at a's anchor, the row is the exact rate of its violation.
void holdAlong(const Hinge& hinge, const Vec3& directionInB, std::span<const Body> bodies, std::uint64_t key,
               BodySolver& solver) {
    const Vec3 point = hinge.a.inWorld(bodies), direction = rotationOf(hinge.b, bodies) * directionInB;
    Row row = rowAlong(bodies, hinge.a.body, hinge.b.body, point, direction);
    row.key = key;
    row.violation = glm::dot(point - hinge.b.inWorld(bodies), direction);
    solver.add(row);
}

}  // namespace

Vec3 squareTo(const Vec3& axis) {
    return glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.7 ? Vec3(0, 1, 0) : Vec3(0, 0, 1)));
}

void addPin(const Hinge& hinge, std::span<const Body> bodies, std::uint64_t key, BodySolver& solver) {
    const Vec3 first = squareTo(hinge.axis);
    holdAlong(hinge, first, bodies, key, solver);
    holdAlong(hinge, glm::cross(hinge.axis, first), bodies, key + 1, solver);
}

void addHinge(const Hinge& hinge, std::span<const Body> bodies, std::uint64_t key, BodySolver& solver) {
    addPin(hinge, bodies, key, solver);
    holdAlong(hinge, hinge.axis, bodies, key + 2, solver);

    const Quat rotationB = rotationOf(hinge.b, bodies);
    const Vec3 axisB = rotationB * hinge.axis, first = rotationB * squareTo(hinge.axis);
    const Vec3 tilt = glm::cross(axisB, rotationOf(hinge.a, bodies) * hinge.axis);
    key += 3;
    for (const Vec3& across : {first, glm::cross(axisB, first)}) {
        Row row = rowAbout(hinge.a.body, hinge.b.body, across);
        row.key = key++;
        row.violation = glm::dot(tilt, across);
        solver.add(row);
    }
}

void addWeld(BodyId a, BodyId b, std::span<const Body> bodies, std::uint64_t key, BodySolver& solver) {
    const Mat3 axes(1);
    for (int k = 0; k < 6; ++k) {
        Row row = k < 3 ? rowAlong(bodies, a, b, bodies[b].pose.position, axes[k]) : rowAbout(a, b, axes[k - 3]);
        row.key = key + k;
        row.kind = Row::Kind::velocity;
        solver.add(row);
    }
}

double hingeAngle(const Hinge& hinge, std::span<const Body> bodies) {
    const Quat turn = glm::conjugate(rotationOf(hinge.b, bodies)) * rotationOf(hinge.a, bodies);
    return std::remainder(2 * std::atan2(glm::dot(Vec3(turn.x, turn.y, turn.z), hinge.axis), turn.w), 2 * kPi);
}

Row rowAboutHinge(const Hinge& hinge, std::span<const Body> bodies) {
    return rowAbout(hinge.a.body, hinge.b.body, rotationOf(hinge.b, bodies) * hinge.axis);
}

// An open contact may close its gap within a step. Shown only a share of the gap, it takes the hinge's speed off over
// several steps, and it can never give any back.
void addHingeStop(const Hinge& hinge, double angle, double least, double most, std::span<const Body> bodies,
                  std::uint64_t key, BodySolver& solver) {
    const bool upper = most - angle < angle - least;
    const double gap = upper ? most - angle : angle - least;
    if (std::isinf(gap)) return;
    Row row = rowAboutHinge({hinge.a, hinge.b, upper ? -hinge.axis : hinge.axis}, bodies);
    if (gap > kStopInReach + std::abs(rowSpeed(row, bodies)) / kCushionRate) return;
    row.key = key + (upper ? 1 : 0);
    row.kind = Row::Kind::contact;
    row.violation = gap > 0 ? gap * kCushionRate * kStep : gap;
    row.compliance = kStopCompliance;
    row.lower = 0;
    solver.add(row);
}

Row rowBetween(const Anchor& a, const Anchor& b, std::span<const Body> bodies) {
    const Vec3 point = a.inWorld(bodies), line = point - b.inWorld(bodies);
    const double length = glm::length(line);
    Row row = rowAlong(bodies, a.body, b.body, point, length > 0 ? line / length : Vec3(0, 0, 1));
    row.violation = length;
    return row;
}

}  // namespace berm
