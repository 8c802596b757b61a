#include "physics/multibody/collider.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

// An overlap d is undone at kEasing d / h, less what the load holds back: a damped spring of stiffness kStiffness.
constexpr double kStiffness = 2e8;  // of each point, N/m
constexpr double kEasing = 0.3;
constexpr double kFastestEasing = 0.25;                         // m/s: a body that leaves at this speed rises 3 mm
constexpr double kCompliance = kEasing / (kStiffness * kStep);  // (m/s)/N

constexpr double kExpected = 0.005;  // a point whose course brings it this near is expected to touch, m
constexpr double kSliding = 0.02;    // m/s
constexpr int kKeysPerPoint = 4;

double distanceToBox(const Vec3& point, const Vec3& low, const Vec3& high) {
    return glm::distance(point, glm::clamp(point, low, high));
}

// The velocity of a track over its frame, where it faces along `outward`.
Vec3 beltVelocity(const Hull& hull, const Vec3& outward, std::span<const Body> bodies) {
    if (hull.beltWheel == kNoBody) return Vec3(0);
    return hull.beltRadius * glm::cross(bodies[hull.beltWheel].spin - carrier(hull, bodies).spin, outward);
}

Row rowAt(const Hull& a, const Hull& b, const Encounter::Point& point, const Vec3& direction, std::uint64_t key) {
    return {.key = key,
            .kind = Row::Kind::velocity,
            .a = a.body,
            .b = b.body,
            .linearA = direction,
            .angularA = glm::cross(point.armA, direction),
            .linearB = -direction,
            .angularB = -glm::cross(point.armB, direction)};
}

// Two friction rows have separate bounds, so the first lies along the slip, or downhill if there is none.
Vec3 firstTangent(const Vec3& normal, const Vec3& velocity) {
    const auto flat = [&](const Vec3& v) { return v - normal * glm::dot(v, normal); };
    const Vec3 slip = flat(velocity), downhill = flat({0, 0, -1});
    if (glm::length(slip) > kSliding) return glm::normalize(slip);
    return glm::normalize(glm::length(downhill) > 0.05 ? downhill : flat({1, 0, 0}));
}

// Returns the normal row's index.
int addPoint(const Hull& a, const Hull& b, const Vec3& normal, const Encounter::Point& point, std::uint64_t key,
             std::span<const Body> bodies, BodySolver& solver) {
    Row push = rowAt(a, b, point, normal, key);
    push.speed = point.gap > 0 ? -point.gap / kStep : std::min(-kEasing * point.gap / kStep, kFastestEasing);
    push.compliance = kCompliance;
    push.lower = 0;
    push.dormant = point.gap > kExpected + std::max(point.closing, 0.0) * kStep;
    const int index = solver.add(push);

    const Body &bodyA = carrier(a, bodies), &bodyB = carrier(b, bodies);
    const Vec3 belts = beltVelocity(a, -normal, bodies) - beltVelocity(b, normal, bodies);
    const Vec3 along = firstTangent(normal, bodyA.velocity + glm::cross(bodyA.spin, point.armA) - bodyB.velocity -
                                                glm::cross(bodyB.spin, point.armB) + belts);
    for (const Vec3& direction : {along, glm::cross(normal, along)}) {
        Row rub = rowAt(a, b, point, direction, ++key);
        rub.speed = -glm::dot(belts, direction);
        rub.normalRow = index;
        rub.friction = std::sqrt(a.friction * b.friction);
        rub.upper = 0;
        solver.add(rub);
    }
    return index;
}

}  // namespace

int Collider::add(const Hull& hull) {
    hulls_.push_back(hull);
    enable(hullCount() - 1, true);
    return hullCount() - 1;
}

void Collider::addRows(std::span<const Body> bodies, BodySolver& solver) {
    lastPairings_ = pairings_;
    pairings_.clear();
    contacts_.clear();
    for (const auto& [a, b] : broadPhase_.find(hulls_, bodies)) collide(a, b, bodies, solver);
}

