#include "app/operator/excavator/trench.hpp"
#include "app/training/in_plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace berm {
namespace {

// As shares of the arm's reach.
constexpr double kFarthest = 0.82, kNearest = 0.47, kDepth = 0.18;

constexpr double kFarSlope = 1.6, kNearSlope = 1.2;  // of the trench's two ends: what a bucket's path can follow
constexpr double kEndWall = 0.7;                     // the upright part at the top of each, m
constexpr double kWorthDigging = 0.75;               // of a full bite
constexpr double kThinnestSlice = 0.25;              // m: what is thinner is left for the next layer
constexpr int kLayers = 3;
constexpr int kStations = 40;

}  // namespace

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
        lowest[k] = onSite(world, point, 0.15 * reach_) ? std::max(floor, stand.z - kEndWall - ends) : kInfinity;
    }

    // The highest layer that has a bite worth taking, from its far end.
    for (int layer = 1; layer <= kLayers; ++layer) {
        Bite bite{.level = glm::mix(stand.z, floor, static_cast<double>(layer) / kLayers)};
        double gathered = 0;
        for (int k = kStations - 1; k >= 0 && gathered < area; --k) {
            const double thickness = ground[k] - bite.level;
            if (bite.level < lowest[k] - 1e-9 || (gathered == 0 && thickness < kThinnestSlice)) continue;
            if (gathered == 0) bite.entry = nearest + (k + 1) * spacing;
            bite.exit = nearest + k * spacing;
            gathered += spacing * std::max(thickness, 0.0);
        }
        if (gathered >= kWorthDigging * area) return bite;
    }
    return std::nullopt;
}

}  // namespace berm
