// What moves a machine, as loaded.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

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

    double toward(double direction) const { return direction >= 0 ? forward : back; }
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

    BothWays flow;            // of oil at full speed, m^3/s
    double relief = 0;        // Pa
    double portRelief = 1.1;  // what it holds against a load, over its force at relief
    std::vector<int> pumps;   // those that feed it, in the order that it draws on them
    bool priority = false;    // it is served before the others, as steering is
    bool floats = false;      // Switches::floating opens both its ports to the tank

    // A pair of steering cylinders is cross-plumbed to one valve. The first has the speed and force of the two, and
    // the twin follows it in the list.
    bool opposed = false, twin = false;

    BothWays kickOuts{-kInfinity, kInfinity};  // the lengths at which a latched lever lets go; by default none
    double highRange = 1;                      // a motor's speed in gear 2, over that in gear 1
    double brake = 0;                          // a motor's holding brake, N m
};

struct Engine {
    double power = 0;         // net, at the rated speed, W
    double rated = 0;         // rad/s
    double idle = 0;          // rad/s
    double peak = 0;          // the speed of greatest torque, rad/s
    double torqueRise = 0.3;  // from the rated speed to the peak
    double inertia = 0;       // with the flywheel and the pumps, kg m^2
    double pumpShare = 0.95;  // the most of its torque that the pumps take

    double ratedTorque() const { return power / rated; }
};

inline constexpr int kMostPumps = 4;
inline constexpr double kPumpEfficiency = 0.9;

struct Pump {
    std::string name;
    double flow = 0;    // at the engine's rated speed, m^3/s
    double relief = 0;  // Pa
};

// A torque converter, a gearbox and brakes, which turn every wheel or sprocket.
struct Drive {
    struct Wheel {
        int body = 0;
        double radius = 0;  // m
        double side = 0;    // of a track: 1 on the left, -1 on the right. 0 for a tyre
    };

    std::vector<Wheel> wheels;
    std::vector<double> forward, reverse;  // each gear's ground speed with the turbine at the rated speed, m/s
    double stallRatio = 2.4;               // of the turbine's torque to the impeller's, with the turbine held
    double stallSpeed = 0;                 // of the engine then, rad/s
    double efficiency = 0.85;              // of the gears and axles
    double shiftTime = 0.4;                // s
    double brakeForce = 0;                 // of all the brakes, at the ground, N
    double steerSpeed = 0;                 // what full steering adds to one track and takes from the other, m/s
    int driveLever = -1, brakeLever = -1, steerLever = -1, decelerateLever = -1;  // -1 for none

    bool tracked() const { return wheels.front().side != 0; }
};

struct Powertrain {
    double power = 0;  // the most that the pumps give the oil, W
    Engine engine;
    std::vector<Pump> pumps;  // with none, each actuator has all the oil that it asks for, at its own pressure
    std::optional<Drive> drive;
    int ranges = 1;  // of the travel motors

    int gears() const {
        return drive ? static_cast<int>(std::max(drive->forward.size(), drive->reverse.size())) : ranges;
    }
};

}  // namespace berm
