// The coarse soil particles of the meso scale, as arrays.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "physics/core/hash.hpp"
#include "physics/core/mass.hpp"
#include "physics/core/math.hpp"

namespace berm {

// The solver may reorder the particles in any step. Between steps their owner may add, remove and resize them.
struct Particles {
    Vec3 origin{0};                 // positions are floats, measured from here
    std::vector<float> x, y, z;     // m
    std::vector<float> vx, vy, vz;  // m/s
    std::vector<float> wx, wy, wz;  // rad/s
    std::vector<float> radius;      // m
    std::vector<Mass> mass;
    std::vector<std::uint32_t> id;    // for life, and not used again
    std::vector<std::uint32_t> kind;  // of soil, 0 at first
    std::vector<std::uint32_t> age;   // the steps that it has been solved in
    std::vector<std::uint32_t> clod;  // that it was born in; the solver sets it, where there is cohesion
    std::vector<std::uint32_t> tag;   // the owner's, 0 at first: the solver only carries it along

    std::size_t size() const { return id.size(); }
    Vec3 position(std::size_t i) const { return origin + Vec3(x[i], y[i], z[i]); }
    Vec3 velocity(std::size_t i) const { return {vx[i], vy[i], vz[i]}; }

    // Appends a particle with no mass, which the caller then transfers to it. Returns its index.
    std::size_t add(const Vec3& position, const Vec3& velocity, double newRadius);

    // Drops the particles that have no mass left, and keeps the order of the others.
    void removeEmpty();

    // Moves the origin, and no particle.
    void rebase(const Vec3& newOrigin);

    void hash(Hasher& hasher) const;

    std::uint32_t nextId = 0;
};

}  // namespace berm
