// A surface at a site's own samples, worked out as it is read.
#pragma once

#include "app/site/landform.hpp"

namespace berm {

std::shared_ptr<const Raster> sampledTin(const Landform& tin, const Lattice& lattice);

// Of a grid that is finer than the lattice, and covers it. Heights are bilinear, to 0.06 mm.
std::shared_ptr<const Raster> thinnedRaster(std::shared_ptr<const Raster> fine, const Lattice& lattice);

}  // namespace berm
