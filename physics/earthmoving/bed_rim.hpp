// The edge of a bed, where resting soil that goes over a wall or out of the open rear becomes particles.
#pragma once

#include <vector>

#include "physics/earthmoving/bed_soil.hpp"
#include "physics/earthmoving/loose_soil.hpp"
#include "physics/earthmoving/particle_index.hpp"
#include "physics/multibody/body.hpp"

namespace berm {

class BedRim {
public:
    BedRim(const BedShape& shape, const BedSoil& soil);

    // Takes the soil that stands steeper above the rim than it can. Walls do not hold soil in a bed that is `upturned`.
    void shed(BedSoil& soil, const ParticleSizes& sizes, bool upturned);

    // Slides the whole load toward the open rear by up to `distance` m: less while soil is waiting there to leave.
    void slideOut(BedSoil& soil, const ParticleSizes& sizes, double distance);

    // Makes particles just outside the rim, wherever there is room. `pose` is the bed's, and `body` carries it.
    void release(const BedSoil& soil, const Pose& pose, const Body& body, double slidingSpeed, LooseSoil& loose);

    // Of the soil that is waiting to leave.
    void addMoments(Moments& moments) const;
    void addMass(Earth& earth) const;

    void hash(Hasher& hasher) const;

private:
    // The stretch of the rim beside one column. The rear's come first.
    struct Outlet {
        Cell cell;
        Vec3 sill{0};     // the middle of its outer edge, in the bed's frame
        Vec2 outward{0};  // unit
        Earth waiting;
        int idleSteps = 0;  // since soil last came
    };

    void pour(Outlet& outlet, const BedSoil& soil, const Pose& pose, const Vec3& velocity, LooseSoil& loose);
    bool roomAt(const Particles& particles, const Vec3& position, double radius);

    std::vector<Outlet> outlets_;
    std::uint64_t trials_ = 0;  // seeds the places that are tried for particles

    // Working memory.
    ParticleIndex index_;
    std::vector<ParticleIndex::Neighbour> near_;
};

}  // namespace berm
