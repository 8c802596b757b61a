// Where the eye and the sun are, and what each of them sees.
#pragma once

#include <array>
#include <glm/ext/matrix_double4x4.hpp>

#include "physics/core/math.hpp"

namespace berm::render {

// Matrices take a position relative to the eye, so that floats lose nothing far out on a site, to Vulkan's clip space.
struct Camera {
    Vec3 eye{0};
    Vec3 forward{1, 0, 0}, up{0, 0, 1};
    double halfHeight = 0.4;  // tangent of half the vertical field of view
    Vec3 subject{0};          // shadows are drawn round this point
    Vec2 shift{0};            // of the picture's middle from `forward`, right and up, as tangents
    double nearest = 0.08;    // that is drawn, along `forward`, m
    Vec3 upright{0};          // the unit axis that three screens wrap round. If it is 0, they lie in one plane

    Vec3 right() const { return glm::cross(forward, up); }

    // Through the picture's middle. It goes 1 m along `forward`.
    Vec3 middleRay() const { return forward + shift.x * right() + shift.y * up; }

    // Depth is 1 at the near plane and 0 at infinity, which spreads a float's precision evenly (Reed 2015).
    glm::dmat4 matrix(double aspect) const;
};

// The cameras of three screens of this aspect, from the left, which meet edge to edge.
std::array<Camera, 3> threeScreens(const Camera& middle, double aspect);

}  // namespace berm::render
