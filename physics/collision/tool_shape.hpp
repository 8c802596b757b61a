// A blade or bucket, as a side view swept across a width.
#pragma once

#include <vector>

#include "physics/core/math.hpp"

namespace berm {

// The tool's frame has its origin in the middle of the cutting edge. x points out of the edge along the bottom plate,
// y to the left along the edge, and z off the plate on the soil's side. Profile point (u, v) is at (-u, y, v).
struct ToolShape {
    double width = 0;           // m
    std::vector<Vec2> profile;  // (u, v), m, from the cutting edge (0, 0); two points or more
    bool sides = false;         // closed at both ends, as a bucket is
    double frictionAngle = 0;   // delta, rad
    double adhesion = 0;        // Pa
    int teeth = 0;
    double edgeThickness = 0;  // m. With no teeth and no thickness the edge meets no resistance to penetration

    // (u, v) with v below 0: a blade's sole runs back from the edge to here, and bears on the ground as it is dragged
    // backward. At the edge itself for a bare plate.
    Vec2 heel{0};

    // A ripper is not one plate but a row of narrow shanks, each with the profile as its face, evenly spaced within
    // the width.
    int shanks = 0;
    double shankWidth = 0;  // m

    double shankSpacing() const { return shanks > 1 ? (width - shankWidth) / (shanks - 1) : 0; }
    double shankSide(int k) const { return (k - (shanks - 1) / 2.0) * shankSpacing(); }  // its y
};

// The frame of a tool whose edge is level and square to `heading`, with its bottom plate at `rake` to the horizontal.
inline Pose toolPose(const Vec3& edge, double heading, double rake) {
    return {edge, glm::angleAxis(heading, Vec3(0, 0, 1)) * glm::angleAxis(rake, Vec3(0, 1, 0))};
}

}  // namespace berm
