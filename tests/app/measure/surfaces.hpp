// Surveys of known shapes, made in memory.
#pragma once

#include <atomic>
#include <cmath>
#include <random>

#include "app/site/landform.hpp"

namespace berm {

using Shape = std::function<double(const Vec2&)>;

// It holds nothing, so it can be as large as any file.
class ShapedRaster : public Raster {
public:
    ShapedRaster(const Lattice& cells, Shape shape) : cells_(cells), shape_(std::move(shape)) {}

    Lattice lattice() const override { return cells_; }
    HeightGrid read(int firstColumn, int firstRow, int columns, int rows) const override {
        if (firstColumn < 0 || firstRow < 0 || firstColumn + columns > cells_.columns || firstRow + rows > cells_.rows)
            throw std::logic_error("a block lies outside the grid");
        cellsRead += static_cast<std::int64_t>(columns) * rows;
        return on({columns, rows, cells_.place(firstColumn, firstRow), cells_.spacing});
    }
    HeightGrid overview(int /*most*/, const OnProgress& /*progress*/) const override {
        const Vec2 spacing = cells_.edges().size() / 200.0;
        return on({200, 200, cells_.edges().low + spacing / 2.0, spacing});
    }
    Tally tally(const OnProgress& /*progress*/) const override { throw std::logic_error("it was read whole"); }

    mutable std::atomic<std::int64_t> cellsRead = 0;

private:
    HeightGrid on(const Lattice& lattice) const {
        HeightGrid grid{lattice.columns, lattice.rows, lattice.first, lattice.spacing};
        for (int j = 0; j < lattice.rows; ++j) {
            for (int i = 0; i < lattice.columns; ++i) grid.heights.push_back(shape_(lattice.place(i, j)));
        }
        return grid;
    }

    Lattice cells_;
    Shape shape_;
};

inline SurveyFile gridOver(const SiteBox& box, double cell, const Shape& shape) {
    const glm::ivec2 count(glm::round(box.size() / cell));
    return {.file = "grid",
            .raster = std::make_shared<ShapedRaster>(Lattice{count.x, count.y, box.low + cell / 2, Vec2(cell)}, shape)};
}

// Its inner points are shaken, so that no two such TINs share an edge. A face with a NaN corner is left out.
inline SurveyFile tinOver(const SiteBox& box, std::uint32_t across, const Shape& shape) {
    std::mt19937 random(across);
    std::uniform_real_distribution shake(-0.2, 0.2);
    Tin tin;
    for (std::uint32_t j = 0; j <= across; ++j) {
        for (std::uint32_t i = 0; i <= across; ++i) {
            const double x = i + (i % across == 0 ? 0 : shake(random)), y = j + (j % across == 0 ? 0 : shake(random));
            const Vec2 at = box.low + box.size() * Vec2(x, y) / (1.0 * across);
            tin.points.emplace_back(at, shape(at));
            if (i == 0 || j == 0) continue;
            const std::uint32_t k = j * (across + 1) + i, below = k - across - 1;
            tin.faces.insert(tin.faces.end(), {{below - 1, below, k}, {below - 1, k, k - 1}});
        }
    }
    std::erase_if(tin.faces, [&](const auto& face) {
        return std::isnan(tin.points[face[0]].z + tin.points[face[1]].z + tin.points[face[2]].z);
    });
    return {.file = "tin", .kind = SurveyFile::Kind::tin, .tin = std::make_shared<Tin>(std::move(tin))};
}

}  // namespace berm
