// Trucks, as the operator of an excavator sees them: things to load, and to keep the bucket clear of.
#pragma once

#include <optional>

#include "physics/world/world.hpp"

namespace berm {

// The height that a bucket over this point must stay above: the ground's, or that of a truck at or near it.
double heightToClear(const World& world, const Vec2& point);

// A place over the body of a truck that stands ready, between these distances from `axis`. Each `turn` gives another,
// so that the load is spread.
std::optional<Vec2> placeInTruck(const World& world, const Vec2& axis, double nearest, double farthest, int turn);

// Whether a truck that is elsewhere has the job of coming to be loaded within this distance.
bool truckIsDue(const World& world, const Vec2& axis, double distance);

}  // namespace berm
