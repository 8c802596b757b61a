#pragma once

#include <span>

#include "physics/core/math.hpp"

namespace berm {

using BodyId = int;                    // an index into the simulation's bodies
inline constexpr BodyId kNoBody = -1;  // the fixed world

struct Body {
    Pose pose;         // of the centre of mass
    Vec3 velocity{0};  // m/s, world axes
    Vec3 spin{0};      // rad/s, world axes
    double mass = 0;   // kg. At 0 the body is kinematic: it keeps its velocity whatever acts on it
    Mat3 inertia{1};   // kg m^2, about the centre of mass, in the body's axes

    BERM_SHARED Vec3 velocityAt(const Vec3& point) const { return velocity + glm::cross(spin, point - pose.position); }
};

// The inertia of a solid box with these whole lengths.
Mat3 boxInertia(double mass, const Vec3& size);

// The spin, in world axes, that the body has after a step with no torque on it.
Vec3 coastingSpin(const Body& body);

// About the most that a point within `reach` of a frame's origin has moved between two poses, m.
double farthestMove(const Pose& from, const Pose& to, double reach);

// Moves each body on by one step at its velocity.
void advance(std::span<Body> bodies);

}  // namespace berm
