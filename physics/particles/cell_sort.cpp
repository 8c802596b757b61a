#include "physics/particles/cell_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>

#include "physics/device/cell_keys.hpp"
#include "physics/particles/tuning.hpp"

namespace berm::meso {
namespace {

using device::cellOf;

constexpr int kLeastDigitBits = 12;
constexpr std::size_t kEndCells = 4;

// Eight running values, which the compiler keeps in vectors.
std::pair<float, float> extremes(const std::vector<float>& values) {
    constexpr std::size_t kWays = 8;
    std::array<float, kWays> low{};
    std::array<float, kWays> high{};
    low.fill(std::numeric_limits<float>::max());
    high.fill(std::numeric_limits<float>::lowest());
    const auto take = [&](std::size_t way, float value) {
        low[way] = std::min(low[way], value);
        high[way] = std::max(high[way], value);
    };
    std::size_t i = 0;
    for (; i + kWays <= values.size(); i += kWays) {
        for (std::size_t way = 0; way < kWays; ++way) take(way, values[i + way]);
    }
    for (; i < values.size(); ++i) take(0, values[i]);
    return {*std::min_element(low.begin(), low.end()), *std::max_element(high.begin(), high.end())};
}

// The cells along one axis, with an empty one at each end so that a neighbour's key never wraps to another row.
struct Axis {
    Axis(const std::vector<float>& coordinates, double cellsPerMetre) : perCell(cellsPerMetre) {
        const auto [low, high] = extremes(coordinates);
        first = cellOf(low, perCell) - 1;
        cells = std::max(cellOf(high, perCell) - first, 1) + 2;
    }

    std::uint64_t index(float coordinate) const {
        return static_cast<std::uint32_t>(std::max(cellOf(coordinate, perCell) - first, 1));
    }

    double perCell;
    std::int32_t first;
    std::uint64_t cells;
};

}  // namespace

void CellSort::sort(const Particles& particles) {
    const std::size_t count = particles.size();
    makeRoom(keys_, count);
    makeRoom(order, count);
    makeRoom(spare_, count);
    makeRoom(cellKey, count + kEndCells);
    makeRoom(cellFirst, count + kEndCells);
    sortKeys(count, findKeys(particles));
    listCells(count);
}

// Returns a bound on the keys.
std::uint64_t CellSort::findKeys(const Particles& particles) {
    perCell = cellsPerMetre(extremes(particles.radius).second);
    const Axis x(particles.x, perCell);
    const Axis y(particles.y, perCell);
    const Axis z(particles.z, perCell);
    strideY = z.cells;
    strideX = y.cells * z.cells;
    for (std::size_t i = 0; i < particles.size(); ++i) {
        keys_[i] = (x.index(particles.x[i]) * y.cells + y.index(particles.y[i])) * z.cells + z.index(particles.z[i]);
    }
    return x.cells * strideX;
}

// A stable radix sort, in a base of about the number of particles. One cluster takes one pass or two, and clusters
// kilometres apart three or four.
void CellSort::sortKeys(std::size_t count, std::uint64_t keyLimit) {
    const auto bits = static_cast<int>(std::bit_width(keyLimit));
    const int mostDigitBits = std::max(static_cast<int>(std::bit_width(count)), kLeastDigitBits);
    const int passes = (bits + mostDigitBits - 1) / mostDigitBits;
    const int digitBits = (bits + passes - 1) / passes;
    const std::uint32_t digits = 1U << digitBits;
    makeRoom(counts_, std::size_t{1} << mostDigitBits);
    std::iota(order.data(), order.data() + count, 0U);
    for (int shift = 0; shift < bits; shift += digitBits) {
        const auto digitOf = [&](std::size_t i) { return (keys_[i] >> shift) & (digits - 1); };
        std::fill_n(counts_.begin(), digits, 0U);
        for (std::size_t i = 0; i < count; ++i) ++counts_[digitOf(i)];
        std::exclusive_scan(counts_.begin(), counts_.begin() + digits, counts_.begin(), 0U);
        for (std::size_t i = 0; i < count; ++i) spare_[counts_[digitOf(order[i])]++] = order[i];
        order.swap(spare_);
    }
}

void CellSort::listCells(std::size_t count) {
    constexpr std::uint64_t kNoKey = std::numeric_limits<std::uint64_t>::max();
    std::uint32_t cells = 0;
    std::uint64_t last = kNoKey;
    for (std::uint32_t place = 0; place < count; ++place) {
        const std::uint64_t key = keys_[order[place]];
        cellKey[cells] = key;
        cellFirst[cells] = place;
        cells += key != last ? 1 : 0;  // with no branch, which would often be mispredicted
        last = key;
    }
    cellCount = cells;
    std::fill_n(&cellKey[cells], kEndCells, kNoKey);
    std::fill_n(&cellFirst[cells], kEndCells, static_cast<std::uint32_t>(count));
}

}  // namespace berm::meso
