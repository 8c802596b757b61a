// Free rigid boxes that lie on the ground.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/earthmoving/subsoil.hpp"
#include "physics/multibody/ground_contact.hpp"
#include "physics/particles/surroundings.hpp"
#include "physics/world/model.hpp"

namespace berm {

// A step calls these in the order given.
class Blocks {
public:
    void place(std::span<const Block> blocks, const Terrain& terrain, std::vector<Body>& bodies);

    void addRows(const Terrain& terrain, const Vec3& gravity, std::span<const Body> bodies, BodySolver& solver);

    // After the solve, and before the bodies move.
    void appendFootprints(const BodySolver& solver, std::vector<Footprint>& footprints) const;
    void appendPlates(std::span<const Body> bodies, std::vector<Plate>& plates) const;

    // Of the block's centre.
    Pose pose(int block, std::span<const Body> bodies) const { return bodies[boxes_[block].body].pose; }
    const Stand& stand(int block) const { return boxes_[block].stand; }
    void hash(Hasher& hasher) const;

private:
    struct Box;

    // A point of a box's surface. It remembers the ground as it was before the box came, and how far that has given way
    // under it. So it feels neither the grid's coarse likeness of the box's own dent, nor soil that buries the box.
    struct Point {
        Vec3 inBody{0};
        Vec2 seenAt{0};       // where it was in the last step
        Vec2 takenAt{0};      // and where it last looked at the ground afresh
        GroundSample ground;  // what it stood over there
        double surface = 0;   // the terrain's height there, which is above that ground if the point is buried, m
        double sunk = 0;      // along that ground's normal, m
        double rate = 0;      // at which it has lately pressed into the ground, m/s

        Touch meet(const Terrain& terrain, const Vec3& position, const Box& box);
    };

    // The soil's compaction at one place under a box, taken before the box has changed it.
    struct Sounding {
        Vec2 at{0};
        CompactionCurve curve;
    };

    struct Box {
        BodyId body = kNoBody;
        Vec3 halfSize{0};
        Vec3 counts{0};  // of its points along each axis
        std::vector<Point> points;
        std::array<Sounding, 9> soundings{};  // the first is under its centre
        double give = 0;                      // the soil's elastic give under it, m
        bool dented = false, touching = false;
        Stand stand;
    };

    class OnGround;

    std::vector<Box> boxes_;
};

}  // namespace berm
