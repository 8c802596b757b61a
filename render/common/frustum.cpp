#include "render/common/frustum.hpp"

#include <algorithm>

namespace berm::render {
namespace {

// `reach` gives how far a body extends from its centre along a normal.
template <class Views, class Reach>
bool anySees(const Views& views, const Vec3& centre, const Reach& reach) {
    return std::any_of(views.begin(), views.end(), [&](const auto& planes) {
        return std::all_of(planes.begin(), planes.end(), [&](const glm::dvec4& plane) {
            return glm::dot(Vec3(plane), centre) + reach(Vec3(plane)) + plane.w >= 0;
        });
    });
}

}  // namespace

// Gribb and Hartmann (2001): -w <= x <= w and -w <= y <= w are four planes.
void Frustum::add(const glm::dmat4& matrix, const Vec3& eye) {
    const glm::dmat4 rows = glm::transpose(matrix);
    views_.push_back({rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]});
    for (glm::dvec4& plane : views_.back()) {
        if (const double length = glm::length(Vec3(plane)); length > 0) plane /= length;
        plane.w -= glm::dot(Vec3(plane), eye);
    }
}

bool Frustum::touches(const Vec3& low, const Vec3& high) const {
    const Vec3 half = (high - low) / 2.0;
    return anySees(views_, low + half, [&](const Vec3& normal) { return glm::dot(glm::abs(normal), half); });
}

bool Frustum::touches(const Vec3& centre, double radius) const {
    return anySees(views_, centre, [&](const Vec3&) { return radius; });
}

}  // namespace berm::render
