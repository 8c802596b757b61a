// The skills of driving a machine that steers by bending in the middle. Positions are in plan.
#pragma once

#include <optional>
#include <vector>

#include "app/training/in_plan.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/machine/machine_reading.hpp"

namespace berm {

enum class Way { back = -1, ahead = 1 };

constexpr double signOf(Way way) {
    return way == Way::ahead ? 1 : -1;
}

// Where such a machine stands.
struct Berth {
    Vec2 axle{0};        // the middle of the rear axle, or of the bogie
    double heading = 0;  // of the rear half, rad
    double bend = 0;     // how far left of that the front half faces, rad
};

// How it moves if no tyre slides sideways (Corke and Ridley 2001, Steering kinematics for a center-articulated mobile
// robot).
struct Articulation {
    double front = 0, rear = 0;  // from the hitch to each axle, m
    double mostBend = 0;         // rad

    Vec2 hitch(const Berth& berth) const { return berth.axle + rear * facing(berth.heading); }
    Vec2 leadingAxle(const Berth& berth, Way way) const;

    // After the rear axle has rolled a short `distance` m, below 0 in reverse, while the bend changed to `bend`.
    Berth rolled(const Berth& berth, double distance, double bend) const;

    // The bend that curves the leading axle's path toward a point (pure pursuit: Coulter 1992).
    double bendToward(const Berth& berth, const Vec2& aim, Way way) const;

    // The bend that brings it onto the line on which `goal` stands, facing as that does.
    double bendOnto(const Berth& berth, const Berth& goal, Way way) const;
};

// Works the levers named "drive", "steer" and "brake", and the gears.
class Driving {
public:
    // None for a machine with no such levers, no drive, or no hitch between its tyres. The model must outlive it.
    static std::optional<Driving> of(const MachineModel& model);

    const Articulation& articulation() const { return articulation_; }
    double bendRate() const { return bendRate_; }  // at full lever, rad/s
    Berth berth(const MachineReading& reading) const;

    void steer(const MachineReading& reading, double bend, Levers& levers) const;

    // `speed` is below 0 in reverse, m/s. At 0 it brakes, and then stands on the parking brake, free to steer.
    void travel(const MachineReading& reading, double speed, Levers& levers, Switches& switches);

private:
    explicit Driving(const MachineModel& model) : model_(&model) {}

    bool findHitch();
    double topSpeed(double speed, double now, Switches& switches) const;

    const MachineModel* model_;
    Articulation articulation_;
    double bendRate_ = 0;
    int driveLever_ = 0, steerLever_ = 0, brakeLever_ = 0;
    int frontBody_ = 0, rearBody_ = 0;  // either side of the hitch
    std::vector<int> rearWheels_;
    double trim_ = 0;  // the pedal that the going has been found to need, beyond what the speed does
};

// The speed from which a gentle stop takes `distance` m.
double stoppingSpeed(double distance);

}  // namespace berm
