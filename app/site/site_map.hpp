// A site from above, as pixels.
#pragma once

#include "app/site/landform.hpp"

namespace berm {

struct SiteMap {
    int width = 0, height = 0;
    SiteBox box;                     // edge to edge
    std::vector<std::uint8_t> rgb;   // sRGB, by rows from the north
    double range = 0;                // the depth of cut or fill that has the strongest colour, m
    double lowest = 0, highest = 0;  // the ends of the colours of ground with no design, m
};

// The ground in shaded relief, hatched where it has no data, with cut in red and fill in blue if there is a design.
SiteMap drawSiteMap(const Landform& ground, const Landform* design, const SiteBox& box, int longestSide,
                    const OnProgress& progress = {});

// Of ground that is this share of the range above the design, from -1 to 1.
std::array<std::uint8_t, 3> cutFillColour(double share);

// Of level ground that the design does not cover.
std::array<std::uint8_t, 3> offDesignColour();

// Of ground that is this share of the way from the lowest to the highest.
std::array<std::uint8_t, 3> landColour(double share);

}  // namespace berm
