// A wheel or a drum that is turned at a fixed rate in a bin of soil, on either engine, and is free to sink.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "app/lab/experiment.hpp"
#include "physics/collision/solid.hpp"

namespace berm::lab {

// x is ahead, y is along the axle and z is square to the ground, so a slope is a tilt of gravity.
struct Rotor {
    std::shared_ptr<const Solid> solid;
    double radius = 0;  // of its tips, m
    double friction = 0;
    double mass = 0;              // kg
    double downLoad = 0;          // besides its weight, N
    double spin = 0;              // as it would roll, rad/s
    std::optional<double> speed;  // at which it is held; with none it is free, m/s
    double slope = 0;             // uphill, rad
    double duration = 0;          // s

    // Whether soil at this point of its own frame is its load. It has none if this is empty.
    std::function<bool(const Vec3&)> holds;

    double room() const;  // the length of bin that it needs, m
};

// Of the request's soil.
struct RotorBin {
    Vec3 size{0};           // m
    double resolution = 0;  // the particles' spacing or the grains' diameter, m
    double activeReach = 1;

    double cells() const { return size.x * size.y * size.z / std::pow(resolution, 3); }
};

// One step. The forces are the soil's, and the torque is the motor's.
struct RotorSample {
    double time = 0;
    double speed = 0, sinkage = 0;  // m/s; of the circle of its tips, m
    double pull = 0, support = 0;   // along the ground and square to it, N
    double torque = 0;              // N m
    double load = 0;                // kg
    double loadMoment = 0;          // of the load's weight about the axle, against the motor, N m
};

struct RotorRun {
    std::vector<RotorSample> samples;
    std::string cutShort;       // why it ended early: "reached the floor". Empty if it did not
    std::size_t particles = 0;  // the most that were solved at once
    double seconds = 0;         // of processor time on the calling thread

    RotorSample meanFrom(double time) const;
    std::vector<RotorSample> meansOver(double time) const;
};

RotorRun turnInContinuum(const Rotor& rotor, const RotorBin& bin, const Request& request, Workers& workers,
                         Progress& progress);

// Each rotor in the continuum, and then on grains of this diameter, whose bin is no longer than the rotor can go.
// Refuses what cannot fit in memory. It adds the bins' settings and any warnings to `result`.
struct RotorPair {
    RotorRun continuum, grains;
};
std::vector<RotorPair> turnOnBoth(const std::vector<Rotor>& rotors, const RotorBin& bin, double grain,
                                  const std::string& experiment, const Request& request, Progress& progress,
                                  Result& result);

// About the most particles that are live round a rotor.
double liveParticles(const Rotor& rotor, const RotorBin& bin);

}  // namespace berm::lab
