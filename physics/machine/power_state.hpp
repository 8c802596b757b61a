// What changes in the parts that move a machine. The parts have no padding, since their bytes are hashed.
#pragma once

#include <cstdint>
#include <vector>

#include "physics/core/hash.hpp"

namespace berm {

// In metres and newtons for a cylinder, radians and newton metres for a motor.
struct ActuatorState {
    double opening = 0;   // of the valve: the signed share of full flow
    double position = 0;  // the length or angle
    double asked = 0;     // the speed that the valve and the cushions allow
    double share = 1;     // of that speed, which the pumps have the oil for
    double speed = 0;     // as it moved in the last step
    double owed = 0;      // travel that the oil has paid for and the steps have not yet made
    double force = 0;
    double strain = 0;  // the force as a signed share of that at relief
    double load = 0;    // the pressure that its load sets against the oil, smoothed; negative if it runs ahead, Pa
    double draw = 1;    // the part of the oil on offer that it takes, smoothed: less at relief or running ahead
    double range = 1;   // a motor's speed for a given flow, over that in its low range
    double latch = 0;   // -1 or 1 while a kick-out holds its lever
    std::int32_t feedRow = -1, returnRow = -1;  // in the solver
    std::int32_t floating = 0, relieving = 0;
};

struct EngineState {
    double speed = 0;    // rad/s
    double torque = 0;   // delivered, N m
    double boost = 0;    // of the turbocharger, 0 to 1
    double cranked = 0;  // how long the starter has turned, s
    double wanted = 0;   // the speed that the governor is set to; 0 with the ignition off, rad/s
};

struct WheelState {
    double windUp = 0;  // the force that the axles move to this wheel from the others, N
    std::int64_t row = -1;
};

struct DriveState {
    double pedal = 0;       // as far as the clutch has followed it, 0 to 1
    double clutch = 0;      // 0 at the start of a shift, 1 at its end
    double brake = 0;       // 0 to 1
    double steer = 0;       // -1 to 1
    double steerPower = 0;  // that the steering would take uncut, smoothed, W
    double load = 0;        // of the converter on the engine, N m
    std::int32_t gear = 0;  // negative in reverse, 0 in neutral
    std::int32_t parked = 1;
};

struct PowerState {
    std::vector<ActuatorState> actuators;
    std::vector<WheelState> wheels;
    EngineState engine;
    DriveState drive;
    double power = 0;     // delivered by the engine, W
    double fuel = 0;      // used so far, L
    double pressure = 0;  // the highest at a pump, Pa
    int gear = 1;
    std::uint32_t burstHoses = 0;  // a bit for each lever. The site's list of them is what is hashed

    bool burst(int lever) const { return (burstHoses >> static_cast<unsigned>(lever) & 1U) != 0; }

    void hash(Hasher& hasher) const {
        hasher.add(actuators);
        hasher.add(wheels);
        hasher.add(engine);
        hasher.add(drive);
        hasher.add(fuel);
    }
};

}  // namespace berm
