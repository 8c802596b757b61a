// A grid's values as its file has them, and how they become heights.
#pragma once

#include <algorithm>
#include <cmath>

#include "app/site/esri_grid.hpp"
#include "app/site/gdal_module.hpp"
#include "app/site/survey_file.hpp"

namespace berm {

class GridCells {
public:
    virtual ~GridCells() = default;

    virtual std::vector<ImageLevel> levels() const = 0;

    // Any thread may call it, though they may have to take turns. `again` says that the place is likely to be asked
    // for again. Throws an InputError.
    virtual void read(int level, const PixelBox& box, bool again, double* values) const = 0;

    // The same cells, for a thread that is not to wait. Null if these will do.
    virtual std::shared_ptr<const GridCells> another() const { return nullptr; }
};

// Cells in memory, by rows.
template <class Value>
class HeldCells final : public GridCells {
public:
    HeldCells(int width, int height, std::vector<Value> values)
        : shape_{width, height, width, 1}, values_(std::move(values)) {}

    std::vector<ImageLevel> levels() const override { return {shape_}; }

    void read(int /*level*/, const PixelBox& box, bool /*again*/, double* values) const override {
        for (int y = box.y; y < box.y + box.height; ++y) {
            values = std::copy_n(&values_[static_cast<std::size_t>(y) * shape_.width + box.x], box.width, values);
        }
    }

private:
    ImageLevel shape_;
    std::vector<Value> values_;
};

// A height is offset + scale * value, in the file's unit of height.
struct HeightRule {
    double scale = 1, offset = 0;
    double metres = 1;                                         // in that unit
    std::array<double, 2> noData{std::nan(""), std::nan("")};  // values: the file's and the user's

    double own(double value) const { return offset == 0 ? scale * value : offset + scale * value; }  // keeps a -0

    // The lowest float is a common mark, and is often rounded in one place and not in another.
    bool declared(double value) const {
        return std::isnan(value) || std::any_of(noData.begin(), noData.end(), [&](double mark) {
                   return value == mark || (std::abs(mark) > 1e30 && value / mark > 0.99);
               });
    }

    // Whether no ground has that height, whatever the file says.
    bool filler(double value) const {
        const double height = own(value), inMetres = height * metres;
        return inMetres < kHeightLimits.x || inMetres > kHeightLimits.y || std::abs(height + 9999) <= 1 ||
               height == -32768 || std::abs(height) == 32767;
    }

    // m, or NaN.
    double height(double value) const { return declared(value) || filler(value) ? std::nan("") : own(value) * metres; }
};

struct GridSource {
    std::filesystem::path file;
    std::shared_ptr<const GridCells> cells;
    HeightRule rule;
    GeoTransform transform{};  // to the file's own eastings and northings
    Georeference reference;
    std::string noDataOption, scaleOption;  // as messages name them

    // Of a point counted in cells from the first one's corner, in the file's own numbers.
    Vec2 place(double x, double y) const {
        return {transform[0] + transform[1] * x + transform[2] * y, transform[3] + transform[4] * x + transform[5] * y};
    }
};

// Goes through a level in pieces that suit its blocks, on as many threads as pay. `visit` is given the thread's number,
// below kMostScanThreads, and cells that only it is reading. Only the caller's thread reports progress.
inline constexpr int kMostScanThreads = 8;
using VisitCells = std::function<void(int thread, const GridCells& cells, const PixelBox& piece, bool again)>;
void scanCells(const GridCells& cells, int level, const OnProgress& progress, const VisitCells& visit);

}  // namespace berm
