// The grip of a tread on the soil that shears under it.
#pragma once

#include <span>

#include "physics/collision/ground.hpp"
#include "physics/machine/gear_state.hpp"
#include "physics/multibody/solver.hpp"

namespace berm {

// The keys that one contact may take: its support, two rows of grip and two of rolling resistance.
inline constexpr int kTreadRows = 5;

struct Shear {
    Row along, across;      // the tread's speed over the ground. They join the same bodies
    double grip = 0;        // the most force, over the load
    double leastLoad = 0;   // that is expected when the last step's was less, N
    double length = 0;      // of the whole tread on the ground, m
    double modulus = 0;     // K: the shear that calls up 63 % of the soil's strength, m
    double treadSpeed = 0;  // round its wheels, m/s
};

// K: 25 mm in sand, falling toward 10 mm in clay (Wong, Theory of Ground Vehicles, section 2.4).
double shearModulus(const GroundSample& soil);

// Adds two rows, with the keys that follow the support's. The grip is the same in every direction, and a tread that
// stands still holds without creep.
void addShear(const Shear& shear, int support, std::span<const Body> bodies, Tread& tread, BodySolver& solver);

// Adds a row that opposes the motion `row` with `share` times the support's force. `number` is 0 or 1.
void addDrag(Row row, int support, double share, int number, BodySolver& solver);

// After the solve.
void readTread(const BodySolver& solver, Tread& tread);

}  // namespace berm
