// Takes an excavator's bucket from one place to another: over what it may pass over, and round what it may not.
#pragma once

#include "app/operator/excavator/arm.hpp"
#include "physics/world/world.hpp"

namespace berm {

struct BucketGoal {
    Vec2 wrist{0};  // in the arm's plane
    double rake = 0, bearing = 0;
    double speed = 1.3;  // of the wrist in that plane, m/s
};

// The highest that the ground, a truck, a prop, a cone or a stake comes within this distance of a point.
double heightNear(const World& world, const Vec2& point, double radius);

// The swing to a bearing, rad. It is the long way round if only that keeps the bucket from people and trucks' cabs.
double wayRound(const World& world, const Arm& arm, double bearing);

// After Arm::look(). The bucket rises, swings no farther than it is clear to, and comes down once it is over the place.
// Returns whether it is there, to 0.3 m.
bool moveBucket(const World& world, Arm& arm, const BucketGoal& goal);

}  // namespace berm
