// What the nonsmooth solver lists and when, and its contacts' constants, for the CPU and for kernels. `Material` is a
// GrainMaterial or a MaterialRecord, and `Surface` a Barrier or a BarrierRecord.
#pragma once

#include "physics/dem/solver_parts.hpp"

namespace berm::dem::spheres {

using lanes::Float3, lanes::Index, lanes::Octet, lanes::Quad;

// Cohesion reaches across a gap of this part of the smaller radius: the paper's 0.025 diameters.
inline constexpr float kCohesionRange = 0.05F;

// A search leaves each grain and barrier room for this many steps at its speed, and a grain between these many radii.
inline constexpr double kStepsOfRoom = 5;
inline constexpr double kLeastMargin = 0.08, kMostMargin = 0.5;

// Where the whole bed moves fast, that would list twice the pairs. So the room is cut, down to this many steps, to keep
// the mean margin within this many radii.
inline constexpr double kFewestStepsOfRoom = 2, kMostMeanMargin = 0.25;

// A part of the scene is at rest when no more than one contact in this many has changed by more than the tolerance.
inline constexpr Index kRestlessShare = 50;

// In radii, as far as it bears on the room.
BERM_SHARED inline double strideOf(const Grain& grain, double step) {
    return std::min(step * glm::length(grain.velocity) / grain.radius, kMostMargin / kFewestStepsOfRoom);
}

// For `count` grains whose strides add up to this.
BERM_SHARED inline double stepsOfRoomFor(double strides, double count) {
    const double allowed = (kMostMeanMargin - kLeastMargin) * count;
    if (kStepsOfRoom * strides <= allowed) return kStepsOfRoom;
    return std::max(allowed / strides, double{kFewestStepsOfRoom});
}

// Its radius, with its half of cohesion's range and a margin for `horizon` seconds.
BERM_SHARED inline double reachOf(const Grain& grain, double horizon) {
    const double wanted = kLeastMargin * grain.radius + horizon * glm::length(grain.velocity);
    return (1 + kCohesionRange / 2) * grain.radius + std::min(wanted, kMostMargin * grain.radius);
}

// Velocity and inverse mass; spin * radius and inverse radius.
BERM_SHARED inline Octet bodyOf(const Grain& grain, double mass) {
    return {{floats(grain.velocity), static_cast<float>(1 / mass)},
            {floats(grain.spin * grain.radius), 1 / static_cast<float>(grain.radius)}};
}

BERM_SHARED inline void unload(const Quad& shift, const Octet& body, Grain& grain) {
    grain.position += doubles(shift.vector);
    grain.velocity = doubles(body.first.vector);
    grain.spin = doubles(body.second.vector) / grain.radius;
}

// Adds a step to a grain's move since the search, which is beside its radius. Returns whether another such step would
// take it out of its margin.
BERM_SHARED inline bool stepOn(Quad& shift, const Float3& velocity, float reach, float step) {
    float next = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float move = step * velocity[axis];
        shift.vector[axis] += move;
        next += (shift.vector[axis] + move) * (shift.vector[axis] + move);
    }
    const float margin = reach - (1 + kCohesionRange / 2) * shift.scalar;
    return next > margin * margin;
}

struct ContactLaw {
    float stiffness;  // Hertz's k in f = k overlap^1.5
    float hold;       // the most impulse in tension
    float friction;
    float rollingArm;  // mu_r r, m
};

template <class Material>
BERM_SHARED ContactLaw lawOfPair(double a, const Material& ofA, double b, const Material& ofB, float step) {
    const auto radius = static_cast<float>(a * b / (a + b));
    return {std::sqrt(radius) / static_cast<float>(0.75 * (ofA.compliance() + ofB.compliance())),
            step * static_cast<float>(std::min(ofA.cohesion, ofB.cohesion) * kPi * square(std::min(a, b))),
            static_cast<float>(std::min(ofA.friction, ofB.friction)),
            static_cast<float>(std::min(ofA.rollingResistance, ofB.rollingResistance) * (a + b) / 2)};
}

template <class Material, class Surface>
BERM_SHARED ContactLaw lawOfTouch(double radius, const Material& material, const Surface& barrier, float step) {
    return {static_cast<float>(4 * std::sqrt(radius) / (3 * (material.compliance() + barrier.compliance))),
            step * static_cast<float>(barrier.adhesion * kPi * square(radius)), static_cast<float>(barrier.friction),
            static_cast<float>(barrier.rollingResistance * radius)};
}

}  // namespace berm::dem::spheres
