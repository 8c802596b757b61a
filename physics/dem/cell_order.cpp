#include "physics/dem/cell_order.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <numeric>
#include <utility>

namespace berm::dem {
namespace {

// Points beyond this many cells along an axis share the last, which keeps a key within 63 bits.
constexpr double kMostCells = 1e6;
constexpr unsigned kDigit = 11;  // bits sorted in one pass

}  // namespace

void CellOrder::sort(std::span<const Vec3> points, double cell, std::uint32_t leastBlock) {
    sortKeys(findKeys(points, cell));
    keys_.push_back(std::uint64_t{1} << 63U);
    cutBlocks(leastBlock);
}

std::uint64_t CellOrder::findKeys(std::span<const Vec3> points, double cell) {
    Vec3 low = points.empty() ? Vec3(0) : points.front(), high = low;
    for (const Vec3& point : points) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    std::array axes{0, 1, 2};
    const Vec3 size = high - low;
    for (const int k : {0, 1, 0}) {
        if (size[axes[k]] < size[axes[k + 1]]) std::swap(axes[k], axes[k + 1]);
    }

    // An empty cell at each end keeps a row's neighbours out of the next row.
    const auto cellOf = [&, scale = 1 / cell](const Vec3& point, int k) {
        const double cells = (point[axes[k]] - low[axes[k]]) * scale;
        return static_cast<std::uint64_t>(static_cast<std::int64_t>(cells < kMostCells ? cells : kMostCells)) + 1;
    };
    stride_[1] = cellOf(high, 2) + 2;
    stride_[0] = stride_[1] * (cellOf(high, 1) + 2);
    keys_.reserve(points.size() + 1);
    keys_.resize(points.size());
    for (std::size_t k = 0; k < points.size(); ++k)
        keys_[k] = cellOf(points[k], 0) * stride_[0] + cellOf(points[k], 1) * stride_[1] + cellOf(points[k], 2);
    return stride_[0] * (cellOf(high, 0) + 1);
}

void CellOrder::sortKeys(std::uint64_t limit) {
    const std::size_t count = keys_.size();
    order.resize(count);
    std::iota(order.begin(), order.end(), 0);
    spareKeys_.reserve(count + 1);
    spareKeys_.resize(count);
    spareOrder_.resize(count);
    for (unsigned shift = 0; shift < 64 && limit >> shift != 0; shift += kDigit) {
        const auto digit = [shift](std::uint64_t key) { return key >> shift & ((1U << kDigit) - 1); };
        std::array<std::uint32_t, 1U << kDigit> next{};
        for (const std::uint64_t key : keys_) ++next[digit(key)];
        std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
        for (std::size_t k = 0; k < count; ++k) {
            const std::uint32_t place = next[digit(keys_[k])]++;
            spareKeys_[place] = keys_[k];
            spareOrder_[place] = order[k];
        }
        keys_.swap(spareKeys_);
        order.swap(spareOrder_);
    }
}

void CellOrder::cutBlocks(std::uint32_t leastBlock) {
    const auto count = static_cast<std::uint32_t>(order.size());
    blockStart.assign(1, 0);
    for (std::uint32_t start = 0; start < count; start = blockStart.back()) {
        std::uint32_t end = start + leastBlock;
        if (start > 0) {
            const std::uint64_t reach = keys_[start - 1] + stride_[0] + stride_[1] + 1;
            end = std::max<std::uint32_t>(end, std::upper_bound(keys_.begin(), keys_.end(), reach) - keys_.begin());
        }
        blockStart.push_back(end + leastBlock / 2 > count ? count : end);
    }
}

}  // namespace berm::dem
