// The grid is halved until each block is flat or one cell. A flat block is a fan from its middle to every corner of a
// block that lies on its rim, so that neighbours meet edge to edge.
#include <algorithm>
#include <cmath>

#include "app/site/writers.hpp"

namespace berm {
namespace {

// From sample (west, south) to sample (east, north).
struct Block {
    int west, south, east, north;

    int width() const { return east - west; }
    int height() const { return north - south; }
};

class GridMesher {
public:
    GridMesher(const HeightGrid& grid, double within)
        : grid_(grid), within_(within), numbers_(grid.heights.size(), kUnused) {}

    Tin mesh() {
        if (grid_.columns < 2 || grid_.rows < 2) return {};
        divide({0, 0, grid_.columns - 1, grid_.rows - 1});
        for (const Block& block : flat_) fan(block);
        return std::move(tin_);
    }

private:
    static constexpr std::uint32_t kUnused = ~0U;

    std::uint32_t& numberAt(int i, int j) { return numbers_[static_cast<std::size_t>(j) * grid_.columns + i]; }

    std::uint32_t use(int i, int j) {
        std::uint32_t& number = numberAt(i, j);
        if (number == kUnused) {
            number = static_cast<std::uint32_t>(tin_.points.size());
            tin_.points.emplace_back(grid_.lattice().place(i, j), grid_.at(i, j));
        }
        return number;
    }

    // If all samples lie between two parallel planes that are the tolerance apart, so does any face between them.
    bool isFlat(const Block& block) const {
        const double southWest = grid_.at(block.west, block.south);
        const double east = (grid_.at(block.east, block.south) - southWest) / block.width();
        const double north = (grid_.at(block.west, block.north) - southWest) / block.height();
        double lowest = 0, highest = 0;
        for (int j = block.height(); j >= 0; --j) {
            for (int i = block.width(); i >= 0; --i) {
                const double off = grid_.at(block.west + i, block.south + j) - (southWest + east * i + north * j);
                lowest = std::min(lowest, off);
                highest = std::max(highest, off);
                if (std::isnan(off) || highest - lowest > within_) return false;
            }
        }
        return true;
    }

    void divide(const Block& block) {
        const auto [west, south, east, north] = block;
        if (block.width() == 1 && block.height() == 1) return addCell(west, south);
        if (block.width() > 1 && block.height() > 1 && isFlat(block)) {
            for (const int j : {south, north}) {
                for (const int i : {west, east}) use(i, j);
            }
            flat_.push_back(block);
        } else if (block.width() >= block.height()) {
            divide({west, south, west + halfOf(block.width()), north});
            divide({west + halfOf(block.width()), south, east, north});
        } else {
            divide({west, south, east, south + halfOf(block.height())});
            divide({west, south + halfOf(block.height()), east, north});
        }
    }

    // Even where it can be, which leaves the fewest strips of one cell.
    static int halfOf(int cells) { return cells > 2 ? (cells + 2) / 4 * 2 : 1; }

    // Three measured corners give one face.
    void addCell(int west, int south) {
        std::array<std::array<int, 2>, 4> corners{};
        std::size_t count = 0;
        for (const auto& [i, j] :
             {std::array{west, south}, {west + 1, south}, {west + 1, south + 1}, {west, south + 1}}) {
            if (!std::isnan(grid_.at(i, j))) corners[count++] = {i, j};
        }
        const auto corner = [&](std::size_t k) { return use(corners[k][0], corners[k][1]); };
        for (std::size_t k = 2; k < count; ++k) tin_.faces.push_back({corner(0), corner(k - 1), corner(k)});
    }

    void fan(const Block& block) {
        rim_.clear();
        const auto visit = [&](int i, int j) {
            if (numberAt(i, j) != kUnused) rim_.push_back(numberAt(i, j));
        };
        for (int i = block.west; i < block.east; ++i) visit(i, block.south);
        for (int j = block.south; j < block.north; ++j) visit(block.east, j);
        for (int i = block.east; i > block.west; --i) visit(i, block.north);
        for (int j = block.north; j > block.south; --j) visit(block.west, j);
        if (rim_.size() == 4) {
            tin_.faces.push_back({rim_[0], rim_[1], rim_[2]});
            tin_.faces.push_back({rim_[0], rim_[2], rim_[3]});
            return;
        }
        const std::uint32_t middle = use(block.west + block.width() / 2, block.south + block.height() / 2);
        for (std::size_t k = 0; k < rim_.size(); ++k)
            tin_.faces.push_back({middle, rim_[k], rim_[(k + 1) % rim_.size()]});
    }

    const HeightGrid& grid_;
    double within_;                       // m
    std::vector<std::uint32_t> numbers_;  // of each sample among the TIN's points
    std::vector<Block> flat_;
    std::vector<std::uint32_t> rim_;
    Tin tin_;
};

}  // namespace

Tin tinOf(const HeightGrid& grid, double within) {
    return GridMesher(grid, within).mesh();
}

}  // namespace berm
