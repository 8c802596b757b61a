#include "physics/world/sling.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr double kStiffness = 4e6;       // N/m: a wire rope of about 16 mm
constexpr double kLegRise = 0.4;         // over the load's top, as a share of its reach
constexpr double kMassPerLength = 7000;  // kg of machine for each metre of sling
constexpr double kShortest = 1;          // m

// The point over a load's centre of mass where the legs of its sling meet.
Vec3 liftingPoint(const Solid& solid, const Pose& pose) {
    const Vec3 up = glm::conjugate(pose.rotation) * Vec3(0, 0, 1);
    return pose.position + Vec3(0, 0, glm::dot(farthestPoint(solid, up), up) + kLegRise * solid.reach);
}

}  // namespace

double slingLengthFor(double machineMass) {
    return std::clamp(machineMass / kMassPerLength, kShortest, kSlingLength);
}

void Sling::setHook(bool closed, const Collider& collider, std::span<const Thing> things, const Ground& ground,
                    std::span<const Body> bodies) {
    if (!closed) end_ = {};
    if (!closed || eye_.body == kNoBody || end_.body != kNoBody) return;
    const Vec3 eye = eye_.inWorld(bodies);
    double nearest = length_;
    for (int k = 0; k < collider.hullCount(); ++k) {
        const Hull& hull = collider.hull(k);
        if (hull.body == kNoBody) continue;
        const Thing::Kind kind = things[hull.body].kind;
        const Pose& pose = bodies[hull.body].pose;
        if (kind != Thing::Kind::prop && kind != Thing::Kind::block) continue;
        if (glm::distance(eye, pose.position) > nearest + 2 * hull.solid->reach) continue;
        const Vec3 point = liftingPoint(*hull.solid, pose);
        const bool buried = ground.at(Vec2(point)).height > point.z - kLegRise * hull.solid->reach;
        if (buried || glm::distance(eye, point) > nearest) continue;
        nearest = glm::distance(eye, point);
        end_ = {hull.body, pose.toLocal(point)};
    }
}

void Sling::addRow(std::span<const Body> bodies, BodySolver& solver) {
    row_ = -1;
    if (end_.body == kNoBody) return;
    // Its gap is the slack, which grows as the ends near each other.
    Row row = rowBetween(eye_, end_, bodies);
    for (Vec3* part : {&row.linearA, &row.angularA, &row.linearB, &row.angularB}) *part = -*part;
    row.violation = length_ - row.violation;
    row.key = rowKey(RowOwner::sling, machine_, 0);
    row.kind = Row::Kind::contact;
    row.compliance = 1 / kStiffness;
    row.lower = 0;
    row_ = solver.add(row);
}

SlingReading Sling::read(std::span<const Thing> things, std::span<const Body> bodies) const {
    if (eye_.body == kNoBody) return {};
    const Vec3 eye = eye_.inWorld(bodies);
    if (end_.body == kNoBody) return {.eye = eye, .end = eye, .length = length_};
    return {true, things[end_.body], eye, end_.inWorld(bodies), length_, bodies[end_.body].mass, tension_};
}

void Sling::hash(Hasher& hasher) const {
    hasher.add(end_.body);
    hasher.add(end_.point);
}

}  // namespace berm
