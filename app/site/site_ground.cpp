#include "app/site/site_ground.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bitset>
#include <cmath>

#include "app/site/filled_survey.hpp"

namespace berm {
namespace {

constexpr unsigned kPageSize = 64;        // samples a side
constexpr std::size_t kMostPages = 3072;  // 100 MB
constexpr unsigned kAtHand = 8;           // each thread keeps hold of a square of this many pages a side

// Where a site's samples lie among a raster's.
class Placing {
public:
    Placing(const Lattice& raster, const Vec2& first, const Site& site)
        : first_(toMicrometres(first - raster.first) / raster.spacing), step_(site.cell / raster.spacing) {
        // Samples that are the raster's own but for rounding are to have its very heights.
        constexpr double kSlack = 1e-3;  // of a cell
        for (int axis = 0; axis < 2; ++axis) {
            const double step = std::round(step_[axis]), start = std::round(first_[axis]);
            const double drift = std::abs(step_[axis] - step) * (axis == 0 ? site.columns : site.rows);
            if (drift + std::abs(first_[axis] - start) > kSlack) continue;
            step_[axis] = step;
            first_[axis] = start;
        }
    }

    Vec2 indexOf(int i, int j) const { return {first_.x + i * step_.x, first_.y + j * step_.y}; }

    // The samples in `window` that a block of the site lies among.
    GridBlock under(const GridBlock& block, const GridBlock& window) const {
        const auto inside = [&](const Vec2& index) {
            return glm::ivec2(glm::clamp(index, Vec2(window.first), Vec2(window.end - 1)));
        };
        return {inside(glm::floor(indexOf(block.first.x, block.first.y))),
                inside(glm::ceil(indexOf(block.end.x - 1, block.end.y - 1))) + 1};
    }

private:
    Vec2 first_, step_;
};

GridBlock allOf(const Site& site) {
    return {{0, 0}, {site.columns, site.rows}};
}

// Of a survey that was read whole.
class HeldGaps final : public SurveyGaps {
public:
    HeldGaps(const Lattice& lattice, std::vector<bool> missing, const Placing& placing, const Vec2& first)
        : gaps_{{lattice.columns, lattice.rows}, std::move(missing)}, placing_(placing), first_(first) {}

    bool missing(int i, int j) const override { return gaps_.missingAt(placing_.indexOf(i, j) - first_); }

private:
    FilledGrid gaps_;  // with no heights
    Placing placing_;
    Vec2 first_;
};

class PagedGround final : public WideGround, public SurveyGaps {
public:
    PagedGround(std::shared_ptr<const FilledSurvey> survey, const Placing& placing, const GridBlock& window,
                const Site& site, double datum)
        : survey_(std::move(survey)),
          placing_(placing),
          window_(window),
          site_(allOf(site)),
          cell_(site.cell),
          datum_(datum) {}

    double height(int i, int j) const override { return pageOf(i, j).heights[indexInPage(i, j)]; }
    bool missing(int i, int j) const override { return pageOf(i, j).missing[indexInPage(i, j)]; }

    double roughHeight(int i, int j) const override { return survey_->rough().heightAt(roughIndex(i, j)) - datum_; }
    bool roughlyMissing(int i, int j) const override { return survey_->rough().missingAt(roughIndex(i, j)); }
    double roughSpacing() const override {
        const Vec2& spacing = survey_->rough().grid.spacing;
        return std::max({spacing.x, spacing.y, cell_});
    }

private:
    struct Page {
        std::array<double, kPageSize * kPageSize> heights{};
        std::bitset<kPageSize * kPageSize> missing;
    };

    // A page in a thread's own hands needs no lock, and outlives its place in the cache.
    struct InHand {
        std::uint64_t key = 0;
        std::shared_ptr<const Page> page;
    };

    static unsigned indexInPage(unsigned i, unsigned j) { return j % kPageSize * kPageSize + i % kPageSize; }

    // No two grounds share one, so that a thread never takes one's page for another's.
    static std::uint64_t newSerial() {
        static std::atomic<std::uint64_t> made = 0;
        return ++made << 32U;
    }

    Vec2 roughIndex(int i, int j) const { return survey_->roughIndex(placing_.indexOf(i, j)); }

