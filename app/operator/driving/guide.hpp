// Lays a route for an articulated machine along a way that somebody has marked out.
#pragma once

#include <optional>
#include <vector>

#include "app/operator/driving/route.hpp"

namespace berm {

// A place that the hitch is to pass over.
struct Gate {
    Vec2 at{0};
    double within = 1.5;            // m
    std::optional<double> heading;  // that the machine faces there, whichever way it goes, rad
    double headingWithin = kPi;     // rad
};

// A smooth curve through the gates, driven the one `way`, and bent aside where it would crowd something. If `shunt` is
// allowed it may begin with an arc the other way. Empty if no such route has room and meets every gate.
Route guidedRoute(const World& world, const DrivingRoom& room, const Articulation& joint, const Berth& start,
                  const std::vector<Gate>& gates, Way way, bool shunt);

}  // namespace berm
