// Turns a wedge that has failed into moving soil.
#pragma once

#include <span>
#include <vector>

#include "physics/collision/footprint.hpp"
#include "physics/earthmoving/loose_soil.hpp"
#include "physics/earthmoving/particle_index.hpp"
#include "physics/earthmoving/wall_wedge.hpp"
#include "physics/terrain/terrain.hpp"

namespace berm {

class WallFall {
public:
    // Lets go as much of `wedge` as one step can afford, starting `from` m along the wall, and returns where it
    // stopped. The soil becomes particles while there is room for them, and otherwise loose ground that slides.
    double release(const WallWedge& wedge, double from, Terrain& terrain, LooseSoil& loose,
                   std::span<const Footprint> footprints);

private:
    // The part of a column that lies above the plane.
    struct Piece {
        Cell cell;
        double bottom = 0, top = 0;  // m
    };

    // A place for a particle.
    struct Seat {
        Vec3 position{0};
        double radius = 0;
        int kind = 0;
    };

    void findPieces(const WallWedge& wedge, double from, double to, Terrain& terrain,
                    std::span<const Footprint> footprints);
    void findSeats(const Terrain& terrain, double spacing);
    void breakUp(const WallWedge& wedge, Terrain& terrain, LooseSoil& loose, std::size_t room);
    void slump(const WallWedge& wedge, Terrain& terrain) const;

    // Working memory.
    std::vector<Piece> pieces_;
    std::vector<Seat> seats_;
    ParticleIndex index_;
    std::vector<ParticleIndex::Neighbour> neighbours_;
};

}  // namespace berm
