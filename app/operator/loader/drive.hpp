// Takes a loader from one place to another with its bucket carried low, over any ground that is fit to drive on.
#pragma once

#include "app/operator/driving/guide.hpp"
#include "app/operator/driving/trip.hpp"
#include "app/operator/loader/strokes.hpp"

namespace berm {

// It follows the gates if it can, and searches for a way to the next of them if not.
class LoaderDrive {
public:
    // There must be a gate. With `reverse` it goes backward; so it does anyway to take a load down a ramp. The hands
    // must outlive it.
    LoaderDrive(LoaderHands& hands, std::vector<Gate> gates, bool reverse);

    // Whether there is a smooth way forward, perhaps after one arc back. If so, that is the way that it takes.
    bool findsWayAhead();
    bool onLastLeg() const { return trip_ && trip_->onLastLeg(); }

    // True while it stands at the last gate.
    bool work();

private:
    bool follow(const std::vector<Gate>& gates, Way way, bool shunt);
    void plan();
    bool isAt(const Gate& gate) const;
    bool descends() const;

    LoaderHands& hands_;
    std::vector<Gate> gates_;  // those that are left
    bool reverse_;
    DrivingRoom room_;
    BackingOut backing_;
    bool clear_;
    std::optional<Trip> trip_;
    int failures_ = 0;
    double pause_ = 0;  // before it plans again, s
};

// The points of a way from `from` to `to` that a machine has still to pass.
std::vector<Vec2> stillAhead(const Vec2& from, const std::vector<Vec2>& via, const Vec2& to, const Vec2& machine);

}  // namespace berm
