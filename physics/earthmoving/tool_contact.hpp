// The outside of a tool against resting soil: the ground bears it up to the soil's strength, and then gives way.
#pragma once

#include <array>

#include "physics/earthmoving/tool.hpp"
#include "physics/terrain/terrain.hpp"

namespace berm {

// Holds working memory only.
class ToolContact {
public:
    // Finds the tool's ground contacts, holds the columns under it, and shoves aside the soil that it was forced into.
    void meetGround(Tool& tool, const Body& body, Terrain& terrain, double gravity);

private:
    struct Touch;

    // The touching columns are pooled by the face that they meet and the quarter of the tool that they lie under.
    struct Patch {
        double weight = 0;
        Vec3 point{0}, normal{0};   // weighted sums
        double depth = -kInfinity;  // the greatest, m
        double bearingArea = 0;     // m^2
        double cohesion = 0;        // summed over that area, N
        double shoving = 0;         // the force that shoves the soil aside, N
    };

    struct Spoil {
        Vec2 place;
        Mass mass;
    };

    static std::optional<Touch> touch(const Tool& tool, const Body& body, const Terrain& terrain, Cell cell,
                                      double margin);
    void press(const Touch& touch, const Terrain& terrain, Cell cell, double gravity, double margin);
    void makeContacts(Tool& tool, const Body& body, const Terrain& terrain, double gravity) const;

    std::array<Patch, 16> patches_;
    std::vector<Spoil> spoil_;
};

}  // namespace berm
