#include "app/site/raster_sampler.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr int kPageSize = 256;
constexpr std::size_t kMostPages = 64;  // 34 MB
constexpr double kMostAtOnce = 2e6;     // samples
constexpr int kOverviewSize = 2048;
constexpr double kOnTheSample = 1e-6;  // of a cell

// Where a point lies among a lattice's samples. Nothing beyond the outer cells' edges.
std::optional<Vec2> indexOf(const Lattice& lattice, const Vec2& point) {
    constexpr double kRim = 0.5 + kOnTheSample;
    const Vec2 index = (point - lattice.first) / lattice.spacing, last(lattice.columns - 1, lattice.rows - 1);
    if (!(index.x >= -kRim && index.y >= -kRim && index.x <= last.x + kRim && index.y <= last.y + kRim))
        return std::nullopt;
    return glm::clamp(index, Vec2(0), last);
}

// Bilinear among the measured samples round a point, if the nearest is one of them.
double interpolate(const HeightGrid& grid, const Vec2& index) {
    const glm::ivec2 last(grid.columns - 1, grid.rows - 1);
    const glm::ivec2 low = glm::clamp(glm::ivec2(index + kOnTheSample), glm::ivec2(0), last);
    const auto snapped = [](double share) { return share < kOnTheSample ? 0 : share; };
    const Vec2 share(snapped(index.x - low.x), snapped(index.y - low.y));
    if (share == Vec2(0)) return grid.at(low.x, low.y);

    const glm::ivec2 high = glm::min(low + 1, last);
    const std::array<double, 4> heights{grid.at(low.x, low.y), grid.at(high.x, low.y), grid.at(low.x, high.y),
                                        grid.at(high.x, high.y)};
    const double nearest = heights[(share.x >= 0.5 ? 1 : 0) + (share.y >= 0.5 ? 2 : 0)];
    const std::array<double, 4> weights{(1 - share.x) * (1 - share.y), share.x * (1 - share.y), (1 - share.x) * share.y,
                                        share.x * share.y};
    double rise = 0, weight = 0;
    for (std::size_t k = 0; k < heights.size(); ++k) {
        if (std::isnan(heights[k])) continue;
        rise += weights[k] * (heights[k] - nearest);
        weight += weights[k];
    }
    return nearest + rise / weight;
}

}  // namespace

RasterSampler::RasterSampler(std::shared_ptr<const Raster> raster)
    : raster_(std::move(raster)), lattice_(raster_->lattice()) {}

double RasterSampler::heightAt(const Vec2& point) const {
    const std::optional<Vec2> index = indexOf(lattice_, point);
    if (!index) return std::nan("");
    const glm::ivec2 first = glm::ivec2(*index) / kPageSize * kPageSize;
    const std::scoped_lock lock(pagesMutex_);
    return interpolate(pageAt(first).grid, *index - Vec2(first));
}

// A page has the next one's first row and column too.
const RasterSampler::Page& RasterSampler::pageAt(const glm::ivec2& first) const {
    if (pages_.empty() || pages_[lastPage_].first != first) {
        auto found = std::find_if(pages_.begin(), pages_.end(), [&](const Page& page) { return page.first == first; });
        if (found == pages_.end()) {
            Page page{first, raster_->read(first.x, first.y, std::min(kPageSize + 1, lattice_.columns - first.x),
                                           std::min(kPageSize + 1, lattice_.rows - first.y))};
            if (pages_.size() < kMostPages) pages_.emplace_back();
            found = std::min_element(pages_.begin(), pages_.end(),
                                     [](const Page& a, const Page& b) { return a.lastUse < b.lastUse; });
            *found = std::move(page);
        }
        lastPage_ = static_cast<std::size_t>(found - pages_.begin());
        found->lastUse = ++uses_;
    }
    return pages_[lastPage_];
}

