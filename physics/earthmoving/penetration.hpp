// What a tool's teeth and edge meet head on: the soil that they must push aside, and the rock under it.
#pragma once

#include "physics/earthmoving/tool.hpp"
#include "physics/terrain/terrain.hpp"

namespace berm {

// Each appends to the tool's ground contacts.
void meetSoilWithTeeth(Tool& tool, const Terrain& terrain, double gravity);
void meetRock(Tool& tool, const Body& body, double rock);

}  // namespace berm
