// Coordinate systems. See GdalModule. One thread at a time may call the functions that take a system's text.
#pragma once

#include <ogr_srs_api.h>

#include "app/site/gdal_module.hpp"

namespace berm {

// Empty for null.
std::string wktOf(OGRSpatialReferenceH system);

SystemFacts systemFacts(const std::string& text);
SystemFit systemFit(const std::string& text, double east, double north);
bool haveSameDatum(const std::string& a, const std::string& b);
bool giveSamePlaces(const std::string& a, const std::string& b);
void moveBetween(const std::string& from, const std::string& to, std::span<double> east, std::span<double> north);

// As WKT. Either is empty where there is nothing to say.
struct GeoTiffSystem {
    std::string whole;
    std::string unitOnly;  // a local system, for when a GeoTIFF's keys cannot hold the whole
};
GeoTiffSystem geoTiffSystem(const WrittenSystem& written);
std::string prjSystem(const WrittenSystem& written);

}  // namespace berm
