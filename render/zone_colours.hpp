// The key to the zones view, which a legend shares.
#pragma once

#include <glm/vec4.hpp>

namespace berm::render {

// sRGB and opacity.
inline constexpr glm::vec4 kWedge{0.25, 0.8, 1.0, 0.1}, kWedgeEdge{0.55, 0.92, 1.0, 0.75};
inline constexpr glm::vec4 kFailurePlane{1.0, 0.3, 0.75, 0.38};
inline constexpr glm::vec4 kWedgeAggregate{0.2, 0.6, 1.0, 0.9}, kCarriedAggregate{0.35, 0.95, 0.4, 0.9};
inline constexpr glm::vec4 kToolForce{1.0, 0.2, 0.12, 1.0}, kPlaneForce{1.0, 0.92, 0.2, 1.0};
inline constexpr glm::vec4 kVelocity{1.0, 1.0, 1.0, 0.95}, kBorder{0.0, 0.0, 0.0, 0.7};

inline constexpr double kMetreOfForce =
    20e3;  // N. An arrow's length goes as the root, so that 1 kN and 100 kN both read

}  // namespace berm::render
