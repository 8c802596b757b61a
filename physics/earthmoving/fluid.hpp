// Fluidized mass: it feeds the particles near it, makes new ones where there is room, and drifts with them.
#pragma once

#include <span>
#include <utility>

#include "physics/earthmoving/loose_soil.hpp"
#include "physics/earthmoving/particle_index.hpp"
#include "physics/earthmoving/tool.hpp"
#include "physics/terrain/terrain.hpp"

namespace berm {

// Holds working memory only.
class FluidFlow {
public:
    void step(LooseSoil& loose, Terrain& terrain, std::span<const Tool> tools, std::span<const Body> bodies);

private:
    class Pass;

    void mergeParcels(LooseSoil& loose);

    ParticleIndex index_;
    std::vector<ParticleIndex::Neighbour> nearParcel_, nearTrial_;
    std::vector<float> startRadius_;  // of each particle, before it was fed in this step
    std::vector<std::pair<std::uint64_t, int>> order_;
    std::vector<Parcel> merged_;
};

}  // namespace berm
