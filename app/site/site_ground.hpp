// Turns a survey's heights into a site's.
#pragma once

#include "app/site/grid_blocks.hpp"

namespace berm {

struct GroundLimits {
    std::size_t mostHeld = kMostHeldSamples;  // past this, of the site or of the raster under it, the ground is wide
    double roughSamples = 1e6;                // in the coarse copy
};

struct LaidGround {
    double datum = 0;                     // taken off all heights, so that floats hold them well on a mountain too, m
    double lowest = 0;                    // above the datum; no more than that, where the survey was not read whole
    std::size_t missing = 0, looked = 0;  // heights of the survey or, if `roughly`, of its coarse copy
    bool roughly = false;
};

// Gives the site its heights and gaps. Its cell and size are set, and its first sample is at `first`. Nothing if the
// raster has no height there.
std::optional<LaidGround> layRaster(std::shared_ptr<const Raster> raster, const Vec2& first, Site& site,
                                    const GroundLimits& limits = {});

// As ESRI ASCII grids have always been laid, so that their results stay the same: whole, and with gaps filled ring by
// ring. The site starts at the grid's first sample.
LaidGround layWholeGrid(HeightGrid grid, Site& site);

// The raster's samples that a site needs.
GridBlock samplesUnder(const Lattice& raster, const Vec2& first, const Site& site);

}  // namespace berm
