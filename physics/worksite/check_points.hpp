// The places at which an operator looks on a walk round a machine.
#pragma once

#include <string>
#include <vector>

#include "physics/machine/body_model.hpp"

namespace berm {

struct MachineModel;

struct CheckPoint {
    std::string key;      // as files name it, such as "left_track"
    std::string name;     // "Left track"
    std::string lookFor;  // "Shoes, bolts and tension"
    std::string defect;   // what is seen if it has one: "a shoe has lost its bolts"
    Mount place;
};

// Worked out from the machine's parts, in the order of a walk from the cab's door. At most 32.
std::vector<CheckPoint> checkPoints(const MachineModel& machine);

}  // namespace berm
