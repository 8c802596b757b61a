// Finds the faces of walls in the ground.
#pragma once

#include <optional>
#include <span>

#include "physics/collision/footprint.hpp"
#include "physics/terrain/slopes.hpp"

namespace berm {

// Ground that is steeper than this is a face, in the soil that a column has at `level`.
double faceGradient(const Terrain& terrain, Cell cell, double level);

// A column on a steep face of firm soil.
struct WallSpot {
    Cell cell;
    Vec2 inward{1, 0};  // unit, up the fall line
};

// The steepest such column in `range`.
std::optional<WallSpot> findWall(const Terrain& terrain, const Slopes& slopes, const CellRange& range);

// A body also holds the rim of its own print, but that shores up no wall.
bool heldByTool(const Terrain& terrain, std::span<const Footprint> footprints, Cell cell);

}  // namespace berm
