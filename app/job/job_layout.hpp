// Sets a job out on its site: where the machine starts, and where fill, spoil and stakes go. Local axes.
#pragma once

#include <optional>
#include <vector>

#include "app/job/job_machine.hpp"
#include "physics/world/model.hpp"

namespace berm {

struct JobLayout {
    Vec2 start{0};
    double heading = 0;              // rad
    std::optional<Earthwork> bench;  // to be levelled for the machine, where all the ground is too steep

    std::optional<Earthwork> heap;  // of soil to fill with
    double heapVolume = 0;          // m^3
    double heapReach = 0;           // from its middle to its farthest toe, m
    std::optional<Vec2> from, to;   // the heap's middle, and the place for spoil

    std::vector<Stake> stakes;
    std::vector<Vec2> edge;  // round the work, closed
};

// Of a model that has its site and one surface for a design. `borrow` is the soil to be brought, and `spoil` what will
// be left over, m^3. The stakes are marked in `heightUnit`, m.
JobLayout layOutJob(const Model& model, const JobMachine& machine, double borrow, double spoil, double heightUnit);

// On level, measured ground near the site's middle.
JobLayout layOutFreePlay(const Site& site, const JobMachine& machine);

// How much ground a job needs round it, m.
double roomRound(double borrow);

}  // namespace berm
