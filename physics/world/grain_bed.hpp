// Makes a model's ground of grains, as a soil bin is prepared: overfilled, left to settle, and struck off.
#pragma once

#include <functional>

#include "physics/dem/grain_solver.hpp"
#include "physics/world/model.hpp"

namespace berm {

struct GrainBed {
    dem::Grains grains;
    std::vector<dem::GrainMaterial> materials;  // by kind, as dense as makes the bed weigh what the bank does
    double solidFraction = 0;                   // away from the rim and the rock
};

// The rock, and then the rim.
std::vector<dem::Barrier> binOf(const Site& site);

// The grains end at rest, with their surface at the starting one. `solver` is left with their contacts, among
// barriers that begin with binOf(). `watch` is told now and then what share of the work is done, and may throw.
GrainBed layBed(const Model& model, dem::GrainSolver& solver, Workers& workers,
                const std::function<void(double)>& watch);

}  // namespace berm
