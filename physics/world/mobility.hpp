// Impulses on bodies from outside their solver, and how the bodies answer them.
#pragma once

#include <span>
#include <vector>

#include "physics/multibody/solver.hpp"

namespace berm {

// World axes; about the centre of mass.
struct BodyImpulse {
    Vec3 linear{0}, angular{0};

    double operator[](std::size_t k) const { return (k < 3 ? linear : angular)[static_cast<int>(k % 3)]; }
};

// Adds a row that gives the body this impulse in the next solve. One body's are told apart by `number`, 0 or 1.
void addImpulse(BodyId body, const BodyImpulse& impulse, int number, BodySolver& solver);

// The change in these bodies' velocities after a step, for each unit of a small extra impulse on them, as
// dem::Enclosure::mobility has it. It is symmetric and never gives energy. An entry of `chosen` that is kNoBody or
// kinematic gets zeros, and if all are the result is empty. `solved` has solved this step; `bodies` are as before that.
std::vector<double> mobilityOf(std::span<const BodyId> chosen, std::span<const Body> bodies, const BodySolver& solved,
                               const Vec3& gravity);

}  // namespace berm
