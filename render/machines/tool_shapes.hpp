// The steelwork of a blade or bucket.
#pragma once

#include <vector>

#include "physics/collision/shape.hpp"
#include "physics/collision/tool_shape.hpp"

namespace berm::render {

// In the tool's frame. The plates lie outside the surface that the soil touches. A bucket's ears depend on the
// linkage, so they are among its machine's parts. A tooth that is `gapped` out leaves only its holder.
std::vector<Shape> toolShapes(const ToolShape& tool, bool gapped = false);

// The greater of the tool's width and its profile's reach from the cutting edge, m.
double toolSize(const ToolShape& tool);

}  // namespace berm::render
