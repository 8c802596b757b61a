// The pass hint as one frame shows it.
#pragma once

#include "app/guidance/edge_figures.hpp"
#include "app/guidance/hint_keeper.hpp"
#include "render/common/pass_ribbon.hpp"

namespace berm {

struct HintView {
    std::string advice;                         // what to do with the blade, or why there is no pass
    std::string tilt, error, soil;              // empty with no pass
    bool onPath = false;                        // the edge's height is near enough
    const levelling::PassHint* pass = nullptr;  // the keeper's
    double station = 0;                         // of the middle of the edge along it, m
};

HintView viewOf(HintKeeper& keeper, const EdgeFigures& edge, const SiteUnits& units);

// What is left of the view's pass, as far as the site's rim.
PassRibbon ribbonOf(const HintView& view, const Site& site);

}  // namespace berm
