#include "physics/dem/packing.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "physics/core/hash.hpp"
#include "physics/dem/cell_order.hpp"

namespace berm::dem {
namespace {

using Pairs = std::set<std::pair<std::uint32_t, std::uint32_t>>;

TEST(CellOrder, FindsThePairsThatTryingAllFinds) {
    for (const Vec3& size : {Vec3(3, 1, 0.5), Vec3(0.5, 1, 3), Vec3(1, 4, 0)}) {
        std::vector<Vec3> points;
        for (std::uint64_t k = 0; k < 1500; ++k)
            points.push_back(size * Vec3(scatter(3 * k), scatter(3 * k + 1), scatter(3 * k + 2)));
        points.push_back(size * 1e9);
        points.push_back(points.back() + Vec3(0.05, 0, 0));

        Pairs expected, found;
        for (std::uint32_t b = 0; b < points.size(); ++b) {
            for (std::uint32_t a = 0; a < b; ++a) {
                if (glm::distance(points[a], points[b]) < 0.1) expected.emplace(a, b);
            }
        }
        CellOrder cells;
        cells.sort(points, 0.1, 50);
        ASSERT_GT(cells.blockCount(), 5);
        for (std::size_t block = 0; block < cells.blockCount(); ++block) {
            cells.forNeighbours(block, [&](std::uint32_t place, std::uint32_t first, std::uint32_t end) {
                EXPECT_LE(end, cells.blockStart[std::min(block + 2, cells.blockCount())]);
                for (; first < end; ++first) {
                    const auto [a, b] = std::minmax(cells.order[place], cells.order[first]);
                    if (glm::distance(points[a], points[b]) >= 0.1) continue;
                    EXPECT_TRUE(found.emplace(a, b).second);
                }
            });
        }
        EXPECT_EQ(found, expected);
    }
}

TEST(Packing, HasItsSolidFractionAwayFromTheWallsAndNoOverlap) {
    Workers workers(2);
    for (const double fraction : {0.56, 0.61}) {
        const PackOrder order{.high = Vec3(1.5), .diameter = 0.1, .solidFraction = fraction, .seed = 3};
        const Grains grains = pack(order, workers);
        EXPECT_NEAR(grains.size() / packSize(order).grains, 1, 0.001);
        double inside = 0, overlap = 0;
        for (const Grain& a : grains) {
            // A window with soft edges, which is not fooled by layers. It adds up to 0.9 m each way.
            double weight = a.volume();
            for (int k = 0; k < 3; ++k) weight *= std::clamp((0.55 - std::abs(a.position[k] - 0.75)) / 0.2, 0.0, 1.0);
            inside += weight;
            for (const Grain& b : std::span(grains.data(), a.id))
                overlap = std::max(overlap, a.radius + b.radius - glm::distance(a.position, b.position));
        }
        EXPECT_NEAR(inside / std::pow(0.9, 3), fraction, 0.012);
        EXPECT_LT(overlap, 1e-12);
    }
}

TEST(Packing, FillsAConeAndStaysInsideIt) {
    const auto top = [](const Vec2& at) { return 1 - glm::length(at) / 2; };
    const PackOrder order{.low = {-1, -1, 0}, .high = {1, 1, 1}, .round = true, .top = top, .diameter = 0.1};
    EXPECT_NEAR(packSize(order).volume / (kPi * (0.5 + 0.5 / 3)), 1, 0.002);
    Workers one(1), three(3);
    const Grains grains = pack(order, one);
    EXPECT_NEAR(grains.size() / packSize(order).grains, 1, 0.03);
    double highest = 0;
    for (const Grain& grain : grains) {
        EXPECT_LE(glm::length(Vec2(grain.position)) + grain.radius, 1 + 1e-9);
        EXPECT_LE(grain.position.z + 0.95 * grain.radius, top(Vec2(grain.position)));
        EXPECT_GE(grain.position.z, grain.radius);
        highest = std::max(highest, grain.position.z);
    }
    EXPECT_GT(highest, 0.88);
    EXPECT_EQ(pack(order, three).back().position, grains.back().position);
}

}  // namespace
}  // namespace berm::dem
