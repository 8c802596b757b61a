// Free rigid boxes that lie on the ground.
#pragma once

#include <span>

#include "physics/collision/footprint.hpp"
#include "physics/multibody/solver.hpp"
#include "physics/particles/surroundings.hpp"
#include "physics/terrain/terrain.hpp"
#include "physics/world/model.hpp"

namespace berm {

// A step calls these in the order given.
class Blocks {
public:
    void place(std::span<const Block>, const Terrain&, std::vector<Body>&) {}

    void addRows(const Terrain&, const Vec3&, std::span<const Body>, BodySolver&) {}

    // After the solve, and before the bodies move.
    void appendFootprints(std::span<const Body>, const BodySolver&, std::vector<Footprint>&) {}
    void appendPlates(std::span<const Body>, std::vector<Plate>&) const {}

    Pose pose(int, std::span<const Body>) const { return {}; }
    void hash(Hasher&) const {}
};

}  // namespace berm
