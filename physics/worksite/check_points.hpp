// The places at which an operator looks on a walk round a machine.
#pragma once

#include <string>
#include <vector>

#include "physics/machine/body_model.hpp"

namespace berm {

struct MachineModel;
struct MachineReading;

struct CheckPoint {
    enum class Kind { steps, glass, track, tyre, pins, teeth, edge, light, hoses, engine, coolant, extinguisher };

    std::string key;      // as files name it, such as "left_track"
    std::string name;     // "Left track"
    std::string lookFor;  // "Shoes, bolts and tension"
    std::string defect;   // what is seen if it has one: "a shoe has lost its bolts"
    Mount place;

    Kind kind = Kind::steps;
    Vec3 outward{0, 1, 0};  // the side from which it is seen, in that body's frame; unit
    double size = 0.3;      // of the thing that is looked at, m
    int cylinder = -1;      // if it is the head of this actuator's barrel, whose base `place` then is
};

// Worked out from the machine's parts, in the order of a walk from the cab's door. At most 32.
std::vector<CheckPoint> checkPoints(const MachineModel& machine);

// Where it is as the machine now stands, and the side from which it is seen. Local axes.
Vec3 spotOf(const CheckPoint& point, const MachineModel& machine, const MachineReading& reading);
Vec3 outwardOf(const CheckPoint& point, const MachineReading& reading);

}  // namespace berm
