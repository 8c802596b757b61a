#include "app/operator/trench.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace berm {
namespace {

// As shares of the arm's reach.
constexpr double kFarthest = 0.82, kNearest = 0.47, kDepth = 0.13;

constexpr double kFarSlope = 1.6, kNearSlope = 1.2;  // of the trench's two ends: what a bucket's path can follow
constexpr double kThickestSlice = 0.5;               // m
constexpr double kWorthDigging = 0.6;                // of a full bite
constexpr double kLevelStep = 0.02;                  // m
constexpr int kStations = 40;

}  // namespace

bool onSite(const World& world, const Vec2& point, double margin) {
    const Vec2 room = glm::min(point, world.model().site->extent() - point);
    return std::min(room.x, room.y) >= margin;
}

Trench::Trench(const Vec2& at, double heading, double reach)
    : origin_(at), direction_(std::cos(heading), std::sin(heading)), heading_(heading), reach_(reach) {}

std::optional<Bite> Trench::nextBite(const World& world, const Vec3& stand, double area) const {
    const Vec2 axis(stand);
    const double nearest = kNearest * reach_, spacing = (kFarthest - kNearest) * reach_ / kStations;
    const double trenchStart = kFarthest * reach_ - along(axis);
    const double floor = std::max(stand.z - kDepth * reach_, world.model().site->rock + 0.1);

    // At each station: the ground, and the lowest that the edge may go.
    std::array<double, kStations> ground{}, lowest{};
    for (int k = 0; k < kStations; ++k) {
        const double reach = nearest + (k + 0.5) * spacing;
        const Vec2 point = ahead(axis, reach);
        ground[k] = world.groundHeight(point);
        const double ends = std::min(kNearSlope * (reach - nearest), kFarSlope * (trenchStart - reach));
        lowest[k] = onSite(world, point, 0.15 * reach_) ? std::max(floor, stand.z - kThickestSlice - ends) : kInfinity;
    }
    const auto thickness = [&](int k, double level) {
        return level < lowest[k] ? 0 : std::max(ground[k] - level, 0.0);
    };
    const auto areaAbove = [&](double level) {
        double sum = 0;
        for (int k = 0; k < kStations; ++k) sum += spacing * thickness(k, level);
        return sum;
    };

    // The highest level that gives a full bite, or else the one that gives most.
    const double top = std::clamp(*std::max_element(ground.begin(), ground.end()), floor, floor + 0.5 * reach_);
    double best = top;
    for (int k = static_cast<int>((top - floor) / kLevelStep); k >= 0 && areaAbove(best) < area; --k) {
        const double level = floor + kLevelStep * k;
        if (areaAbove(level) > areaAbove(best)) best = level;
    }
    if (areaAbove(best) < kWorthDigging * area) return std::nullopt;

    Bite bite{.entry = 0, .exit = kInfinity, .level = best};
    for (int k = 0; k < kStations; ++k) {
        if (thickness(k, best) < 0.05) continue;
        bite.entry = nearest + (k + 1) * spacing;
        bite.exit = std::min(bite.exit, nearest + k * spacing);
    }
    return bite;
}

}  // namespace berm
