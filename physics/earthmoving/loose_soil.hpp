// The soil that is on the move: particles, and fluidized mass that fits no particle yet.
#pragma once

#include <cstdint>
#include <vector>

#include "physics/earthmoving/particle_sizes.hpp"
#include "physics/particles/particles.hpp"

namespace berm {

// The fluidized mass in one voxel, at its centre of mass. Keeping that centre lets it drift without smearing.
struct Parcel {
    Vec3 position{0};
    Mass mass = 0;
    std::uint64_t tag = 0;
};

struct LooseSoil {
    ParticleSizes sizes;
    Particles particles;
    std::vector<Parcel> parcels;

    // Moves soil from `store` to a new parcel.
    void fluidize(const Vec3& position, std::uint32_t tag, Mass& store, Mass amount) {
        if (amount <= 0 || store <= 0) return;
        transfer(store, parcels.emplace_back(Parcel{position, 0, tag}).mass, amount);
    }

    // Sets a particle's radius after its mass has changed.
    void resize(std::size_t particle) {
        particles.radius[particle] = static_cast<float>(sizes.radiusAt(particles.mass[particle]));
    }
};

}  // namespace berm
