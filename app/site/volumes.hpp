// Cut and fill between a ground and a design.
#pragma once

#include "app/site/landform.hpp"

namespace berm {

// Where both surfaces exist. Cut is ground above the design, in place; nothing swells or shrinks.
struct Volumes {
    double cut = 0, fill = 0;                    // m^3
    double area = 0, cutArea = 0, fillArea = 0;  // in plan, m^2
    double deepestCut = 0, deepestFill = 0;      // m
    std::string method;                          // for people
};

// The design is lined up with the ground.
Volumes measureVolumes(const Landform& ground, const Landform& design, const std::optional<SiteBox>& crop = {},
                       const OnProgress& progress = {});

// A warning, if they look like the result of a mistake. Otherwise it is empty.
std::string doubtOf(const Volumes& volumes);

}  // namespace berm
