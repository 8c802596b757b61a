// All that Berm asks of GDAL. The code behind it is in gdal/, a module that is loaded on first use.
// Only standard types cross over, and the module throws only the standard library's exceptions.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace berm {

// From the corner of a pixel to its place: east = [0] + [1] x + [2] y, and north = [3] + [4] x + [5] y.
using GeoTransform = std::array<double, 6>;

// Pixels, counted from the file's first row and column.
struct PixelBox {
    int x = 0, y = 0, width = 0, height = 0;

    std::size_t count() const { return static_cast<std::size_t>(width) * height; }
};

// The full image, or one of its overviews. A block is what the file packs as one.
struct ImageLevel {
    int width = 0, height = 0, blockWidth = 0, blockHeight = 0;
};

struct ImageFacts {
    std::vector<ImageLevel> levels;  // the full image, and then ever smaller ones
    int bands = 0, bits = 0;         // bits of each band
    bool floating = false;
    bool coloured = false, paletted = false;

    std::optional<GeoTransform> transform;
    bool tiePointsOnly = false;  // it is placed by points that no transform fits
    std::string system;          // WKT

    std::string unit;  // of the first band's values, as are the next
    std::optional<double> scale, offset, noData;
};

// An open GeoTIFF, PNG or JPEG, for one thread at a time.
class GdalImage {
public:
    virtual ~GdalImage() = default;

    virtual ImageFacts facts() = 0;

    // Throws if the file ends before its pixels do. It reads none of them.
    virtual void checkWhole() = 0;

    // A band's values as they are stored, with NaN where a mask or alpha hides them. Bands count from 0.
    virtual void readValues(int level, int band, const PixelBox& box, double* values) = 0;
    virtual void readColours(int level, const PixelBox& box, std::uint8_t* rgba) = 0;

    // Frees the blocks that were unpacked.
    virtual void forget(int level) = 0;
};

struct SystemFacts {
    enum class Kind { local, projected, geographic };

    Kind kind = Kind::local;
    std::string text;  // "EPSG:2232" if it has such a code, or else WKT
    std::string name, datum, unitName;
    double unit = 1;  // metres in it, or radians

    std::string heightDatum;  // empty if it names none
    double heightUnit = 0;    // metres in it; 0 if it names none
};

// How a projection treats the ground at one place.
struct SystemFit {
    double eastScale = 1, northScale = 1;  // its metres in one on the ground
    double degreesOutside = 0;             // of the area that it is meant for
};

// What a written file says of its numbers. Units are in metres, and 0 for degrees.
struct WrittenSystem {
    std::string system;  // may be empty
    double unit = 1, heightUnit = 1;
};

// Heights if it has any, or else colours; by rows from the north.
struct WrittenImage {
    int width = 0, height = 0;
    GeoTransform transform{};
    std::span<const float> heights;
    std::span<const std::uint8_t> rgba;
    double noData = 0;
    std::string heightUnit;
};

// Any thread may call it. Places are east and then north, in metres whatever the system's unit, or in degrees.
class GdalModule {
public:
    virtual ~GdalModule() = default;

    // It looks at no other file. The path is absolute, in UTF-8.
    virtual std::unique_ptr<GdalImage> openFile(const std::string& path) = 0;
    virtual std::unique_ptr<GdalImage> openBytes(std::shared_ptr<const std::string> bytes) = 0;

    virtual SystemFacts describe(const std::string& system) = 0;
    virtual SystemFit fit(const std::string& system, double east, double north) = 0;
    virtual bool sameDatum(const std::string& a, const std::string& b) = 0;
    virtual bool samePlaces(const std::string& a, const std::string& b) = 0;

    // A point that cannot be moved becomes NaN.
    virtual void move(const std::string& from, const std::string& to, std::span<double> east,
                      std::span<double> north) = 0;

    virtual std::string geoTiffBytes(const WrittenImage& image, const WrittenSystem& system) = 0;
    virtual std::string prjText(const WrittenSystem& system) = 0;
};

// The module's one export, which gives null to a program of another version. Raise it with any change to this file.
inline constexpr int kGdalModuleVersion = 1;
using GdalModuleEntry = GdalModule* (*)(int version);

// Loads it if need be. Throws if it cannot.
GdalModule& gdalModule();

}  // namespace berm
