#include "app/site/grid_blocks.hpp"

#include <algorithm>
#include <cmath>

namespace berm {

HeightGrid heightsIn(const Raster& raster, const GridBlock& block) {
    return raster.read(block.first.x, block.first.y, block.size().x, block.size().y);
}

Lattice latticeIn(const Lattice& whole, const GridBlock& block) {
    return {block.size().x, block.size().y, whole.place(block.first.x, block.first.y), whole.spacing};
}

HeightGrid unmeasured(const Lattice& lattice) {
    return {lattice.columns, lattice.rows, lattice.first, lattice.spacing,
            std::vector<double>(lattice.count(), std::nan(""))};
}

void copyHeights(const HeightGrid& from, const GridBlock& fromBlock, HeightGrid& to, const GridBlock& toBlock) {
    const GridBlock common = fromBlock.within(toBlock);
    if (common.count() == 0) return;
    for (int j = common.first.y; j < common.end.y; ++j) {
        std::copy_n(&from.heights[fromBlock.indexOf(common.first.x, j)], common.size().x,
                    &to.heights[toBlock.indexOf(common.first.x, j)]);
    }
}

bool hasGaps(const HeightGrid& grid) {
    return std::any_of(grid.heights.begin(), grid.heights.end(), [](double height) { return std::isnan(height); });
}

bool hasHeights(const HeightGrid& grid) {
    return std::any_of(grid.heights.begin(), grid.heights.end(), [](double height) { return !std::isnan(height); });
}

}  // namespace berm
