// What the inspector asks of a session.
#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "physics/soil/soil.hpp"
#include "render/common/overlays.hpp"

namespace berm {

// The ticks to a step that are offered.
inline constexpr std::array<int, 5> kSlownesses{1, 2, 4, 10, 30};

// A line of sight through the pixel that was clicked. Local axes.
struct Sight {
    Vec3 eye{0};
    Vec3 direction{1, 0, 0};  // unit
    Overlays overlays;        // as the view shows them
};

struct InspectorOrders {
    std::optional<bool> shown, paused;
    bool step = false;
    std::optional<int> slowness;
    std::optional<Sight> pick;
    std::optional<Selection> selection;
    std::vector<std::pair<int, Soil>> soils;  // by kind

    bool empty() const { return !shown && !paused && !step && !slowness && !pick && !selection && soils.empty(); }
};

}  // namespace berm
