// A view of a point from outside, and the camera that gives it.
#pragma once

#include <span>

#include "render/common/camera.hpp"
#include "render/common/view.hpp"
#include "render/plan/ground_image.hpp"

namespace berm::render {

struct Orbit {
    Vec3 subject{0};
    double bearing = 0, pitch = 0;  // of the line of sight, rad
    double distance = 0;            // m
    double fieldOfView = radians(40);
    bool overHeaps = false;  // the eye rises until no ground hides the subject
};

// Turns x to this line of sight.
Quat turn(double bearing, double pitch);

double zoomOf(const CameraAdjustment& adjustment);

// With the look behind, which is over the left shoulder.
double yawOf(const CameraAdjustment& adjustment);

// The bearing turns the shorter way.
Orbit mix(const Orbit& from, const Orbit& to, double share);

// With its subject and distance set so that the points just fill a picture that is 3 wide to 2 high.
Orbit fitted(Orbit orbit, std::span<const Vec3> points);

Camera orbitCamera(const Orbit& orbit, const CameraAdjustment& adjustment, const GroundImage& ground);

}  // namespace berm::render
