// What a frame is to show.
#pragma once

#include <memory>

#include "physics/world/weather.hpp"
#include "render/common/overlays.hpp"
#include "render/common/view.hpp"

namespace berm {

struct Aids;
struct GradeReadout;
struct PassRibbon;

struct Shot {
    View view = View::chase;
    CameraAdjustment adjustment;
    Weather weather;
    Overlays overlays;
    int screens = 1;                              // 1, or 3 side by side, each with a view of its own
    double blend = 1;                             // 0 shows the step before the last snapshot, 1 the last snapshot
    std::shared_ptr<const Aids> aids;             // may be null
    std::shared_ptr<const GradeReadout> readout;  // for the cab's monitor; may be null
    std::shared_ptr<const PassRibbon> ribbon;     // may be null
};

}  // namespace berm
