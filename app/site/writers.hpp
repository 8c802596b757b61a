// Writes a surface for other tools, in the units and coordinate system of `to`. Each file appears whole or not at all.
#pragma once

#include "app/site/survey_file.hpp"

namespace berm {

// NaN heights become no-data, or have no faces.
void writeGeoTiff(const HeightGrid& grid, const Georeference& to, const std::filesystem::path& file);
void writeAsciiGrid(const HeightGrid& grid, const Georeference& to, const std::filesystem::path& file);  // and a .prj
void writeLandXml(const Tin& tin, const Georeference& to, const std::string& name, const std::filesystem::path& file);

// As a GeoTIFF in colour, with alpha. The layer's edges are in site metres.
struct PhotoLayer;
void writePhoto(const PhotoLayer& photo, const Georeference& to, const std::filesystem::path& file);

// A grid's measured samples as triangles. Where it is flat to `within` m they are fewer and larger.
Tin tinOf(const HeightGrid& grid, double within = 0.0005);

// In the format that the file's extension names: .tif, .asc or .xml. Both throw an InputError for any other.
void writeSurface(const HeightGrid& grid, const Georeference& to, const std::filesystem::path& file);
void checkSurfaceName(const std::filesystem::path& file);

}  // namespace berm
