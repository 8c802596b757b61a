// Which of a machine's valves an automatic blade works.
#pragma once

namespace berm {

struct MachineModel;

// Places among MachineModel::actuators; -1 for none.
struct BladeValves {
    int lift = -1, tilt = -1;
};

// The cylinders on the levers "lift" and "tilt", if the machine's first tool is a blade.
BladeValves bladeValves(const MachineModel& model);

// Whether Switches::autoBlade does anything. A blade with no tilt is held by its height alone.
inline bool hasAutoBlade(const MachineModel& model) {
    return bladeValves(model).lift >= 0;
}

}  // namespace berm
