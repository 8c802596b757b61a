// One driven wheel on a carriage, which lets it go ahead, sink and turn, and holds it back with a damper.
#pragma once

#include <vector>

#include "app/lab/experiment.hpp"
#include "physics/dem/packing.hpp"

namespace berm::lab {

// x is ahead and z is square to the ground, so a slope is a tilt of gravity.
struct WheelRig {
    double mass = 1.2;                   // kg
    double torque = 0.8;                 // the motor's, N m
    double radius = 0.15, width = 0.08;  // m
    double mostSpin = 6;  // at which the motor gives less, so that a wheel with no grip cannot race, rad/s
    double drag = 15;     // of the damper, N s/m
    double slope = 0;     // uphill, rad
    double duration = 3;  // s

    double inertia() const { return mass * radius * radius / 2; }
    Vec3 gravity() const;
};

// One step. The forces and the torque are the soil's on the wheel.
struct WheelSample {
    double time = 0;
    double travel = 0, sinkage = 0;  // m
    double speed = 0, spin = 0;      // m/s, rad/s
    double pull = 0, support = 0;    // along the ground and square to it, N
    double resistingTorque = 0;      // N m
    double motorTorque = 0;          // N m
};

struct GrainDrive {
    std::size_t grains = 0;
    std::vector<WheelSample> samples;
};

// Each ends early if the wheel reaches an end of the bin. Its first sample is the start.
GrainDrive driveOnGrains(const WheelRig& rig, const Request& request, const dem::PackOrder& bin, Workers& workers,
                         Progress& progress);
std::vector<WheelSample> driveOnTyreModel(const WheelRig& rig, const Soil& soil, const Vec3& bin);

}  // namespace berm::lab
