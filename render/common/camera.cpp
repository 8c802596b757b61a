#include "render/common/camera.hpp"

#include <algorithm>
#include <cmath>

namespace berm::render {
namespace {

constexpr double kWidestScreen = radians(75);  // of a wrap of three

glm::dmat4 fromRows(const glm::dvec4& x, const glm::dvec4& y, const glm::dvec4& z, const glm::dvec4& w) {
    return glm::transpose(glm::dmat4(x, y, z, w));
}

}  // namespace

glm::dmat4 Camera::matrix(double aspect) const {
    return fromRows({(right() - shift.x * forward) / (halfHeight * aspect), 0},
                    {(shift.y * forward - up) / halfHeight, 0}, {0, 0, 0, nearest}, {forward, 0});
}

// Screens that wrap stand upright, so that their edges are parallel and the horizon runs straight across them. The
// pictures are shifted to look up or down, as with a view camera's rising front (Kooima 2008).
std::array<Camera, 3> threeScreens(const Camera& middle, double aspect) {
    std::array<Camera, 3> screens{middle, middle, middle};
    if (middle.upright == Vec3(0)) {
        screens[0].shift.x -= 2 * middle.halfHeight * aspect;
        screens[2].shift.x += 2 * middle.halfHeight * aspect;
        return screens;
    }
    const Vec3 ahead = glm::normalize(glm::cross(middle.upright, middle.right()));
    const double halfWidth = std::min(middle.halfHeight * aspect, std::tan(kWidestScreen / 2));
    const auto rise = [&](const Vec3& line) {
        const double pitch = std::atan2(glm::dot(line, middle.upright), glm::dot(line, ahead));
        return std::tan(std::clamp(pitch, radians(-65), radians(65)));
    };

    // They are lower than one screen's picture, and so slide further to keep the subject in sight.
    const double subject = rise(middle.subject - middle.eye), slack = 0.65 * halfWidth / aspect;
    const double shift = std::clamp(0.75 * rise(middle.forward), subject - slack, subject + slack);
    for (int k = 0; k < 3; ++k) {
        screens[k].forward = glm::angleAxis(2 * (1 - k) * std::atan(halfWidth), middle.upright) * ahead;
        screens[k].up = middle.upright;
        screens[k].halfHeight = halfWidth / aspect;
        screens[k].shift = {0, shift};
    }
    return screens;
}

}  // namespace berm::render
