// Finds the particles near a point, while particles are being added.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/particles/particles.hpp"

namespace berm {

class ParticleIndex {
public:
    struct Neighbour {
        glm::vec3 offset;  // of its centre from the point, m
        std::uint32_t particle;
    };

    // Lists the particles that have mass. Searches will reach `reach` metres.
    void build(const Particles& particles, double reach);

    // Lists the particle that was added last.
    void addLast(const Particles& particles);

    // The particles whose centres are within reach of `point`, in `memory`.
    std::span<const Neighbour> near(const Particles& particles, const Vec3& point,
                                    std::vector<Neighbour>& memory) const;

private:
    std::uint32_t slot(const glm::vec3& position) const;

    float reach_ = 1;
    std::uint32_t mask_ = 0;
    std::vector<std::uint32_t> starts_;  // of each slot in entries_
    std::vector<std::uint32_t> slots_;   // of each particle
    std::vector<Neighbour> entries_;     // by slot, measured from the particles' origin; then those added since
};

}  // namespace berm
