// Surfaces as GeoTIFFs and ESRI ASCII grids, and photos as GeoTIFFs.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "app/files/input_error.hpp"
#include "app/files/output_file.hpp"
#include "app/files/wording.hpp"
#include "app/site/gdal_module.hpp"
#include "app/site/sidecars.hpp"
#include "app/site/writers.hpp"
#include "physics/terrain/orthophoto.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr double kNoData = -9999;

WrittenSystem systemOf(const Georeference& to) {
    return {to.system, to.unit == LengthUnit::degree ? 0 : metresIn(to.unit), metresIn(to.heightUnit)};
}

GeoTransform northUp(const SiteBox& edges, const Vec2& cell, const Georeference& to) {
    const Vec3 corner = to.toOwn({edges.low.x, edges.high.y, 0});
    return {corner.x, cell.x / to.scale.x, 0, corner.y, 0, -cell.y / to.scale.y};
}

// As EPSG names them. A plain foot would be read as the same foot as the eastings'.
std::string heightUnitName(const Georeference& to) {
    if (to.heightUnit == LengthUnit::foot) return to.unit == LengthUnit::usFoot ? "international foot" : "foot";
    return to.heightUnit == LengthUnit::usFoot ? "US survey foot" : "metre";
}

void writeImage(const WrittenImage& image, const Georeference& to, const fs::path& file) {
    OutputFile output(file);
    output.write(gdalModule().geoTiffBytes(image, systemOf(to)));
    output.publish();
}

void writeGridHeader(const HeightGrid& grid, const Georeference& to, OutputFile& output) {
    const Vec3 corner = to.toOwn({grid.lattice().edges().low, 0});
    const Vec2 cell = grid.spacing / to.scale;
    output.write(fmt::format("ncols {}\nnrows {}\nxllcorner {:.15g}\nyllcorner {:.15g}\n", grid.columns, grid.rows,
                             corner.x, corner.y));
    output.write(std::abs(cell.x / cell.y - 1) < 1e-12 ? fmt::format("cellsize {:.15g}\n", cell.x)
                                                       : fmt::format("dx {:.15g}\ndy {:.15g}\n", cell.x, cell.y));
    output.write(fmt::format("NODATA_value {}\n", kNoData));
}

std::string extensionOf(const fs::path& file) {
    const std::string extension = lowerCase(file.extension().string());
    return extension == ".tiff" ? ".tif" : extension == ".landxml" ? ".xml" : extension;
}

}  // namespace

// Floats are what other tools expect, and hold any height on land to half a millimetre: 0.06 mm up to 2000 m.
void writeGeoTiff(const HeightGrid& grid, const Georeference& to, const fs::path& file) {
    std::vector<float> heights;
    heights.reserve(grid.heights.size());
    for (int j = grid.rows - 1; j >= 0; --j) {
        for (int i = 0; i < grid.columns; ++i) {
            const double height = grid.at(i, j);
            heights.push_back(static_cast<float>(std::isnan(height) ? kNoData : height / metresIn(to.heightUnit)));
        }
    }
    writeImage({.width = grid.columns,
                .height = grid.rows,
                .transform = northUp(grid.lattice().edges(), grid.spacing, to),
                .heights = heights,
                .noData = kNoData,
                .heightUnit = heightUnitName(to)},
               to, file);
}

void writePhoto(const PhotoLayer& photo, const Georeference& to, const fs::path& file) {
    std::vector<std::uint8_t> rgba;
    rgba.reserve(photo.rgba.size());
    const std::ptrdiff_t rowBytes = 4 * std::ptrdiff_t{photo.width};
    for (int j = photo.height - 1; j >= 0; --j) {
        rgba.insert(rgba.end(), photo.rgba.begin() + j * rowBytes, photo.rgba.begin() + (j + 1) * rowBytes);
    }
    const Vec2 pixel = (photo.high - photo.low) / Vec2(photo.width, photo.height);
    writeImage({.width = photo.width,
                .height = photo.height,
                .transform = northUp({photo.low, photo.high}, pixel, to),
                .rgba = rgba},
               to, file);
}

void writeAsciiGrid(const HeightGrid& grid, const Georeference& to, const fs::path& file) {
    OutputFile output(file);
    writeGridHeader(grid, to, output);
    std::string row;
    for (int j = grid.rows - 1; j >= 0; --j) {
        row.clear();
        for (int i = 0; i < grid.columns; ++i) {
            const double height = grid.at(i, j) / metresIn(to.heightUnit);
            if (std::isnan(height)) {
                fmt::format_to(std::back_inserter(row), "{} ", kNoData);
            } else {
                fmt::format_to(std::back_inserter(row), "{:.6f} ", height);
            }
        }
        row.back() = '\n';
        output.write(row);
    }
    output.close();

    // Plain metres need no .prj, unless an earlier one would speak for them.
    const std::optional<fs::path> earlier = findSidecar(file, {".prj"});
    if (earlier || !to.system.empty() || to.unit != LengthUnit::metre || to.heightUnit != LengthUnit::metre) {
        OutputFile prj(earlier.value_or(fs::path(file).replace_extension(".prj")));
        prj.write(gdalModule().prjText(systemOf(to)));
        prj.publish();
    }
    output.publish();
}

void checkSurfaceName(const fs::path& file) {
    const std::string extension = extensionOf(file);
    if (extension == ".tif" || extension == ".asc" || extension == ".xml") return;
    throw InputError(file.string() + ": the name must end in .tif (GeoTIFF), .asc (ESRI ASCII grid) or .xml (LandXML)");
}

void writeSurface(const HeightGrid& grid, const Georeference& to, const fs::path& file) {
    checkSurfaceName(file);
    const std::string extension = extensionOf(file);
    if (extension == ".tif") {
        writeGeoTiff(grid, to, file);
    } else if (extension == ".asc") {
        writeAsciiGrid(grid, to, file);
    } else {
        writeLandXml(tinOf(grid), to, file.stem().string(), file);
    }
}

}  // namespace berm
