// What a loader's operator sees of the machine, and how the levers are moved to get a speed, a turn or a bucket pose.
#pragma once

#include <optional>

#include "app/operator/driving/driving.hpp"
#include "app/operator/loader/route.hpp"
#include "physics/machine/linkage.hpp"
#include "physics/world/readings.hpp"

namespace berm {

class LoaderCab {
public:
    // Nothing for a machine without a bucket, tyres, and the levers drive, steer, lift, tilt and brake.
    static std::optional<LoaderCab> of(const MachineModel& model);

    // Once in each step, with readings that last for it. It lets go of every lever.
    void look(const MachineReading& machine, const ToolReading& bucket);
    const Levers& levers() const { return levers_; }
    int gear() const { return switches_.gear; }
    const Driving& driving() const { return driving_; }

    // From now on, each cylinder is slowed before its stop.
    void easeIntoStops() { easing_ = true; }

    const LoaderCourse& course() const { return course_; }
    double speed() const { return machine_->speed; }  // m/s, ahead
    double rake() const { return rake_; }             // of the bucket's floor, rad, positive edge down
    double pinHeight() const { return machine_->parts[model_->tools[0].body].position.z; }  // of its hinge, m
    double tightest() const;                                              // the curvature at full lock, 1/m
    double nose() const { return halfBase() + model_->tyres[0].radius; }  // from the middle to the tyres' front, m
    double tail() const { return halfBase() + 2.5 * model_->tyres[0].radius; }
    bool atTop() const { return travelLeft(*lift_, 1) <= 0; }
    bool rackedBack() const { return travelLeft(*tilt_, 1) <= 0; }
    bool dumped() const { return travelLeft(*tilt_, -1) <= 0; }
    double rackLeft() const { return turnLeft(*tilt_, 1); }  // to the bucket's stop, rad

    void travel(double speed);   // m/s, or less while the steering catches up; at 0 it brakes
    void push(double throttle);  // in first gear
    void steer(double curvature);
    void bendTo(double bend);
    void lift(double share);  // of full speed, positive up
    void tilt(double share);  // positive back
    void liftBy(double metres) { lift(metres / 0.3); }
    void tiltTo(double rake) { tilt((rake_ - rake) / radians(12)); }

private:
    LoaderCab(const MachineModel& model, Driving driving)
        : model_(&model), driving_(std::move(driving)), linkage_(model) {}

    double halfBase() const { return (driving_.articulation().front + driving_.articulation().rear) / 2; }
    double turnLeft(const Actuator& actuator, double way) const;
    double strokeLeft(const Actuator& actuator, double way) const;
    double travelLeft(const Actuator& actuator, double way) const;
    void move(const Actuator& actuator, double share);

    const MachineModel* model_;
    Driving driving_;
    const Actuator *lift_ = nullptr, *tilt_ = nullptr;
    bool easing_ = false;

    const MachineReading* machine_ = nullptr;
    Linkage linkage_;
    Levers levers_{};
    Switches switches_;
    LoaderCourse course_;
    double rake_ = 0;
    double steeringLeft_ = 0;  // rad
};

}  // namespace berm
