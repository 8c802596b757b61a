#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "app/site/height_grid.hpp"

namespace berm {

inline constexpr Vec2 kHeightLimits{-12000, 12000};  // m
inline constexpr double kFarthestCoordinate = 1e8;   // m

// An ESRI ASCII grid in its own numbers.
struct EsriGrid {
    Lattice lattice;
    std::optional<double> noData;
    std::vector<double> values;  // by rows from the north
    std::string doubtOfEnd;      // with the line, if the file seems to be cut short within its last height
};

// One value at least is not the NODATA_value. `progress` is as an OnProgress. Throws an InputError.
EsriGrid parseEsriGrid(const std::filesystem::path& file, const std::function<void(double)>& progress);

// All of one that is in metres, with NaN for no-data and fillers. It looks at no .prj. Throws an InputError.
HeightGrid readEsriGrid(const std::filesystem::path& file);

// Whether text starts with such a grid's header, perhaps under a title.
bool looksLikeEsriGrid(std::string_view start);

}  // namespace berm
