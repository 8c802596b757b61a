// Where a straight cutting edge belongs on a design that need not be flat.
#pragma once

#include <array>
#include <optional>

#include "physics/worksite/design.hpp"

namespace berm {

struct EdgeLine {
    double height = 0;  // of its middle, m
    double rise = 0;    // from there to its left end, m
};

// The design under an edge, evenly from its right end to its left, m. Minus infinity where the design says nothing.
inline constexpr int kEachSideOfEdge = 4;
using UnderEdge = std::array<double, 2 * kEachSideOfEdge + 1>;

// Both ends are on the design, unless that would cut off a crown between them: then the edge lies on the crown, as the
// design does under its middle. A part that hangs over the design's rim or a hole carries on in line. Nothing unless
// the design is under its middle.
std::optional<EdgeLine> lineOver(const UnderEdge& heights);

// For an edge that reaches `half` to the left of `middle`, and as far to the right.
std::optional<EdgeLine> lineOnDesign(const Design& design, const Site& site, const Vec2& middle, const Vec2& half);

}  // namespace berm
