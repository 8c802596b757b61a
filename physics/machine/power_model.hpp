// What moves a machine, as loaded.
#pragma once

#include <string>

#include "physics/machine/body_model.hpp"

namespace berm {

// One or more like cylinders, side by side.
struct Cylinder {
    Mount base, rodEnd;
    double bore = 0, rod = 0;  // diameters, m
    double closed = 0;         // between the pins, m
    double stroke = 0;         // m
    int count = 1;
    double spacing = 0;  // m
    Vec3 colour{0.2};
};

// A limit for each way of moving, both positive. Forward is a cylinder's extension or a hinge's positive turn.
struct BothWays {
    double forward = 0, back = 0;
};

// A cylinder or a motor, with its valve. Units are those of a length for the one and of an angle for the other.
struct Actuator {
    enum class Kind { cylinder, motor };

    std::string name;
    Kind kind = Kind::motor;
    int lever = 0;
    double sense = 1;   // -1 if a positive lever moves it back
    int joint = 0;      // the body whose hinge it turns
    BothWays speed;     // at full flow
    BothWays force;     // at relief pressure
    double ramp = 0.3;  // the time that the valve takes from shut to full, s
    Cylinder cylinder;
    double leastAngle = -kInfinity, mostAngle = kInfinity;  // of that hinge, between the end stops, rad
};

struct Powertrain {
    double power = kInfinity;  // the most that the actuators deliver together, W
};

}  // namespace berm
