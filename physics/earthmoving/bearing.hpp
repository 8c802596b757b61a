// The ground under the bodies that stand on it: it compacts, and where it cannot bear them it is pushed aside.
#pragma once

#include <span>
#include <vector>

#include "physics/earthmoving/ruts.hpp"

namespace berm {

class Bearing {
public:
    // After the solve, and before the slopes relax.
    void step(Terrain& terrain, std::span<const Footprint> footprints, double gravity);

    // The work that a sole lately did on the soil for each metre that it went, over its load.
    double rollingResistance(std::uint64_t sole) const;
    void hash(Hasher& hasher) const;

private:
    // What is remembered of a sole.
    struct Footing {
        std::uint64_t key = 0;
        double load = 0;  // that the ground has felt so far, N
        Rut rut{};
        std::int64_t away = 0;     // steps since it was last on the ground
        std::int32_t quiet = 0;    // counts the steps since the ground last gave way
        std::int32_t holding = 0;  // 1 while it keeps the sides of its print from sliding in
    };

    void bear(Terrain& terrain, const Sole& sole, double load, double gravity, Footing& footing);
    bool compact(Terrain& terrain, double pressure, double most) const;
    double capacity(const Terrain& terrain, const Sole& sole, double gravity) const;
    bool pushAside(Terrain& terrain, const Sole& sole, double depth, double spared);
    bool holdSides(Terrain& terrain, const Sole& sole) const;

    std::vector<Footing> footings_;

    // Working memory.
    std::vector<Footing> before_;
    Imprint imprint_;
    Berms berms_;
    Ruts ruts_;
};

}  // namespace berm
