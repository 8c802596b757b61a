// The deformers: a tool's bottom, back and sides against resting soil. The ground bears them up to its strength,
// compacts under them, and is shoved aside.
#pragma once

#include <array>

#include "physics/earthmoving/column_touch.hpp"

namespace berm {

// Holds working memory only.
class ToolContact {
public:
    // Starts the tool's ground contacts afresh, holds the columns under it, and moves the soil that gave way.
    void meetGround(Tool& tool, const Body& body, Terrain& terrain, double gravity);

private:
    // The touching columns are pooled by the face that they meet and the quarter of the tool that they lie under.
    struct Patch {
        double weight = 0;
        Vec3 point{0}, normal{0};                     // weighted sums
        Material soil;                                // likewise
        double depth = -kInfinity;                    // the greatest, m
        double bearingArea = 0;                       // m^2
        double right = kInfinity, left = -kInfinity;  // how far across the tool its columns lie, m
        double confinement = 0;                       // what soil heaped beside it adds to the load that it bears, N
        double shoving = 0;                           // the force that shoves the soil aside, N
        bool sole = false;                            // it is under a blade's sole
        bool upright = false;                         // it has a wall of soil against it
    };

    struct Spoil {
        Vec2 place;
        Earth earth;
        Vec2 away{0};  // unit, for soil that is shoved along; 0 for soil that is squeezed out
        double foot = 0;
    };

    void giveWay(const Tool& tool, const Vec3& velocity, Terrain& terrain, Cell cell, ColumnTouch& touch);
    void pool(const ColumnTouch& touch, const Terrain& terrain, Cell cell, double gravity, double reach);
    static SoilContact contactOf(const Patch& patch, const Tool& tool, const Body& body, double cell, double gravity);

    std::array<Patch, kGroundPatches> patches_;
    std::vector<Spoil> spoil_;
};

// After the solve: notes how far each ground contact is strained, and the pressure under it.
void finishGroundContacts(Tool& tool, std::span<const Body> bodies, const BodySolver& solver);

}  // namespace berm
