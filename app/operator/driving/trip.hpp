// Drives an articulated machine to a berth.
#pragma once

#include <optional>

#include "app/operator/driving/route.hpp"

namespace berm {

// It stands while it finds a route, follows that, and stops for whatever comes into its way.
class Trip {
public:
    enum class Status { planning, driving, arrived, failed };

    // What the driver should do in this step.
    struct Order {
        double speed = 0;  // m/s
        double bend = 0;   // rad
    };

    Trip(const Driving& driving, const Berth& start, const Berth& goal);

    // Along a route that is known, and not empty. It changes direction as smartly as a loader can.
    Trip(const Driving& driving, Route route);

    // It fails if there is no route, or if the machine is held up for some seconds, strays or sticks.
    Status work(const World& world, const MachineReading& reading, DrivingRoom& room, Order& order);

    // For a copy, which must not lean on the original's.
    void driveWith(const Driving& driving) { driving_ = &driving; }

    bool hadRoute() const { return !route_.empty(); }
    bool onLastLeg() const { return legEnd_ + 1 == route_.size(); }

private:
    void startLeg(std::size_t first);
    double follow(const Berth& berth);
    double bendFor(const Berth& berth, double speed) const;
    double safeSpeed() const;
    double freeRun(const DrivingRoom& room, const Berth& berth, double speed) const;
    Berth plannedAt(double place) const;

    const Driving* driving_;
    std::optional<RouteSearch> search_;
    Route route_;
    bool smart_ = false;
    std::size_t legEnd_ = 0;  // the last point before the next change of way
    double place_ = 0;        // how far along the route it is, in points
    double headway_ = 0;      // the place at which it was last seen to be getting on
    double stalled_ = 0;      // the time since then, s
};

}  // namespace berm
