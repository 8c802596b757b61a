// Rectangles of a grid's samples.
#pragma once

#include "app/site/survey_file.hpp"

namespace berm {

// The most samples of a ground, or of its file, that are read whole. More are fetched as they are needed.
inline constexpr std::size_t kMostHeldSamples = std::size_t{2049} * 2049;

// Survey coordinates are a few nanometres out through rounding, which a dig would magnify.
inline Vec2 toMicrometres(const Vec2& place) {
    return glm::round(place * 1e6) / 1e6;
}

// The samples from `first` up to `end`, which is not among them.
struct GridBlock {
    glm::ivec2 first{0}, end{0};

    static GridBlock allOf(const Lattice& lattice) { return {{0, 0}, {lattice.columns, lattice.rows}}; }
    static GridBlock square(const glm::ivec2& place, int side) { return {place * side, (place + 1) * side}; }

    glm::ivec2 size() const { return glm::max(end - first, 0); }
    std::size_t count() const { return static_cast<std::size_t>(size().x) * size().y; }
    std::size_t indexOf(int i, int j) const {
        return static_cast<std::size_t>(j - first.y) * (end.x - first.x) + (i - first.x);
    }
    GridBlock grown(int by) const { return {first - by, end + by}; }
    GridBlock within(const GridBlock& other) const { return {glm::max(first, other.first), glm::min(end, other.end)}; }

    // Visits the place of each square of this side that it touches.
    template <class Visit>
    void forEachSquare(int side, const Visit& visit) const {
        for (int y = first.y / side; y * side < end.y; ++y) {
            for (int x = first.x / side; x * side < end.x; ++x) visit(glm::ivec2(x, y));
        }
    }
};

HeightGrid heightsIn(const Raster& raster, const GridBlock& block);

// The lattice of a block, and a grid of it with no heights known.
Lattice latticeIn(const Lattice& whole, const GridBlock& block);
HeightGrid unmeasured(const Lattice& lattice);

// Copies the heights that two blocks of one lattice have in common.
void copyHeights(const HeightGrid& from, const GridBlock& fromBlock, HeightGrid& to, const GridBlock& toBlock);

bool hasGaps(const HeightGrid& grid);
bool hasHeights(const HeightGrid& grid);

}  // namespace berm
