#include "app/site/option_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"

namespace berm {
namespace {

LengthUnit unitNamed(const std::string& text, bool ofHeights) {
    const std::vector<std::string_view> names(kUnitNames.begin(), kUnitNames.end() - (ofHeights ? 1 : 0));
    const auto found = std::find(names.begin(), names.end(), lowerCase(text));
    if (found == names.end()) throw InputError("must be " + listOf(names));
    return static_cast<LengthUnit>(found - names.begin());
}

double numberIn(std::string_view text, double low, double high) {
    while (text.starts_with(' ') || text.starts_with('+')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && end == text.data() + text.size() && value >= low && value <= high) return value;
    throw InputError(fmt::format("must be a number from {:g} to {:g}", low, high));
}

std::string shown(const std::optional<LengthUnit>& unit) {
    return unit ? std::string(kUnitNames.at(static_cast<std::size_t>(*unit))) : "";
}

std::string shown(const std::optional<double>& number) {
    return number ? fmt::format("{}", *number) : "";
}

void setColumns(SurveyOptions& options, const std::string& text) {
    const std::string letters = lowerCase(text);
    const auto once = [&](char a, char b) {
        return std::count_if(letters.begin(), letters.end(), [&](char c) { return c == a || c == b; }) == 1;
    };
    if (letters.find_first_not_of("pnezdxy-") != std::string::npos || !once('e', 'x') || !once('n', 'y') ||
        !once('z', 'z')) {
        throw InputError(
            "must be a letter for each column, such as pnezd, penzd or xyz: one each of e (or x), n (or y) and z, with "
            "p for the point's name, d for its description, and - for any other");
    }
    options.columns = letters;
}

void setAxes(SurveyOptions& options, const std::string& text) {
    const std::string order = lowerCase(text);
    if (order != "ne" && order != "en") throw InputError("must be ne (northing first) or en");
    options.eastingFirst = order == "en";
}

void setCorner(SurveyOptions& options, const std::string& text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos) throw InputError("must be an easting and a northing, as 431000,5401000");
    const std::string_view both = text;
    options.corner = Vec2(numberIn(both.substr(0, comma), -1e9, 1e9), numberIn(both.substr(comma + 1), -1e9, 1e9));
}

using Options = SurveyOptions;
using Text = const std::string&;

constexpr std::array<SurveyOption, 12> kOptions{{
    {"unit", "UNIT", "Of eastings and northings: m, ft, us-ft or degree", false,
     [](Options& o, Text text) { o.unit = unitNamed(text, false); }, [](const Options& o) { return shown(o.unit); }},
    {"height_unit", "UNIT", "Of heights: m, ft or us-ft", false,
     [](Options& o, Text text) { o.heightUnit = unitNamed(text, true); },
     [](const Options& o) { return shown(o.heightUnit); }},
    {"crs", "SYSTEM", "The coordinate system, as EPSG:25832, WKT or a PROJ string", false,
     [](Options& o, Text text) { o.system = text; }, [](const Options& o) { return o.system; }},
    {"columns", "LETTERS", "Of a point file, such as pnezd, penzd or xyz", false, setColumns,
     [](const Options& o) { return o.columns; }},
    {"axes", "ORDER", "Of a LandXML file's points: ne (northing first, the standard) or en", false, setAxes,
     [](const Options& o) { return std::string(!o.eastingFirst   ? ""
                                               : *o.eastingFirst ? "en"
                                                                 : "ne"); }},
    {"surface", "NAME", "Which of a LandXML file's surfaces, by name or number", false,
     [](Options& o, Text text) { o.surface = text; }, [](const Options& o) { return o.surface; }},
    {"no_data", "VALUE", "The value that marks a gap", true,
     [](Options& o, Text text) { o.noData = numberIn(text, -1.8e39, 1.8e39); },
     [](const Options& o) { return shown(o.noData); }},
    {"longest_edge", "METRES", "Points that are farther apart are not joined", true,
     [](Options& o, Text text) { o.longestEdge = numberIn(text, 0.001, 1e6); },
     [](const Options& o) { return shown(o.longestEdge); }},
    {"pixel", "SIZE", "Of a heightmap's pixels, in its unit", true,
     [](Options& o, Text text) { o.pixel = numberIn(text, 1e-9, 1e4); },
     [](const Options& o) { return shown(o.pixel); }},
    {"height_scale", "FACTOR", "A heightmap's height is offset + scale x value", true,
     [](Options& o, Text text) { o.heightScale = numberIn(text, 1e-9, 1e4); },
     [](const Options& o) { return shown(o.heightScale); }},
    {"height_offset", "HEIGHT", "The height of a heightmap's value 0", true,
     [](Options& o, Text text) { o.heightOffset = numberIn(text, -1e5, 1e5); },
     [](const Options& o) { return shown(o.heightOffset); }},
    {"corner", "EAST,NORTH", "A heightmap's south-west corner", true, setCorner,
     [](const Options& o) { return o.corner ? fmt::format("{},{}", o.corner->x, o.corner->y) : std::string(); }},
}};

}  // namespace

std::span<const SurveyOption> surveyOptions() {
    return kOptions;
}

}  // namespace berm
