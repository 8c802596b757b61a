// Orders points by cubic cell, finds those that are near each other, and cuts them into blocks for threads.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/core/math.hpp"

namespace berm::dem {

// A *place* is a point's index in the sorted order. Only cells with points in them cost anything.
class CellOrder {
public:
    // Points within `cell` of each other will be neighbours. The longest side of the box round them changes slowest.
    void sort(std::span<const Vec3> points, double cell, std::uint32_t leastBlock = 512);

    std::vector<std::uint32_t> order;  // for each place, the point that belongs there

    // The first place of each block, and then the number of points. A point's later neighbours all lie in its own block
    // or the next, so all the even blocks can be worked at once, and then all the odd ones.
    std::vector<std::uint32_t> blockStart;
    std::size_t blockCount() const { return blockStart.size() - 1; }

    // Calls visit(place, first, end) for runs of the later places in the cells round each place of the block, by
    // rising `place` and `first`.
    template <class Visit>
    void forNeighbours(std::size_t block, const Visit& visit) const {
        const std::array<std::uint64_t, 5> rows{0, stride_[1], stride_[0] - stride_[1], stride_[0],
                                                stride_[0] + stride_[1]};
        std::array<std::uint32_t, 5> first{}, end{};
        first.fill(blockStart[block]);
        end.fill(blockStart[block]);
        for (std::uint32_t place = blockStart[block]; place < blockStart[block + 1]; ++place) {
            first[0] = place + 1;
            for (std::size_t k = 0; k < rows.size(); ++k) {
                const std::uint64_t middle = keys_[place] + rows[k];
                while (keys_[first[k]] + 1 < middle) ++first[k];
                while (keys_[end[k]] <= middle + 1) ++end[k];
                if (first[k] < end[k]) visit(place, first[k], end[k]);
            }
        }
    }

private:
    std::uint64_t findKeys(std::span<const Vec3> points, double cell);
    void sortKeys(std::uint64_t limit);
    void cutBlocks(std::uint32_t leastBlock);

    std::array<std::uint64_t, 2> stride_{};
    std::vector<std::uint64_t> keys_, spareKeys_;  // by place, and then one that is beyond all
    std::vector<std::uint32_t> spareOrder_;
};

}  // namespace berm::dem
