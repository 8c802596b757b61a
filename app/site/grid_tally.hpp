#pragma once

#include "app/site/grid_cells.hpp"

namespace berm {

// See Raster::tally(). `spacing` is the cells', in m. Throws an InputError if no height is measured.
Raster::Tally tallyGrid(const GridSource& source, double spacing, const OnProgress& progress);

}  // namespace berm