void Collider::collide(int hullA, int hullB, std::span<const Body> bodies, BodySolver& solver) {
    const Solid &a = *hulls_[hullA].solid, &b = *hulls_[hullB].solid;
    const Body &bodyA = carrier(hulls_[hullA], bodies), &bodyB = carrier(hulls_[hullB], bodies);
    const Placement bInA(bodyA.pose.inverse() * bodyB.pose);
    const double leeway = broadPhase_.leeway(hullA) + broadPhase_.leeway(hullB);
    const double turn = glm::distance(bodyA.spin, bodyB.spin) * kStep;
    // The most that a point within `reach` of this one moves against the other body in the step.
    const auto travel = [&](const Vec3& point, double reach) {
        return glm::distance(bodyA.velocityAt(point), bodyB.velocityAt(point)) * kStep + turn * reach;
    };
    for (int i = 0; i < std::ssize(a.pieces); ++i) {
        const Convex& pieceA = a.pieces[i];
        const Vec3 centreInB = bInA.toLocal(pieceA.centre);
        const double travelA = travel(bodyA.pose.toParent(pieceA.centre), pieceA.reach);
        const double range = pieceA.reach + travelA + leeway;
        if (distanceToBox(centreInB, b.low, b.high) > range) continue;
        for (int j = 0; j < std::ssize(b.pieces); ++j) {
            const Convex& pieceB = b.pieces[j];
            if (distanceToBox(centreInB, pieceB.low, pieceB.high) > range) continue;
            const double least = std::min(travelA, travel(bodyB.pose.toParent(pieceB.centre), pieceB.reach));
            if (distanceToBox(bInA.toParent(pieceB.centre), pieceA.low, pieceA.high) > pieceB.reach + least + leeway)
                continue;
            Pairing& pairing = recall({hullA, hullB, i, j});
            const Encounter met = encounter({pieceA, bodyA}, {pieceB, bodyB}, bInA, least, leeway, pairing.features);
            addPoints(pairing, met, bodies, solver);
        }
    }
}

Collider::Pairing& Collider::recall(const std::array<std::int32_t, 4>& key) {
    const auto known =
        std::lower_bound(lastPairings_.begin(), lastPairings_.end(), key,
                         [](const Pairing& pairing, const auto& wanted) { return pairing.key < wanted; });
    if (known != lastPairings_.end() && known->key == key) return pairings_.emplace_back(*known);
    return pairings_.emplace_back(Pairing{.key = key, .serial = serials_++});
}

// The nearest old and new points are matched first, so that a point that stays put keeps its rows' warm start.
std::array<int, Manifold::kMostPoints> Collider::Pairing::assignSlots(const Encounter& met) {
    std::array<int, Manifold::kMostPoints> slotOf{-1, -1, -1, -1};
    std::uint32_t taken = 0;
    for (int round = 0; round < met.count; ++round) {
        double least = kInfinity;
        int point = 0, slot = 0;
        for (int k = 0; k < met.count; ++k) {
            for (int s = 0; s < Manifold::kMostPoints && slotOf[k] < 0; ++s) {
                const Vec3 moved = met.points[k].inA - slots[s];
                const double cost = (used >> s & 1U) != 0 ? glm::dot(moved, moved) : 1e30;
                if ((taken >> s & 1U) != 0 || cost >= least) continue;
                least = cost;
                point = k;
                slot = s;
            }
        }
        slotOf[point] = slot;
        slots[slot] = met.points[point].inA;
        taken |= 1U << slot;
    }
    used = taken;
    return slotOf;
}

void Collider::addPoints(Pairing& pairing, const Encounter& met, std::span<const Body> bodies, BodySolver& solver) {
    const auto slots = pairing.assignSlots(met);
    const Hull &a = hulls_[pairing.key[0]], &b = hulls_[pairing.key[1]];
    for (int k = 0; k < met.count; ++k) {
        const Encounter::Point& point = met.points[k];
        const std::uint64_t key =
            rowKey(RowOwner::contact, 0, 0) + (pairing.serial * Manifold::kMostPoints + slots[k]) * kKeysPerPoint;
        const int row = addPoint(a, b, met.normal, point, key, bodies, solver);
        contacts_.push_back({pairing.key[0], pairing.key[1], a.body, b.body, row,
                             carrier(a, bodies).pose.position + point.armA, point.gap, point.closing});
    }
}

void Collider::readStrikes(const BodySolver& solver) {
    strikes_.clear();
    double pressed = 0;
    for (const Contact& contact : contacts_) {
        const double load = solver.force(contact.row);
        if (load <= 0) continue;
        if (strikes_.empty() || strikes_.back().hullA != contact.hullA || strikes_.back().hullB != contact.hullB) {
            strikes_.push_back({contact.hullA, contact.hullB, contact.a, contact.b});
            pressed = 0;
        }
        Strike& strike = strikes_.back();
        pressed += load;
        strike.point += (contact.point - strike.point) * (load / pressed);
        strike.speed = std::max(strike.speed, contact.closing);
        for (int row = contact.row; row < contact.row + 3; ++row)
            strike.force += solver.force(row) * solver.row(row).linearA;
    }
}

double Collider::distance(int hullA, int hullB, std::span<const Body> bodies) const {
    const Hull &a = hulls_[hullA], &b = hulls_[hullB];
    const Placement bInA(carrier(a, bodies).pose.inverse() * carrier(b, bodies).pose);
    double least = kInfinity;
    for (const Convex& pieceA : a.solid->pieces) {
        for (const Convex& pieceB : b.solid->pieces) {
            Features features;
            least = std::min(least, separation(pieceA, pieceB, bInA, features, least).distance);
        }
    }
    return least;
}

void Collider::hash(Hasher& hasher) const {
    static_assert(sizeof(Pairing) == 152);
    hasher.add(pairings_);
    hasher.add(serials_);
    broadPhase_.hash(hasher);
}

}  // namespace berm
