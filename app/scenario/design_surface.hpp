// A design from a file, as the worksite asks for it.
#pragma once

#include <vector>

#include "app/site/landform.hpp"
#include "physics/worksite/design.hpp"

namespace berm {

// The smallest rectangle, at any angle, round the part of a design that lies in a box, less what of it lies outside the
// box. It is anticlockwise, in site metres, and empty if there is no such part.
std::vector<Vec2> outlineOf(const Landform& design, const SiteBox& box);

// The design, raised by `offset` m, inside an outline in the local axes of `origin`. It has no surface if the design
// has nothing there.
Earthwork earthworkOf(const Landform& design, std::vector<Vec2> outline, const Vec3& origin, double offset);

}  // namespace berm
