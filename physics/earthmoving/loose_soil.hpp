// The soil that is on the move: particles, and fluidized mass that fits no particle yet. Each is of one kind.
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
    std::uint32_t kind = 0;
    std::uint32_t tag = 0;
};

struct LooseSoil {
    ParticleSizes sizes;
    std::size_t mostParticles = 0;  // beyond these, soil stays fluidized
    Particles particles;
    std::vector<Parcel> parcels;

    // Moves `share` of `store` to new parcels.
    void fluidize(const Vec3& position, std::uint32_t tag, Earth& store, double share = 1) {
        for (std::uint32_t kind = 0; kind < kMostSoils; ++kind) {
            const Mass amount = shareOf(store.of[kind], share);
            if (amount > 0) transfer(store.of[kind], parcels.emplace_back(Parcel{position, 0, kind, tag}).mass, amount);
        }
    }

    // Turns a particle into a parcel. Particles::removeEmpty() then drops it.
    void dissolve(std::size_t k) {
        Parcel& parcel = parcels.emplace_back(Parcel{particles.position(k), 0, particles.kind[k], particles.tag[k]});
        transfer(particles.mass[k], parcel.mass, particles.mass[k]);
    }

    // Makes a particle of up to `radius` from `store`, and returns its index.
    std::size_t makeParticle(const Vec3& position, const Vec3& velocity, double radius, std::uint32_t kind,
                             Mass& store) {
        if (particles.size() == 0) particles.rebase(glm::round(position));
        const std::size_t k = particles.add(position, velocity, radius);
        particles.kind[k] = kind;
        transfer(store, particles.mass[k], sizes.massAt(radius, kind));
        resize(k);
        return k;
    }

    // Sets a particle's radius after its mass has changed.
    void resize(std::size_t k) {
        particles.radius[k] = static_cast<float>(sizes.radiusAt(particles.mass[k], particles.kind[k]));
    }
};

}  // namespace berm
