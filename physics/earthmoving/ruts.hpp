// The rut that a tyre or a track makes as it rolls, and the hole that it digs when it spins.
#pragma once

#include <array>
#include <vector>

#include "physics/earthmoving/berms.hpp"

namespace berm {

// What is remembered of a rolling sole. Its *bed* is the ground that it has pressed ready for itself.
struct Rut {
    Vec2 centre{0}, along{1, 0}, reach{0};  // of the bed in the last step
    double age = 0;                         // s
    double load = 0, flat = 0;              // as the ground feels them: N, and half the length of the sole's flat, m
    double depth = 0;                       // that this pass adds, m
    double resistance = 0;                  // to rolling, over the load
    double ahead = 0;                       // what that tends to; negative if the sole met it going backward
    double owed = 0;                        // the depth that slip has sheared off and not yet moved, m
};

class Ruts {
public:
    // `load` is in N. A tyre that stands is let down only if `settling`. Returns whether it was.
    bool roll(Terrain& terrain, const Sole& sole, double load, double gravity, bool settling, Rut& rut);

private:
    class Pass;

    struct Place {
        Cell cell;
        Vec2 local{0};
    };

    // Working memory.
    std::array<std::vector<Place>, 3> entering_;  // the bed, from behind, from the sides and from ahead
    Berms berms_;
};

}  // namespace berm
