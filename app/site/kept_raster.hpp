// A raster as a simulation reads it: through a cache, ahead of need, and with a note of what a recording must hold.
#pragma once

#include "app/files/pieces.hpp"
#include "app/site/survey_file.hpp"

namespace berm {

inline constexpr int kKeptBlockSize = 128;  // samples a side

// Each block of `source` that is used becomes one of the `pieces`, under a name that begins with `name`. With no source
// it is read back from them, and what they lack is a gap. So is a block that is damaged: read() tells the pieces of
// that, and throws nothing.
std::shared_ptr<const Raster> keptRaster(std::shared_ptr<const Raster> source, const Lattice& lattice, std::string name,
                                         std::shared_ptr<Pieces> pieces);

}  // namespace berm
