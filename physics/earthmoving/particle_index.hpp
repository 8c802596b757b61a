// Finds the particles near a point, while particles are being added.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "physics/particles/particles.hpp"

namespace berm {

class ParticleIndex {
public:
    // Lists the particles that have mass. Searches will reach `reach` metres.
    void build(const Particles& particles, double reach) {
        perMetre_ = static_cast<float>(1 / reach);
        next_.clear();
        heads_.assign(std::bit_ceil(4 * particles.size() + 4096), -1);
        while (next_.size() < particles.size()) addNext(particles);
    }

    // Lists the first particle that is not listed yet.
    void addNext(const Particles& particles) {
        const std::size_t k = next_.size();
        int& head = heads_[slot(bin(particles.x[k]), bin(particles.y[k]), bin(particles.z[k]))];
        next_.push_back(head);
        if (particles.mass[k] > 0) head = static_cast<int>(k);
    }

    // Calls visit(particle, distance) for each particle whose centre is within reach of `point`.
    template <class Visit>
    void forNear(const Particles& particles, const Vec3& point, const Visit& visit) const {
        const glm::vec3 at(point - particles.origin);
        const int x = bin(at.x), y = bin(at.y), z = bin(at.z);
        const float reachSquared = 1 / (perMetre_ * perMetre_);
        for (int dz = -1; dz <= 1; ++dz) {
            for (int dy = -1; dy <= 1; ++dy) {
                for (int dx = -1; dx <= 1; ++dx) {
                    for (int k = heads_[slot(x + dx, y + dy, z + dz)]; k >= 0; k = next_[k]) {
                        const glm::vec3 apart = glm::vec3(particles.x[k], particles.y[k], particles.z[k]) - at;
                        const float squared = glm::dot(apart, apart);
                        if (squared < reachSquared) visit(static_cast<std::size_t>(k), std::sqrt(squared));
                    }
                }
            }
        }
    }

private:
    // Truncation, from far enough below zero to round the same way everywhere on a site.
    int bin(float coordinate) const { return static_cast<int>(static_cast<double>(coordinate * perMetre_) + 1e8); }

    // The strides keep the 27 bins of one search in different slots.
    std::size_t slot(int x, int y, int z) const {
        return (static_cast<unsigned>(x) + 37U * static_cast<unsigned>(y) + 1087U * static_cast<unsigned>(z)) &
               (heads_.size() - 1);
    }

    float perMetre_ = 1;
    std::vector<int> heads_, next_;
};

}  // namespace berm
