// Free rigid boxes that lie on the ground.
#pragma once

#include <span>
#include <vector>

#include "physics/multibody/ground_contact.hpp"
#include "physics/particles/surroundings.hpp"
#include "physics/terrain/terrain.hpp"
#include "physics/world/model.hpp"

namespace berm {

// A step calls these in the order given.
class Blocks {
public:
    void place(std::span<const Block> blocks, const Terrain& terrain, std::vector<Body>& bodies);

    void addRows(const Terrain& terrain, const Vec3& gravity, std::span<const Body> bodies, BodySolver& solver);

    // After the solve, and before the bodies move.
    void appendFootprints(std::span<const Body> bodies, const BodySolver& solver,
                          std::vector<Footprint>& footprints) const;
    void appendPlates(std::span<const Body> bodies, std::vector<Plate>& plates) const;

    // Of the block's centre.
    Pose pose(int block, std::span<const Body> bodies) const { return bodies[boxes_[block].body].pose; }
    void hash(Hasher& hasher) const;

private:
    // A point of a box's surface. A heightfield has no room for a hollow, so soil that buries a box fills its place
    // too. The point then goes on standing on the ground that it had before, and not on the soil above it.
    struct Point {
        Vec3 inBody{0};
        Vec2 seenAt{0};       // where it was in the last step
        GroundSample ground;  // what it stood over there
        double surface = 0;   // the terrain's height there, which is above that ground if the point is buried, m

        Touch meet(const Ground& terrain, const Vec3& position);
    };

    struct Box {
        BodyId body = kNoBody;
        Vec3 halfSize{0};
        Vec3 counts{0};  // of its points along each axis
        std::vector<Point> points;
        Stand stand;
    };

    std::vector<Box> boxes_;
};

}  // namespace berm
