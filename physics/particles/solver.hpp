// The iterative solver of the meso scale.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "physics/core/workers.hpp"
#include "physics/particles/surroundings.hpp"
#include "physics/particles/workspace.hpp"

namespace berm {

// One kind of particle. A pair of two kinds takes the lesser of each value.
struct ParticleMaterial {
    double friction = 0.5;         // between particles; walls and plates have their own
    double rollingResistance = 0;  // mu_r: torque <= mu_r * the smaller radius * normal force; on walls and plates too
    double floorFriction = 0.5;
    double floorRollingResistance = 0;
    double cohesion = 0;       // c_p of a bond: its strength over the smaller particle's section, Pa
    double looseCohesion = 0;  // the same, between particles that touch with no bond

    bool operator==(const ParticleMaterial&) const = default;
};

struct ParticleSettings {
    std::vector<ParticleMaterial> materials{ParticleMaterial{}};  // by kind, and at least one; the last serves the rest
    std::uint32_t bondingSteps = 30;  // a particle younger than this bonds to those that it touches
    double clodSize = 0;              // m; bonds are made only within a clod, unless this is 0
    int sweeps = 10;
    double maxSeparationSpeed = 0.5;  // m/s at which an overlap is undone, at the most
};

// Copyable, since its warm start is part of the state.
class ParticleSolver {
public:
    // Finds contacts, solves them and moves the particles on by one step. The bits do not depend on `workers`.
    void step(Particles& particles, const Surroundings& surroundings, const ParticleSettings& settings,
              Workers& workers);

    // In the last step.
    std::size_t contactCount() const;

    void hash(Hasher& hasher) const;

private:
    meso::Workspace work_;
};

// The vector instructions that the solver uses on this processor, such as "AVX2".
std::string vectorInstructions();

}  // namespace berm
