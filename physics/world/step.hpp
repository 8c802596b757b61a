// The state of a simulation, and the step that advances it.
#pragma once

#include <cstdint>
#include <vector>

#include "physics/core/profile.hpp"
#include "physics/earthmoving/earthworks.hpp"
#include "physics/machine/machine.hpp"
#include "physics/world/model.hpp"

namespace berm {

// All that changes.
struct State {
    explicit State(const Model& model);

    std::int64_t steps = 0;
    std::vector<Body> bodies;  // rigs' carriages first
    BodySolver solver;
    std::vector<MachineState> machines;
    Earthworks soil;

    std::uint64_t hash() const;
};

void step(const Model& model, const Controls& controls, State& state, Workers& workers, Profile& profile);

}  // namespace berm
