// What a loader's operator sees of the machine, and how the levers are moved to get a speed, a turn or a bucket pose.
#pragma once

#include <optional>

#include "app/operator/loader_route.hpp"
#include "physics/machine/linkage.hpp"
#include "physics/world/readings.hpp"

namespace berm {

class LoaderCab {
public:
    // Nothing for a machine without a bucket, tyres, and the levers drive, steer, lift, tilt and brake.
    static std::optional<LoaderCab> of(const MachineModel& model);

    // Once in each step. It lets go of every lever.
    void look(const MachineReading& machine, const ToolReading& bucket);
    const Levers& levers() const { return levers_; }

    const Course& course() const { return course_; }
    double speed() const { return speed_; }            // m/s, ahead
    double rake() const { return rake_; }              // of the bucket's floor, rad, positive edge down
    double pinHeight() const { return pin_.z; }        // of the bucket's hinge, m
    double tightest() const;                           // the curvature at full lock, 1/m
    double nose() const { return halfBase_ + tyre_; }  // from the middle to the front of the tyres, m
    double tail() const { return halfBase_ + 2.5 * tyre_; }
    bool atTop() const { return travelLeft(*lift_, 1) <= 0; }
    bool rackedBack() const { return travelLeft(*tilt_, 1) <= 0; }
    bool dumped() const { return travelLeft(*tilt_, -1) <= 0; }

    void travel(double speed);  // m/s; at 0 it brakes
    void push(double throttle);
    void steer(double curvature);
    void lift(double share);  // of full speed, positive up
    void tilt(double share);  // positive back
    void liftBy(double metres) { lift(metres / 0.3); }
    void tiltTo(double rake) { tilt((rake_ - rake) / radians(12)); }

private:
    explicit LoaderCab(const MachineModel& model) : model_(&model), linkage_(model) {}

    double travelLeft(const Actuator& actuator, double way) const;
    void move(const Actuator& actuator, double share);

    const MachineModel* model_;
    const Actuator *steering_ = nullptr, *lift_ = nullptr, *tilt_ = nullptr;
    int drive_ = 0, brake_ = 0;
    double halfBase_ = 0, tyre_ = 0;  // half the wheelbase, and the tyres' radius, m

    Linkage linkage_;
    Levers levers_{};
    Course course_;
    Vec3 pin_{0};
    double speed_ = 0, rake_ = 0;
    double effort_ = 0;  // the throttle that has been found to hold the speed
};

}  // namespace berm
