// The solids by which machines, tools and beds run into things.
#pragma once

#include <span>

#include "physics/collision/bed_shape.hpp"
#include "physics/collision/shape.hpp"
#include "physics/collision/tool_shape.hpp"
#include "physics/multibody/collider.hpp"

namespace berm {

struct MachineModel;
struct MachineState;

// Each in the shape's own frame. A tool and a bed are hollow: they are made of their plates.
Solid toolSolid(const ToolShape& tool);
Solid bedSolid(const BedShape& bed);
Solid boxSolid(const Vec3& size);

// Puts a solid on a body, whose centre of mass is the origin of the solid's frame. Returns the hull's number.
int addHull(Solid solid, BodyId body, Collider& collider);

// Gives a machine that has just been placed its hulls: its solid shapes, tools, bed, tracks and tyres.
void addMachineHulls(const MachineModel& model, const MachineState& state, std::span<const Body> bodies,
                     Collider& collider);

}  // namespace berm
