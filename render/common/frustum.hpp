// What one or more views can see.
#pragma once

#include <array>
#include <glm/ext/matrix_double4x4.hpp>
#include <vector>

#include "physics/core/math.hpp"

namespace berm::render {

class Frustum {
public:
    // It sees nothing.
    Frustum() = default;

    // Within the four sides of a matrix that takes positions relative to `eye` to clip space.
    Frustum(const glm::dmat4& matrix, const Vec3& eye) { add(matrix, eye); }
    void add(const glm::dmat4& matrix, const Vec3& eye);

    // False only if the box or ball is wholly outside every view.
    bool touches(const Vec3& low, const Vec3& high) const;
    bool touches(const Vec3& centre, double radius) const;

private:
    std::vector<std::array<glm::dvec4, 4>> views_;  // planes with unit normals that point inward
};

}  // namespace berm::render
