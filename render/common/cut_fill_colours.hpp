// The colours of cut and fill, which the ground and the cab's displays share. All are sRGB.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec3.hpp>

namespace berm::render {

inline constexpr double kOnGrade = 0.05;  // ground within this of the design is green, m
inline constexpr double kFarOff = 2;      // ground this far from it has the deepest colour, m

inline constexpr glm::vec3 kOnGradeColour{0.15, 0.85, 0.3};
inline constexpr glm::vec3 kThinCutColour{1, 0.62, 0.3}, kDeepCutColour{0.85, 0.06, 0.08};
inline constexpr glm::vec3 kThinFillColour{0.45, 0.8, 1}, kDeepFillColour{0.1, 0.2, 0.95};

// 0 at the edge of the green, to 1 when far off. It goes as the logarithm, so that 0.1 m and 1 m both read.
inline double cutFillDepth(double above) {
    return std::clamp(std::log(std::max(std::abs(above), kOnGrade) / kOnGrade) / std::log(kFarOff / kOnGrade), 0.0,
                      1.0);
}

// Of ground that is this far above the design, m: red to cut, green on grade, and blue to fill.
inline glm::vec3 cutFillShade(double above) {
    if (std::abs(above) <= kOnGrade) return kOnGradeColour;
    const auto depth = static_cast<float>(cutFillDepth(above));
    return above > 0 ? glm::mix(kThinCutColour, kDeepCutColour, depth)
                     : glm::mix(kThinFillColour, kDeepFillColour, depth);
}

}  // namespace berm::render
