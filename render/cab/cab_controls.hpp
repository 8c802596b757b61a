// The levers, pedals and wheel in a cab, which follow from the names of its machine's levers.
#pragma once

#include "physics/machine/cab_model.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/machine/machine_reading.hpp"
#include "render/cab/cab_former.hpp"

namespace berm::render {

// Each stands along the z of its mount.
struct CabControl {
    enum class Kind { joystick, travel, pedal, wheel, stalk, lever, lock, throttle };

    // One of the machine's levers, or none.
    struct Link {
        int lever = -1;
        double sense = 1;
    };

    Kind kind = Kind::lever;
    Pose mount;        // from the eye
    Link ahead, left;  // what moves it each way
    Link aheadInSae = ahead;
};

std::vector<CabControl> layOutControls(const MachineModel& machine, const CabModel& cab);

// From the eye.
Pose controlPose(const CabControl& control, const MachineReading& reading, bool sae);

// In the frame of its pose.
void addControl(const CabControl& control, const Former& former);

inline constexpr double kConsoleTop = -0.575;  // m
inline constexpr double kConsoleSide = 0.275;  // m
inline constexpr double kWheelRadius = 0.175;  // m

}  // namespace berm::render
