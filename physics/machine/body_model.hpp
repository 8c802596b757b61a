// A machine's bodies and how they are joined, as loaded.
#pragma once

#include <string>
#include <vector>

#include "physics/core/math.hpp"

namespace berm {

// A body's frame has its origin on its hinge, and its parent's axes when the hinge's angle is 0. The first body has no
// parent: its origin is on the ground, with x ahead and z up.
struct BodyModel {
    std::string name;
    double mass = 0;                                        // kg
    Vec3 centre{0};                                         // of mass
    Vec3 size{1};                                           // of the solid box that has the same inertia, m
    int parent = -1;                                        // an earlier body
    Vec3 pivot{0};                                          // in the parent's frame
    Vec3 axis{0, 0, 1};                                     // unit
    double startAngle = 0;                                  // rad
    std::vector<Vec3> guards;                               // the points at which it meets the ground and the rim
    double leastAngle = -kInfinity, mostAngle = kInfinity;  // at the hinge's stops, rad
};

// A point in a body's frame.
struct Mount {
    int body = 0;
    Vec3 point{0};
};

// Pins a link to another body, closing a flat loop. The link and its parent then follow the other hinges, with the
// link bent the way that its start angle is.
struct Loop {
    Mount link, to;
};

}  // namespace berm
