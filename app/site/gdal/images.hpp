// Reads GeoTIFF, PNG and JPEG files. See GdalModule.
#pragma once

#include "app/site/gdal_module.hpp"

namespace berm {

// From the bytes if there are any, or else from the path.
std::unique_ptr<GdalImage> openImage(const std::string& path, std::shared_ptr<const std::string> bytes);

}  // namespace berm