    const Page& pageOf(unsigned i, unsigned j) const {
        thread_local std::array<InHand, kAtHand * kAtHand> hand;
        const unsigned x = i / kPageSize, y = j / kPageSize;
        InHand& held = hand[y % kAtHand * kAtHand + x % kAtHand];
        if (const std::uint64_t key = serial_ | y << 16U | x; held.key != key) held = {key, fetch({x, y})};
        return *held.page;
    }

    std::shared_ptr<const Page> fetch(const glm::ivec2& place) const {
        return pages_.get(place, [&] {
            const GridBlock block = GridBlock::square(place, kPageSize).within(site_);
            if (survey_->held()) return sampled(block, survey_->rough(), window_.first);
            const GridBlock under = placing_.under(block, window_);
            return sampled(block, survey_->read(under), under.first);
        });
    }

    Page sampled(const GridBlock& block, const FilledGrid& from, const Vec2& first) const {
        Page page;
        for (int j = block.first.y; j < block.end.y; ++j) {
            for (int i = block.first.x; i < block.end.x; ++i) {
                const Vec2 index = placing_.indexOf(i, j) - first;
                page.heights[indexInPage(i, j)] = from.heightAt(index) - datum_;
                if (from.missingAt(index)) page.missing.set(indexInPage(i, j));
            }
        }
        return page;
    }

    std::shared_ptr<const FilledSurvey> survey_;
    Placing placing_;
    GridBlock window_, site_;
    double cell_, datum_;
    std::uint64_t serial_ = newSerial();
    PageCache<Page> pages_{kMostPages};
};

LaidGround countGaps(const FilledGrid& filled) {
    return {.missing = static_cast<std::size_t>(std::count(filled.missing.begin(), filled.missing.end(), true)),
            .looked = filled.grid.heights.size()};
}

void setDatum(const std::vector<double>& heights, LaidGround& laid) {
    const double lowest = *std::min_element(heights.begin(), heights.end());
    laid.datum = std::trunc(lowest);
    laid.lowest = lowest - laid.datum;
}

void lowerToDatum(Site& site, LaidGround& laid) {
    setDatum(site.heights, laid);
    for (double& height : site.heights) height -= laid.datum;
}

}  // namespace

GridBlock samplesUnder(const Lattice& raster, const Vec2& first, const Site& site) {
    return Placing(raster, first, site).under(allOf(site), GridBlock::allOf(raster));
}

std::optional<LaidGround> layRaster(std::shared_ptr<const Raster> raster, const Vec2& first, Site& site,
                                    const GroundLimits& limits) {
    const Placing placing(raster->lattice(), first, site);
    const GridBlock window = samplesUnder(raster->lattice(), first, site);
    const auto survey =
        std::make_shared<const FilledSurvey>(std::move(raster), window, limits.mostHeld, limits.roughSamples);
    if (!survey->anyMeasured()) return std::nullopt;
    const FilledGrid& rough = survey->rough();
    LaidGround laid = countGaps(rough);
    laid.roughly = !survey->held();
    if (survey->held() && laid.missing > 0)
        site.gaps = std::make_shared<const HeldGaps>(rough.grid.lattice(), rough.missing, placing, window.first);

    if (survey->held() && allOf(site).count() <= limits.mostHeld) {
        site.heights.reserve(allOf(site).count());
        for (int j = 0; j < site.rows; ++j) {
            for (int i = 0; i < site.columns; ++i)
                site.heights.push_back(rough.heightAt(placing.indexOf(i, j) - Vec2(window.first)));
        }
        lowerToDatum(site, laid);
        return laid;
    }
    setDatum(rough.grid.heights, laid);
    const auto ground = std::make_shared<const PagedGround>(survey, placing, window, site, laid.datum);
    site.wide = ground;
    if (laid.roughly) {
        site.gaps = ground;
        laid.lowest -= ground->roughSpacing();  // a ditch that the coarse copy misses is seldom deeper than wide
    }
    return laid;
}

LaidGround layWholeGrid(HeightGrid grid, Site& site) {
    std::vector<bool> missing = gapsOf(grid);
    LaidGround laid{.missing = fillGaps(grid), .looked = grid.heights.size()};
    if (laid.missing > 0) {
        const Lattice lattice = grid.lattice();
        site.gaps =
            std::make_shared<const HeldGaps>(lattice, std::move(missing), Placing(lattice, grid.first, site), Vec2(0));
    }
    site.heights = grid.spacing == Vec2(site.cell) ? std::move(grid.heights) : resample(grid, site);
    lowerToDatum(site, laid);
    return laid;
}

}  // namespace berm
