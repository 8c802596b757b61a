// The state of a simulation.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "physics/earthmoving/earthworks.hpp"
#include "physics/machine/machine.hpp"
#include "physics/multibody/collider.hpp"
#include "physics/world/auto_blade.hpp"
#include "physics/world/blocks.hpp"
#include "physics/world/grain_ground.hpp"
#include "physics/world/model.hpp"
#include "physics/world/props.hpp"
#include "physics/world/site_life.hpp"
#include "physics/world/sling.hpp"

namespace berm {

// All that changes.
struct State {
    explicit State(const Model& model);

    std::int64_t steps = 0;
    std::vector<Body> bodies;  // the carriages of the rigs and then of the beds come first
    BodySolver solver;
    Collider collider;
    std::vector<MachineState> machines;
    std::vector<AutoBlade> autoBlades;  // one for each machine
    Blocks blocks;
    Props props;
    std::vector<Sling> slings;  // one for each machine
    Earthworks soil;
    std::optional<GrainGround> grains;  // if there are any, `soil` only places things, and never changes
    SiteLife worksite;
    std::vector<Thing> things;  // what each body belongs to, bar those of soil

    // Working memory.
    std::vector<Footprint> footprints;
    std::vector<Plate> obstacles;

    std::uint64_t hash() const;
};

}  // namespace berm
