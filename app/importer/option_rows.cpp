#include "app/importer/option_rows.hpp"

#include <algorithm>

namespace berm {

const OptionRow& optionRow(std::string_view key) {
    static const std::vector<OptionRow> kRows{
        {"unit", "Unit", "", {{"m", "Metres"}, {"ft", "Feet"}, {"us-ft", "US survey feet"}, {"degree", "Degrees"}}},
        {"height_unit", "Height unit", "", {{"m", "Metres"}, {"ft", "Feet"}, {"us-ft", "US survey feet"}}},
        {"crs", "Coordinate system", "", {}},
        {"columns", "Columns", "point file", {{"pnezd", "PNEZD"}, {"penzd", "PENZD"}, {"xyz", "XYZ"}, {"nez", "NEZ"}}},
        {"axes", "Axes", "LandXML", {{"ne", "Northing first"}, {"en", "Easting first"}}},
        {"surface", "Surface", "LandXML", {}},
        {"no_data", "No-data value", "", {}},
        {"longest_edge", "Longest edge", "point file", {}},
        {"pixel", "Pixel size", "PNG heightmap", {}},
        {"height_scale", "Height scale", "PNG heightmap", {}},
        {"height_offset", "Height offset", "PNG heightmap", {}},
        {"corner", "South-west corner", "PNG heightmap", {}},
        {}};
    return *std::find_if(kRows.begin(), kRows.end() - 1, [&](const OptionRow& row) { return row.key == key; });
}

std::string optionLabel(std::string_view key) {
    return std::string(optionRow(key).key.empty() ? key : optionRow(key).label);
}

}  // namespace berm
