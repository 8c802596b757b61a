// The two legs of a loader's V: back along an arc, then forward to its goal.
#pragma once

#include <cmath>
#include <functional>
#include <optional>

#include "physics/core/math.hpp"

namespace berm {

// The point midway between the axles, and the mean of the two frames' headings. With its hitch midway, a machine moves
// this point along this heading however it is steered.
struct LoaderCourse {
    Vec2 at{0};
    double heading = 0;  // rad

    Vec2 ahead() const { return {std::cos(heading), std::sin(heading)}; }
};

struct LoaderGoal {
    Vec2 at{0};
    std::optional<double> heading;  // to arrive on. With none, any will do
    double standOff = 0;            // how far short of it the machine is to be straight and in line, m
};

// How far the machine has to go until it is at the goal's stand-off, m.
double distanceLeft(const LoaderCourse& from, const LoaderGoal& goal);

// Whether the machine is on the line of arrival and faces along it, within this share of what will do for dumping.
bool isInLine(const LoaderCourse& from, const LoaderGoal& goal, double share = 1);

// To drive forward on, 1/m, positive left. `tightest` is the curvature at full lock.
double curvatureTo(const LoaderCourse& from, const LoaderGoal& goal, double tightest);

struct Retreat {
    double curvature = 0;  // to start back on, 1/m
    double length = 0;     // m; 0 if the goal can be driven to from here
};

// The way back, straight and then on one arc, that makes the shortest V. `tail` is
// the machine's length behind its middle. Nothing if every way is blocked.
std::optional<Retreat> planRetreat(const LoaderCourse& from, const LoaderGoal& goal, double tightest, double tail,
                                   const std::function<bool(const Vec2&)>& isOpen);

}  // namespace berm
