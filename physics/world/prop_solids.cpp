#include "physics/world/prop_solids.hpp"

#include <algorithm>
#include <cmath>

#include "physics/core/hash.hpp"

namespace berm {
namespace {

constexpr double kRockRounding = 0.06;  // of its least size
constexpr int kStaves = 16;

class Dice {
public:
    explicit Dice(std::uint64_t seed) : next_(seed << 24U) {}

    double operator()(double low, double high) { return std::lerp(low, high, scatter(next_++)); }
    Vec3 vector(double most) { return {(*this)(-most, most), (*this)(-most, most), (*this)(-most, most)}; }

private:
    std::uint64_t next_;
};

// Points near a sphere, spread by the golden angle and then shaken.
std::vector<Vec3> lobe(const Vec3& centre, double radius, int count, Dice& dice) {
    std::vector<Vec3> points;
    const double start = dice(0, 2 * kPi);
    for (int k = 0; k < count; ++k) {
        const double z = 1 - (2 * k + 1.0) / count, angle = start + k * kPi * (3 - std::sqrt(5.0));
        const Vec3 even(Vec2(std::cos(angle), std::sin(angle)) * std::sqrt(1 - z * z), z);
        const Vec3 direction = glm::normalize(even + dice.vector(0.3));
        points.push_back(centre + direction * radius * dice(0.8, 1));
    }
    return points;
}

}  // namespace

Solid rockSolid(const Vec3& size, std::uint32_t seed) {
    Dice dice(seed);
    std::vector<std::vector<Vec3>> lobes{lobe(Vec3(0), 1, 18, dice)};
    if (dice(0, 1) < 0.5) {
        const Vec3 centre = 0.85 * glm::normalize(Vec3(1, 0, 0) + dice.vector(0.6));
        lobes.push_back(lobe(centre, dice(0.65, 0.85), 12, dice));
    }

    Vec3 low(kInfinity), high(-kInfinity);
    for (const std::vector<Vec3>& points : lobes) {
        for (const Vec3& point : points) {
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
    }
    const double rounding = kRockRounding * std::min({size.x, size.y, size.z});
    std::vector<Convex> pieces;
    for (std::vector<Vec3>& points : lobes) {
        for (Vec3& point : points) point = ((point - low) / (high - low) - 0.5) * (size - 2 * rounding);
        pieces.push_back(convexHull(points, rounding));
    }
    return Solid(std::move(pieces));
}

Vec3 rockProportions(std::uint32_t seed) {
    Dice dice(~std::uint64_t{seed});
    return {1, dice(0.7, 0.9), dice(0.55, 0.7)};
}

Solid pipeSolid(double length, double diameter, double wall) {
    const double rounding = std::min({0.25 * wall, 0.25 * length, 0.02});
    const double toCorner = 1 / std::cos(kPi / kStaves);
    std::vector<Convex> staves;
    for (int k = 0; k < kStaves; ++k) {
        std::vector<Vec3> corners;
        for (const double side : {k - 0.5, k + 0.5}) {
            const Vec3 out =
                toCorner * Vec3(0, std::sin(2 * kPi * side / kStaves), -std::cos(2 * kPi * side / kStaves));
            for (const double radius : {diameter / 2 - rounding, diameter / 2 - wall + rounding}) {
                for (const double end : {-1, 1})
                    corners.push_back(out * radius + Vec3(end * (length / 2 - rounding), 0, 0));
            }
        }
        staves.push_back(convexHull(corners, rounding));
    }
    return Solid(std::move(staves));
}

Solid barrierSolid(double length) {
    constexpr double kRounding = 0.015;  // m
    // Half widths and heights of the core, from the foot up: the toe, and then the stem.
    const std::vector<std::vector<Vec2>> parts{{{0.285, 0.015}, {0.285, 0.07}, {0.11, 0.33}},
                                               {{0.11, 0.33}, {0.06, 0.795}}};
    std::vector<Convex> pieces;
    for (const std::vector<Vec2>& outline : parts) {
        std::vector<Vec3> corners;
        for (const Vec2& point : outline) {
            for (const double side : {-1, 1}) {
                for (const double end : {-1, 1})
                    corners.emplace_back(end * (length / 2 - kRounding), side * point.x, point.y);
            }
        }
        pieces.push_back(convexHull(corners, kRounding));
    }
    return Solid(std::move(pieces));
}

}  // namespace berm
