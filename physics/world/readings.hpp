// The figures of one step, for traces, panels and operators. Local axes.
#pragma once

#include <cstdint>
#include <vector>

#include "physics/core/profile.hpp"
#include "physics/earthmoving/bed_view.hpp"
#include "physics/machine/machine_reading.hpp"

namespace berm {

struct ToolReading {
    Pose pose;         // the tool's frame: its position is the middle of the cutting edge
    Vec3 velocity{0};  // of that point, m/s
    Vec3 force{0};     // the whole force of the soil on the tool, carried soil included, N
    double load = 0;   // soil in the bucket with its heap, or ahead of the blade, kg
};

struct Readings {
    std::int64_t steps = 0;
    std::size_t particles = 0;
    double moved = 0;                // all bank soil that was ever cut loose or slid, kg
    std::vector<ToolReading> tools;  // rigs, then machines
    std::vector<MachineReading> machines;
    std::vector<BedReading> beds;
    std::vector<Pose> blocks;  // of their centres
    Profile profile;

    double time() const { return static_cast<double>(steps) / kStepsPerSecond; }
};

}  // namespace berm
