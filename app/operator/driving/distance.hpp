// How far a vehicle must drive, where nothing is in its way.
#pragma once

#include "app/operator/driving/driving.hpp"

namespace berm {

// Ahead from one berth to another, by an arc, a straight and an arc of this radius (Dubins 1957), m.
double drivingDistance(const Berth& from, const Berth& to, double radius);

}  // namespace berm