std::shared_ptr<const HeightGrid> RasterSampler::overview(const OnProgress& progress) const {
    const std::scoped_lock lock(overviewMutex_);
    if (!overview_) overview_ = std::make_shared<const HeightGrid>(raster_->overview(kOverviewSize, progress));
    return overview_;
}

// The raster's samples that a block of the lattice needs.
RasterSampler::Block RasterSampler::under(const Lattice& lattice, const Block& block, const PlaceOf& placeOf) const {
    const int steps = placeOf ? 4 : 1;
    const Vec2 low = lattice.place(block.first.x, block.first.y),
               high = lattice.place(block.end.x - 1, block.end.y - 1);
    SiteBox box;
    for (int j = 0; j <= steps; ++j) {
        for (int i = 0; i <= steps; ++i) {
            const Vec2 place = low + (high - low) * Vec2(i, j) / (1.0 * steps),
                       there = placeOf ? placeOf(place) : place;
            if (std::isfinite(there.x + there.y)) box.add((there - lattice_.first) / lattice_.spacing);
        }
    }
    const Vec2 size(lattice_.columns, lattice_.rows);
    const double bend = placeOf ? 2 : 0;
    return {glm::ivec2(glm::clamp(box.low - bend, Vec2(0), size - 1.0)),
            glm::ivec2(glm::clamp(box.high + bend + 2.0, Vec2(0), size))};
}

void RasterSampler::sample(HeightGrid& out, const PlaceOf& placeOf, const OnProgress& progress) const {
    const Lattice lattice = out.lattice();
    const auto fill = [&](const Block& block, const auto& heightAtIndex) {
        for (int j = block.first.y; j < block.end.y; ++j) {
            for (int i = block.first.x; i < block.end.x; ++i) {
                const Vec2 place = placeOf ? placeOf(lattice.place(i, j)) : lattice.place(i, j);
                if (const std::optional<Vec2> index = indexOf(lattice_, place))
                    out.heights[static_cast<std::size_t>(j) * out.columns + i] = heightAtIndex(*index, place);
            }
        }
    };

    const Block whole{{0, 0}, {lattice.columns, lattice.rows}};
    const double cellsToEach = std::min(lattice.spacing.x / lattice_.spacing.x, lattice.spacing.y / lattice_.spacing.y);
    if (under(lattice, whole, placeOf).count() > 8 * kMostAtOnce &&
        cellsToEach > std::max(std::max(lattice_.columns, lattice_.rows) / (1.0 * kOverviewSize), 2.0)) {
        const std::shared_ptr<const HeightGrid> coarse = overview(progress);
        const Vec2 last(coarse->columns - 1, coarse->rows - 1);
        return fill(whole, [&](const Vec2&, const Vec2& place) {
            return interpolate(*coarse, glm::clamp((place - coarse->first) / coarse->spacing, Vec2(0), last));
        });
    }

    // Bands from west to east suit files that are stored in rows and in tiles alike.
    double done = 0;
    for (std::vector<Block> blocks{whole}; !blocks.empty();) {
        Block block = blocks.back();
        blocks.pop_back();
        const Block source = under(lattice, block, placeOf);
        const glm::ivec2 size = block.end - block.first, wanted = source.end - source.first;
        if (std::max(source.count(), block.count()) > kMostAtOnce && block.count() > 1) {
            const int axis = size.x == 1 || (size.y > 1 && size.y * 64 > size.x) ? 1 : 0;
            Block rest = block;
            block.end[axis] = rest.first[axis] = block.first[axis] + size[axis] / 2;
            blocks.insert(blocks.end(), {rest, block});
            continue;
        }
        if (source.count() > 0) {
            const HeightGrid part = raster_->read(source.first.x, source.first.y, wanted.x, wanted.y);
            fill(block, [&](const Vec2& index, const Vec2&) { return interpolate(part, index - Vec2(source.first)); });
        }
        done += block.count();
        if (progress) progress(done / whole.count());
    }
}

}  // namespace berm
