#include "physics/worksite/fence.hpp"

#include <algorithm>
#include <cmath>

namespace berm {

const Vec2& Fence::normal(int side) {
    static const std::array<Vec2, kSides> kNormals = [] {
        std::array<Vec2, kSides> all{};
        for (int k = 0; k < kSides; ++k) all[k] = {std::cos(2 * kPi * k / kSides), std::sin(2 * kPi * k / kSides)};
        return all;
    }();
    return kNormals[side];
}

void Fence::add(const Pose& box, const Vec3& half) {
    const Mat3 axes = glm::mat3_cast(box.rotation);
    const Vec2 x(half.x * axes[0]), y(half.y * axes[1]), z(half.z * axes[2]);
    for (int k = 0; k < kSides; ++k) {
        const Vec2& out = normal(k);
        const double extent = std::abs(glm::dot(out, x)) + std::abs(glm::dot(out, y)) + std::abs(glm::dot(out, z));
        reach_[k] = std::max(reach_[k], glm::dot(out, Vec2(box.position)) + extent);
    }
}

void Fence::add(const Fence& other) {
    for (int k = 0; k < kSides; ++k) reach_[k] = std::max(reach_[k], other.reach_[k]);
}

double Fence::outside(const Vec2& point) const {
    double most = -kInfinity;
    for (int k = 0; k < kSides; ++k) most = std::max(most, glm::dot(normal(k), point) - reach_[k]);
    return most;
}

Vec2 Fence::exit(const Vec2& from, const Vec2& along, double margin) const {
    double least = kInfinity;
    for (int k = 0; k < kSides; ++k) {
        const double rate = glm::dot(normal(k), along);
        if (rate > 1e-9) least = std::min(least, (reach_[k] + margin - glm::dot(normal(k), from)) / rate);
    }
    return from + std::max(least, 0.0) * along;
}

Vec2 Fence::pushOut(const Vec2& point, double margin) const {
    const auto depth = [&](int k) { return reach_[k] + margin - glm::dot(normal(k), point); };
    int nearest = 0;
    for (int k = 1; k < kSides; ++k) {
        if (depth(k) < depth(nearest)) nearest = k;
    }
    return point + std::max(depth(nearest), 0.0) * normal(nearest);
}

bool Fence::blocks(const Vec2& from, const Vec2& to, double margin) const {
    double enters = 0, leaves = 1;
    for (int k = 0; k < kSides && enters < leaves; ++k) {
        const double a = glm::dot(normal(k), from) - reach_[k] - margin,
                     b = glm::dot(normal(k), to) - reach_[k] - margin;
        if (a >= 0 && b >= 0) return false;
        if (a >= 0) enters = std::max(enters, a / (a - b));
        if (b >= 0) leaves = std::min(leaves, a / (a - b));
    }
    return enters < leaves;
}

Vec2 Fence::corner(int side, double margin) const {
    const int next = (side + 1) % kSides;
    const Vec2 &a = normal(side), &b = normal(next);
    return ((reach_[side] + margin) * Vec2(b.y, -b.x) - (reach_[next] + margin) * Vec2(a.y, -a.x)) /
           (a.x * b.y - a.y * b.x);
}

// The corners lie a little farther out than what blocks the way, so that the next can be seen before one is reached.
Vec2 Fence::wayRound(const Vec2& from, const Vec2& to, double margin) const {
    constexpr double kBerth = 0.15, kReached = 0.08;  // m
    if (!blocks(from, to, margin)) return to;
    std::array<Vec2, kSides> corners{};
    std::array<double, kSides> rest{};  // of the way, from each
    for (int k = 0; k < kSides; ++k) {
        corners[k] = corner(k, margin + kBerth);
        rest[k] = blocks(corners[k], to, margin) ? kInfinity : glm::distance(corners[k], to);
    }
    const auto relax = [&](int k, int by) {
        rest[k] = std::min(rest[k], rest[by] + glm::distance(corners[k], corners[by]));
    };
    for (int n = 0; n < 2 * kSides; ++n) {
        relax((n + 1) % kSides, n % kSides);
        relax(kSides - 1 - (n + 1) % kSides, kSides - 1 - n % kSides);
    }
    Vec2 best = to;
    double least = kInfinity;
    for (int k = 0; k < kSides; ++k) {
        const double first = glm::distance(from, corners[k]);
        if (first < kReached || first + rest[k] >= least || blocks(from, corners[k], margin)) continue;
        best = corners[k];
        least = first + rest[k];
    }
    return best;
}

}  // namespace berm
