// What grains meet of a world's tools, beds, machines, blocks and props.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "physics/multibody/hull.hpp"
#include "physics/world/grain_bed.hpp"

namespace berm {

struct State;
class ToolGeometry;

struct Fitting {
    Hull hull;
    dem::Barrier surface;  // its friction and the like
    bool driven = false;   // it follows its path whatever is in the way
};

// A tool or a bed.
struct Carrier {
    Pose inBody;
    std::shared_ptr<const ToolGeometry> tool;  // null for a bed
    Vec3 bedSize{0};
    std::size_t first = 0, count = 1;  // its fittings

    // The loosened soil in it or, for a blade, ahead of it, kg. Those that are in it are marked in `carried`, by their
    // place, and any that are marked already are left out. `loose` is by id.
    double load(const Pose& body, const GrainBed& bed, std::span<const std::uint8_t> loose, double diameter,
                std::span<std::uint8_t> carried) const;
};

struct Fittings {
    std::vector<Fitting> all;
    std::vector<Carrier> carriers;  // the tools and then the beds, in the model's order
};

// Of a state that has just been made.
Fittings fitOut(const Model& model, const State& state);

}  // namespace berm
