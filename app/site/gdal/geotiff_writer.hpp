// Writes GeoTIFFs. See GdalModule.
#pragma once

#include "app/site/gdal/systems.hpp"

namespace berm {

std::string packGeoTiff(const WrittenImage& image, const GeoTiffSystem& system);

}  // namespace berm
