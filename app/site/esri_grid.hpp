#pragma once

#include <filesystem>

#include "app/site/height_grid.hpp"

namespace berm {

inline constexpr Vec2 kHeightLimits{-12000, 12000};  // m
inline constexpr double kFarthestCoordinate = 1e8;   // m

// Reads an ESRI ASCII grid with at least one measured height. Throws an InputError.
HeightGrid readEsriGrid(const std::filesystem::path& file);

}  // namespace berm
