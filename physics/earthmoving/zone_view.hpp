// An active zone, laid out for those who look inside it. Local axes.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/core/math.hpp"

namespace berm {

// A triangular prism: the cutting edge, the far end of the failure plane, the top of the soil on the tool.
struct WedgeView {
    std::array<Vec3, 3> right, left;
};

struct AggregateView {
    Vec3 centre{0};
    Vec3 velocity{0};      // m/s
    double mass = 0;       // kg
    bool carried = false;  // the tool's load, rather than the soil in the wedges
};

struct ForceView {
    enum class Kind { onTool, onFailurePlane };

    Kind kind = Kind::onTool;
    Vec3 point{0};
    Vec3 force{0};  // N, that the soil puts on the tool or on the ground
};

struct ZoneView {
    std::vector<WedgeView> wedges;
    std::vector<AggregateView> aggregates;
    std::vector<ForceView> forces;
};

struct Body;
struct Tool;
class BodySolver;

// Adds a tool's zone, as the last step left it.
void viewZone(const Tool& tool, std::span<const Body> bodies, const BodySolver& solver, ZoneView& view);

}  // namespace berm
