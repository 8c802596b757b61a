#pragma once

#include "app/site/grid_cells.hpp"

namespace berm {

// Whether the grid's rows run east and west, to within a hundredth of a cell over all of it.
bool isUpright(const GeoTransform& transform, const ImageLevel& shape);

// What the grid covers, in the file's own numbers.
SiteBox ownEdges(const GeoTransform& transform, const ImageLevel& shape);

// For a file that names no unit.
bool looksLikeDegrees(const GeoTransform& transform, const SiteBox& edges);

// The grid north up in site metres; one that is not upright is resampled. `first` is the south-west sample in the
// file's own numbers, if it states that.
std::shared_ptr<const Raster> makeRaster(GridSource source, const std::optional<Vec2>& first = {});

}  // namespace berm
