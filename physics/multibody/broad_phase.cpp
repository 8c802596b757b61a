#include "physics/multibody/broad_phase.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr double kLeeway = 0.015;  // what gravity or a sudden push may add to a hull's travel in a step, m
constexpr int kKnockOns = 2;       // how far along a chain of bodies a blow is foreseen

BroadPhase::Pair ordered(int a, int b) {
    return {std::min(a, b), std::max(a, b)};
}

void insert(std::vector<BroadPhase::Pair>& sorted, const BroadPhase::Pair& pair) {
    sorted.insert(std::lower_bound(sorted.begin(), sorted.end(), pair), pair);
}

Vec3 middle(const Hull& hull, const Body& body) {
    return body.pose.toParent((hull.solid->low + hull.solid->high) / 2.0);
}

// The most that turning moves any point of the hull about its middle in a step, m.
double swing(const Hull& hull, const Body& body) {
    return glm::length(body.spin) * glm::distance(hull.solid->low, hull.solid->high) / 2 * kStep;
}

}  // namespace

void BroadPhase::enable(int hull, bool on) {
    if (hull >= std::ssize(enabled_)) {
        enabled_.resize(hull + 1, 0);
        leeways_.resize(hull + 1);
        boxes_.reserve(enabled_.capacity());
    }
    if ((enabled_[hull] != 0) == on) return;
    enabled_[hull] = on ? 1 : 0;
    if (on) {
        boxes_.push_back({.hull = hull});
    } else {
        std::erase_if(boxes_, [&](const Box& box) { return box.hull == hull; });
    }
}

void BroadPhase::allow(int hullA, int hullB) {
    insert(allowed_, ordered(hullA, hullB));
}

void BroadPhase::ignore(BodyId a, BodyId b) {
    insert(ignored_, ordered(a, b));
}

std::span<const BroadPhase::Pair> BroadPhase::find(std::span<const Hull> hulls, std::span<const Body> bodies) {
    for (Box& box : boxes_) {
        const Hull& hull = hulls[box.hull];
        const Body& body = carrier(hull, bodies);
        const Mat3 axes = glm::mat3_cast(body.pose.rotation);
        const Vec3 size = (hull.solid->high - hull.solid->low) / 2.0, centre = middle(hull, body);
        const Vec3 half =
            glm::abs(axes[0]) * size.x + glm::abs(axes[1]) * size.y + glm::abs(axes[2]) * size.z + swing(hull, body);
        const Vec3 next = centre + body.velocityAt(centre) * kStep;
        box.low = glm::min(centre, next) - half;
        box.high = glm::max(centre, next) + half;
        leeways_[box.hull] = kLeeway;
    }
    sweep(hulls, bodies);
    for (int round = 0; round < kKnockOns && passOnBlows(hulls, bodies); ++round) sweep(hulls, bodies);
    std::sort(pairs_.begin(), pairs_.end());
    return pairs_;
}

void BroadPhase::sweep(std::span<const Hull> hulls, std::span<const Body> bodies) {
    const auto start = [&](const Box& box) { return box.low.x - leeways_[box.hull]; };
    const auto before = [&](const Box& a, const Box& b) { return start(a) < start(b); };
    if (!std::is_sorted(boxes_.begin(), boxes_.end(), before)) std::sort(boxes_.begin(), boxes_.end(), before);
    pairs_.clear();
    for (auto a = boxes_.begin(); a != boxes_.end(); ++a) {
        for (auto b = a + 1; b != boxes_.end() && start(*b) <= a->high.x + leeways_[a->hull]; ++b) {
            const Vec3 apart = glm::max(a->low - b->high, b->low - a->high);
            if (std::max(apart.y, apart.z) > leeways_[a->hull] + leeways_[b->hull]) continue;
            const Pair pair = ordered(a->hull, b->hull);
            if (mayMeet(pair, hulls, bodies)) pairs_.push_back(pair);
        }
    }
}

bool BroadPhase::mayMeet(const Pair& pair, std::span<const Hull> hulls, std::span<const Body> bodies) const {
    const Hull &a = hulls[pair.first], &b = hulls[pair.second];
    if (a.body == b.body || (carrier(a, bodies).mass <= 0 && carrier(b, bodies).mass <= 0)) return false;
    if (a.family >= 0 && a.family == b.family) return std::binary_search(allowed_.begin(), allowed_.end(), pair);
    return !std::binary_search(ignored_.begin(), ignored_.end(), ordered(a.body, b.body));
}

// A body that is struck may leave at the striker's speed, and reach a third in the same step. True if any leeway grew.
bool BroadPhase::passOnBlows(std::span<const Hull> hulls, std::span<const Body> bodies) {
    bool grew = false;
    const auto pass = [&](int from, int to) {
        const Body &striker = carrier(hulls[from], bodies), &struck = carrier(hulls[to], bodies);
        if (struck.mass <= 0) return;
        const Vec3 at = middle(hulls[to], struck);
        const double travel = glm::distance(striker.velocityAt(at), struck.velocityAt(at)) * kStep;
        const double leeway = std::max(travel, leeways_[from]);
        if (leeway < 2 * leeways_[to]) return;
        leeways_[to] = leeway;
        grew = true;
    };
    // Sorted, so that the leeways do not depend on the boxes' order.
    std::sort(pairs_.begin(), pairs_.end());
    for (const auto& [a, b] : pairs_) {
        if (hulls[a].family >= 0 && hulls[a].family == hulls[b].family) continue;
        pass(a, b);
        pass(b, a);
    }
    return grew;
}

}  // namespace berm
