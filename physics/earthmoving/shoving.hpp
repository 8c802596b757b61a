// Resting soil against a face that is not a cutting one, such as a tool's back or side: its force, and where it goes.
#pragma once

#include "physics/terrain/terrain.hpp"

namespace berm {

// The force, N for each metre of the face, that shoves the soil above the level `foot` from a column along `away`.
// It is that of Coulomb's weakest wedge on a smooth face, so it counts a heap's true weight, and the strength of each
// soil that the plane runs through.
double shovingForce(const Terrain& terrain, Cell cell, const Vec2& away, double foot, double gravity);

// Lays `store`, which was shorn off at the level `foot`, on the open ground along `away` from a point. It goes to the
// lowest places of a heap at the angle of repose, since a pushed heap moves as a whole and does not rear up.
void shoveAlong(Terrain& terrain, const Vec2& point, const Vec2& away, double foot, Earth& store);

}  // namespace berm
