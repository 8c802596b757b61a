// The sun's views, from which shadows are drawn.
#pragma once

#include <vector>

#include "render/common/camera.hpp"

namespace berm::render {

inline constexpr int kMostCascades = 4;

// An orthographic view along the light. The matrix takes positions relative to the camera's eye.
struct SunView {
    glm::dmat4 matrix;
    double texel = 0;  // m
};

// Nested squares round the camera's subject, the finest first. They do not turn with the camera, so they serve every
// screen and mirror. `sun` points toward the light.
std::vector<SunView> sunViews(const Camera& camera, const Vec3& sun, int count, int mapSize);

}  // namespace berm::render
