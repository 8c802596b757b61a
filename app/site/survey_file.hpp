// A survey or design file, read and checked. docs/engineer/site-files.md describes the formats.
// All lengths are in site metres.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/site/georeference.hpp"
#include "app/site/height_grid.hpp"

namespace berm {

// Is told how much of a long task is done, from 0 to 1, and may throw to end it. It may be empty.
using OnProgress = std::function<void(double)>;

// What the user says of a file, in place of what it says itself or what would be assumed.
struct SurveyOptions {
    std::optional<LengthUnit> unit, heightUnit;
    std::string system;                 // as for describeSystem()
    std::string columns;                // of a point file, a letter each: "pnezd", "penzd", "xyz", "nez"; "-" skips one
    std::optional<bool> eastingFirst;   // in a LandXML file, which should have the northing first
    std::string surface;                // of a LandXML file, by name or by number from 1
    std::optional<double> noData;       // as the file has it
    std::optional<double> longestEdge;  // of the triangles made from points, m; longer ones span gaps

    // For a picture, in the file's units: a height is offset + scale * value.
    std::optional<double> pixel, heightScale, heightOffset;
    std::optional<Vec2> corner;  // the south-west one

    // How a message is to name an option, given its name in a scenario: "height_unit" may be "--design-height-unit".
    std::function<std::string(std::string_view key)> spell;
    std::string named(std::string_view key) const;
};

struct Tin {
    std::vector<Vec3> points;
    std::vector<std::array<std::uint32_t, 3>> faces;  // the visible ones, anticlockwise
};

// A grid, which may be far too large to hold. Any thread may read it.
class Raster {
public:
    virtual ~Raster() = default;

    virtual Lattice lattice() const = 0;

    // A block that lies inside the grid, counted from the south-west, with NaN where nothing was measured.
    // Throws an InputError if the file is damaged there.
    virtual HeightGrid read(int firstColumn, int firstRow, int columns, int rows) const = 0;

    // All of it at `most` samples a side or fewer, in little memory, from the file's own overviews if it has them.
    virtual HeightGrid overview(int most, const OnProgress& progress) const = 0;

    // Goes through every height, in little memory.
    struct Tally {
        double lowest = kInfinity, highest = -kInfinity;
        std::int64_t missing = 0;
        std::vector<std::string> warnings;  // of likely filler values and wild heights, by value and place
    };
    virtual Tally tally(const OnProgress& progress) const = 0;
};

struct SurveyFile {
    enum class Kind { grid, tin, points };
    static constexpr std::array<std::string_view, 3> kKindNames{"grid", "tin", "points"};

    std::filesystem::path file;
    std::string format;  // "GeoTIFF", "ESRI ASCII grid", "PNG heightmap", "LandXML" or "point file"
    Kind kind = Kind::grid;
    Georeference georeference;
    std::shared_ptr<const Raster> raster;  // of a grid
    std::shared_ptr<const Tin> tin;        // of the others

    std::vector<std::string> surfaces;  // the names of all in a LandXML file
    std::size_t surface = 0;            // the one that was read
    std::int64_t leftOut = 0;           // points with no height

    // Whole sentences with no file name. What was assumed names the option that says otherwise.
    std::vector<std::string> assumed, warnings;
};

// Tells the format from the contents, whatever the file is called. Throws an InputError.
SurveyFile readSurvey(const std::filesystem::path& file, const SurveyOptions& options = {},
                      const OnProgress& progress = {});

// Whether the first bytes or the name look like one of those formats. It reads little, and throws nothing.
bool looksLikeSurvey(const std::filesystem::path& file);

}  // namespace berm
