// What stops a tool from going deeper: the soil that its teeth must push aside, the soil that it is full of, and rock.
#pragma once

#include "physics/earthmoving/tool.hpp"
#include "physics/terrain/terrain.hpp"

namespace berm {

// Each appends to the tool's ground contacts.
void meetSoilWithTeeth(Tool& tool, const Terrain& terrain, double gravity);
void meetSoilWithPlug(Tool& tool, double gravity);
void meetRock(Tool& tool, const Body& body, double rock);

}  // namespace berm
