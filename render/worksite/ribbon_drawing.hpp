// Draws the suggested pass of a blade.
#pragma once

#include "render/common/pass_ribbon.hpp"
#include "render/plan/element.hpp"

namespace berm::render {

void planRibbon(const PassRibbon& ribbon, const Moment& moment, const GroundImage& ground, FramePlan& plan);

}  // namespace berm::render
