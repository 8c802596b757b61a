#pragma once

#include "app/scenario/json_reader.hpp"
#include "physics/collision/bed_shape.hpp"
#include "physics/collision/tool_shape.hpp"

namespace berm {

// A rig's or a machine's tool: width, profile, and optionally sides, friction_deg, adhesion and teeth.
ToolShape readTool(const JsonValue& tool);

// Reads the keys that give a shape, and leaves any others.
BedShape readBedShape(const JsonValue& bed);

}  // namespace berm
