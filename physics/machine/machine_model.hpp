// A machine as it was loaded.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "physics/collision/shape.hpp"
#include "physics/collision/tool_shape.hpp"

namespace berm {

// Lever positions in -1..1, in the order of MachineModel::levers.
using Levers = std::array<double, 16>;

struct MachineModel {
    std::string name;
    std::vector<std::string> levers;  // such as "boom" and "track_left"
    ToolShape tool;
    std::vector<Part> parts;  // all that is drawn, bar the tool
    int cabPart = 0;          // the part that carries the operator; its x axis is the way that the seat faces
    Vec3 eye{0};              // in that part's frame
};

}  // namespace berm
