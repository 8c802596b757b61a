// Finds the weakest wedge of a wall by limit equilibrium.
#pragma once

#include <span>
#include <vector>

#include "physics/collision/footprint.hpp"
#include "physics/earthmoving/wall_spot.hpp"
#include "physics/earthmoving/wall_wedge.hpp"
#include "physics/terrain/slopes.hpp"

namespace berm {

class WallSurvey {
public:
    // The weakest wedge of the stretch round `spot`. Its safety is infinite if there is none, or a tool holds the face.
    WallWedge weakest(const Terrain& terrain, const Slopes& slopes, std::span<const Footprint> footprints,
                      const WallSpot& spot, double gravity);

    // How many columns the last survey weighed, which is its cost.
    int work() const { return work_; }

private:
    class Search;

    // A piece of a footprint.
    struct Load {
        double into = 0;   // m
        double force = 0;  // for each metre of wall, N/m
    };

    int work_ = 0;
    std::array<std::vector<Load>, WallWedge::kSections> loads_;
};

}  // namespace berm
