// The figures of one step, for traces, panels and operators. Local axes.
#pragma once

#include <cstdint>
#include <vector>

#include "physics/core/profile.hpp"
#include "physics/earthmoving/bed_view.hpp"
#include "physics/machine/machine_reading.hpp"
#include "physics/worksite/worksite_reading.hpp"

namespace berm {

struct ToolReading {
    Pose pose;         // the tool's frame: its position is the middle of the cutting edge
    Vec3 velocity{0};  // of that point, m/s
    Vec3 force{0};     // the whole force of the soil on the tool, carried soil included, N
    double load = 0;   // soil in the bucket with its heap, or ahead of the blade, kg
};

struct PropReading {
    Pose pose;         // of its centre of mass
    double cover = 0;  // how far the lowest ground round it is above its top, m; below 0 if some of it shows
    bool asleep = false;
};

// One of the scenario's things, by its place in the model's list of them.
struct Thing {
    enum class Kind { rig, bed, block, prop, machine };

    Kind kind = Kind::rig;
    int number = 0;
    int body = 0;  // among a machine's
};

// Two things that pressed on each other.
struct StrikeReading {
    Thing a, b;
    Vec3 point{0};
    Vec3 force{0};     // on a, N
    double speed = 0;  // at which they met, m/s: about 0 for one that rests on the other
};

struct SlingReading {
    bool hooked = false;
    Thing load;
    Vec3 eye{0}, end{0};  // the machine's lifting eye, and the load's lifting point
    double length = 0;    // of the rope, m; 0 for a machine with no eye
    double mass = 0;      // of the load, kg
    double tension = 0;   // N
};

struct Readings {
    std::int64_t steps = 0;
    std::size_t particles = 0;
    double particleDiameter = 0.1;   // the usual one, m
    double moved = 0;                // all bank soil that was ever cut loose or slid, kg
    std::vector<ToolReading> tools;  // rigs, then machines
    std::vector<MachineReading> machines;
    std::vector<BedReading> beds;
    std::vector<Pose> blocks;  // of their centres
    std::vector<PropReading> props;
    std::vector<SlingReading> slings;  // one for each machine
    std::vector<StrikeReading> strikes;
    WorksiteReading worksite;
    Profile profile;

    double time() const { return static_cast<double>(steps) / kStepsPerSecond; }
};

}  // namespace berm
