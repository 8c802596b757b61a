// Soils and starting surfaces for tests.
#pragma once

#include <cmath>
#include <functional>
#include <memory>

#include "physics/soil/soil.hpp"
#include "physics/terrain/site.hpp"

namespace berm::test {

inline Soil soilOf(double frictionDeg, double cohesion = 0, double swell = 0) {
    return {.density = 1600,
            .frictionAngle = radians(frictionDeg),
            .cohesion = cohesion,
            .youngsModulus = 5e6,
            .swell = swell};
}

inline std::shared_ptr<Site> flatSite(const Vec2& size, double cell = 0.1) {
    const auto samples = [&](double length) { return static_cast<int>(std::lround(length / cell)) + 1; };
    return std::make_shared<Site>(Site{.columns = samples(size.x), .rows = samples(size.y), .cell = cell, .rock = -5});
}

inline std::shared_ptr<Site> shapedSite(const Vec2& size, const std::function<double(double, double)>& height,
                                        double cell = 0.1) {
    auto site = flatSite(size, cell);
    for (int j = 0; j < site->rows; ++j) {
        for (int i = 0; i < site->columns; ++i) site->heights.push_back(height(i * site->cell, j * site->cell));
    }
    return site;
}

}  // namespace berm::test
