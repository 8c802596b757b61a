// What the header of a point file says of its columns.
#pragma once

#include <algorithm>

#include "app/site/georeference.hpp"
#include "app/site/point_rows.hpp"

namespace berm {

// Counted from 0.
struct PointColumns {
    std::size_t east = 0, north = 1, height = 2;
    std::optional<std::size_t> name;

    std::size_t last() const { return std::max({east, north, height}); }
};

struct ColumnTitle {
    enum class Role { other, name, east, north, height };

    std::string text;
    Role role = Role::other;
    int rank = 0;  // of several for one role the lowest is meant: Easting before X, and X before Longitude
    std::optional<LengthUnit> unit;
    double unitSize = 1;  // 0.001 for millimetres, whose unit is the metre
};

// A title for each column; none unless the line names an easting and a northing.
std::vector<ColumnTitle> readTitles(std::string_view line, char separator);

// The best of the columns that are `numeric`. Without a title for it, the height is the next such column.
std::optional<PointColumns> columnsByTitle(std::span<const ColumnTitle> titles, const std::vector<bool>& numeric);

// The unit that a phrase such as "Units: US survey feet" or "(m)" names.
std::optional<LengthUnit> unitNamedIn(std::string_view phrase);

}  // namespace berm
