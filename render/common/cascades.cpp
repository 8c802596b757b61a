#include "render/common/cascades.hpp"

#include <algorithm>
#include <cmath>

namespace berm::render {
namespace {

constexpr double kLeastRadius = 12;  // of the finest cascade, which takes in an excavator at full reach, m
constexpr double kGrowth = 3.2;      // from one cascade to the next

// The centre moves by whole texels, or the edges of shadows would crawl.
SunView sunView(const Camera& camera, const Vec3& sun, double radius, int mapSize) {
    const double texel = 2 * radius / mapSize, depth = 8 * radius;
    const Vec3 across = glm::normalize(glm::cross(std::abs(sun.z) < 0.999 ? Vec3(0, 0, 1) : Vec3(0, 1, 0), sun));
    const auto row = [&](const Vec3& axis) {
        const double centre = texel * std::round(glm::dot(axis, camera.subject) / texel);
        return glm::dvec4(axis, glm::dot(axis, camera.eye) - centre) / radius;
    };
    const glm::dvec4 toward(sun / depth, 0.5 + glm::dot(sun, camera.eye - camera.subject) / depth);
    return {glm::transpose(glm::dmat4(row(across), row(glm::cross(across, sun)), toward, {0, 0, 0, 1})), texel};
}

}  // namespace

std::vector<SunView> sunViews(const Camera& camera, const Vec3& sun, int count, int mapSize) {
    // The radius goes in steps, for the same reason.
    const double wanted =
        std::max(1.0, (count > 1 ? 0.5 : 0.7) * glm::distance(camera.eye, camera.subject) / kLeastRadius);
    double radius = kLeastRadius * std::pow(1.5, std::ceil(std::log(wanted) / std::log(1.5)));
    std::vector<SunView> views;
    for (int k = 0; k < count; ++k, radius *= kGrowth) views.push_back(sunView(camera, sun, radius, mapSize));
    return views;
}

}  // namespace berm::render
