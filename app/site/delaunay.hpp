// The Delaunay triangulation of points in plan.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace berm {

using TinFace = std::array<std::uint32_t, 3>;
using WholePlace = std::array<std::int32_t, 2>;  // whole numbers, so that which side of a line it lies on is exact

// Anticlockwise faces that cover the places' convex hull; none if they lie on one line. No place may be repeated.
// `progress` is called now and then with the share that is done.
std::vector<TinFace> delaunay(std::span<const WholePlace> places, const std::function<void(double)>& progress);

}  // namespace berm
