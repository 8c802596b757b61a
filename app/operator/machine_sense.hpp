// What the operator of any machine can tell of it.
#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>

#include "physics/machine/machine_model.hpp"
#include "physics/machine/machine_reading.hpp"

namespace berm {

// -1 if it has no such lever.
inline int leverNamed(const MachineModel& model, std::string_view name) {
    const auto found = std::find(model.levers.begin(), model.levers.end(), name);
    return found == model.levers.end() ? -1 : static_cast<int>(found - model.levers.begin());
}

// Of a bucket, in side view, m^2.
inline double struckArea(const ToolShape& tool) {
    double twice = 0;
    for (std::size_t k = 1; k < tool.profile.size(); ++k) {
        twice += tool.profile[k - 1].x * tool.profile[k].y - tool.profile[k - 1].y * tool.profile[k].x;
    }
    return std::abs(twice) / 2;
}

// Whether it lies on its side, or is past saving.
inline bool hasOverturned(const MachineReading& reading) {
    return (reading.parts[0].rotation * Vec3(0, 0, 1)).z < 0.5;
}

}  // namespace berm
