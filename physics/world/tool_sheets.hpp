// A blade or bucket as grains meet it. docs/contributor/grains.md gives the reasons.
#pragma once

#include "physics/collision/solid.hpp"
#include "physics/collision/tool_shape.hpp"

namespace berm {

// In the tool's frame.
struct ToolSheets {
    Solid faces;
    Solid edges;              // that lead the faces into the soil
    double inset = 0;         // of the edges, m; see dem::Barrier
    double edgeFriction = 0;  // a coefficient
};

// The edges are bevels that act on the spheres' centres, so they are as sharp as the tool's own.
ToolSheets sheetsForSpheres(const ToolShape& tool, double diameter);

// The edge is a smooth wire.
ToolSheets sheetsForShapes(const ToolShape& tool, double diameter);

// A continuum meets the plates as they are.
Solid sheetsForContinuum(const ToolShape& tool, double spacing);

}  // namespace berm
