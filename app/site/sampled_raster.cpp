#include "app/site/sampled_raster.hpp"

#include <algorithm>
#include <cmath>

#include "app/site/grid_blocks.hpp"

namespace berm {
namespace {

constexpr double kHeightStep = 1.0 / 16384;  // m; heights that are rounded to it pack well
constexpr double kOnTheSample = 1e-6;        // of a cell

// From the corner of its box, so that a TIN has the very same heights wherever on Earth it lies.
Landform inLocalAxes(const Landform& surface) {
    auto tin = std::make_shared<Tin>(*surface.tin());
    for (Vec3& point : tin->points) point = {toMicrometres(Vec2(point) - surface.box().low), point.z};
    return Landform({.file = surface.survey().file, .kind = SurveyFile::Kind::tin, .tin = std::move(tin)});
}

class SampledTin final : public Raster {
public:
    SampledTin(const Landform& tin, const Lattice& lattice)
        : tin_(inLocalAxes(tin)), lattice_(lattice), first_(toMicrometres(lattice.first - tin.box().low)) {}

    Lattice lattice() const override { return lattice_; }

    HeightGrid read(int firstColumn, int firstRow, int columns, int rows) const override {
        return sample({firstColumn, firstRow}, {columns, rows}, 1, {});
    }

    HeightGrid overview(int most, const OnProgress& progress) const override {
        const int every = (std::max(lattice_.columns, lattice_.rows) - 2) / (most - 1) + 1;
        const auto thinned = [&](int count) { return (count - 2) / every + 2; };
        return sample({0, 0}, {thinned(lattice_.columns), thinned(lattice_.rows)}, every, progress);
    }

    Tally tally(const OnProgress&) const override { return {}; }

private:
    HeightGrid sample(const glm::ivec2& first, const glm::ivec2& size, double every, const OnProgress& progress) const {
        HeightGrid grid =
            tin_.sample({size.x, size.y, first_ + Vec2(first) * lattice_.spacing, every * lattice_.spacing}, progress);
        grid.first = lattice_.place(first.x, first.y);
        return grid;
    }

    Landform tin_;  // in local axes
    Lattice lattice_;
    Vec2 first_;  // the lattice's, in local axes
};

class ThinnedRaster final : public Raster {
public:
    ThinnedRaster(std::shared_ptr<const Raster> fine, const Lattice& lattice)
        : fine_(std::move(fine)), source_(fine_->lattice()), lattice_(lattice) {}

    Lattice lattice() const override { return lattice_; }

    // It reads only the two rows that each of its own lies between.
    HeightGrid read(int firstColumn, int firstRow, int columns, int rows) const override {
        HeightGrid grid{columns, rows, lattice_.place(firstColumn, firstRow), lattice_.spacing};
        std::vector<Between> across(columns);
        for (int i = 0; i < columns; ++i) across[i] = between(0, firstColumn + i);
        const int west = across.front().before;
        for (int j = 0; j < rows; ++j) {
            const Between up = between(1, firstRow + j);
            const HeightGrid strip = fine_->read(west, up.before, across.back().before + 2 - west, 2);
            for (const Between& x : across) {
                const auto along = [&](int row) {
                    return x.of(strip.at(x.before - west, row), strip.at(x.before - west + 1, row));
                };
                grid.heights.push_back(std::round(up.of(along(0), along(1)) / kHeightStep) * kHeightStep);
            }
        }
        return grid;
    }

    HeightGrid overview(int most, const OnProgress& progress) const override { return fine_->overview(most, progress); }
    Tally tally(const OnProgress& progress) const override { return fine_->tally(progress); }

private:
    struct Between {
        int before = 0;
        double share = 0;

        // A gap that has no weight does not count.
        double of(double a, double b) const {
            return share < kOnTheSample ? a : share > 1 - kOnTheSample ? b : a + share * (b - a);
        }
    };

    Between between(int axis, int index) const {
        const double place =
            (lattice_.first[axis] - source_.first[axis] + index * lattice_.spacing[axis]) / source_.spacing[axis];
        const int before = std::clamp(static_cast<int>(place), 0, (axis == 0 ? source_.columns : source_.rows) - 2);
        return {before, place - before};
    }

    std::shared_ptr<const Raster> fine_;
    Lattice source_, lattice_;
};

}  // namespace

std::shared_ptr<const Raster> sampledTin(const Landform& tin, const Lattice& lattice) {
    return std::make_shared<const SampledTin>(tin, lattice);
}

std::shared_ptr<const Raster> thinnedRaster(std::shared_ptr<const Raster> fine, const Lattice& lattice) {
    return std::make_shared<const ThinnedRaster>(std::move(fine), lattice);
}

}  // namespace berm
