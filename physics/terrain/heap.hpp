// Where soil that comes to rest joins the ground.
#pragma once

#include "physics/terrain/terrain.hpp"

namespace berm {

// Lays all of `store` on the ground as a low mound of `radius` round `point`. It goes neither onto the columns that a
// tool holds nor past them: under a tool it moves to the nearest open ground.
void heapUp(Terrain& terrain, const Vec2& point, double radius, Earth& store);
void heapUp(Terrain& terrain, const Vec2& point, double radius, int kind, Mass& store);

// Whether heapUp() would have to lift soil at `position` by more than `allowed`, out of the hollow that a tool keeps
// open.
bool inToolsHollow(const Terrain& terrain, const Vec3& position, double allowed);

}  // namespace berm
