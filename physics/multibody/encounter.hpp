// Two convex pieces on moving bodies: where they touch, or will within a step.
#pragma once

#include "physics/collision/manifold.hpp"
#include "physics/multibody/body.hpp"

namespace berm {

struct Encounter {
    struct Point {
        Vec3 armA{0}, armB{0};  // from each body's centre of mass when they meet, world axes
        Vec3 inA{0};            // the same point, in a's frame
        double gap = 0;         // that may close within the step, m. Below 0 they overlap
        double closing = 0;     // at the bodies' present velocities, m/s
    };

    Vec3 normal{0, 0, 1};  // unit, from b toward a, world axes
    std::array<Point, Manifold::kMostPoints> points;
    int count = 0;
};

struct Mover {
    const Convex& piece;  // in the body's frame
    const Body& body;
};

// Gives the points that would touch within the step if the bodies came `leeway` nearer than their courses take them.
// `travel` bounds how far any point of one piece moves against the other in the step, m.
Encounter encounter(const Mover& a, const Mover& b, const Placement& bInA, double travel, double leeway,
                    Features& features);

}  // namespace berm
