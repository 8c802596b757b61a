#include "render/plan/palette.hpp"

#include <algorithm>
#include <cmath>

namespace berm::render {
namespace {

constexpr float kGamma = 2.2F;

}  // namespace

glm::vec3 linearColour(const ColourBytes& colour) {
    static const std::array<float, 256> kLinear = [] {
        std::array<float, 256> table{};
        for (std::size_t k = 0; k < table.size(); ++k) table[k] = std::pow(static_cast<float>(k) / 255, kGamma);
        return table;
    }();
    return {kLinear[colour[0]], kLinear[colour[1]], kLinear[colour[2]]};
}

Palette::Palette(const Soil& base, std::span<const SoilLayer> layers) : strata_(base, layers) {
    for (int kind = 0; kind < strata_.kinds(); ++kind) {
        colours_.push_back(glm::pow(glm::vec3(colourOf(strata_.soil(kind))), glm::vec3(kGamma)));
        looks_.push_back(lookOf(strata_.soil(kind)));
    }
}

const SoilLook& Palette::lookLike(const glm::vec3& colour) const {
    const auto nearest = std::min_element(colours_.begin(), colours_.end(), [&](const auto& a, const auto& b) {
        return glm::dot(a - colour, a - colour) < glm::dot(b - colour, b - colour);
    });
    return looks_[nearest - colours_.begin()];
}

float Palette::freshCompaction(const ColourBytes& colour) const {
    constexpr double kSameColour = 3;  // of 255
    const Vec3 seen(colour[0], colour[1], colour[2]);
    double ofAny = 0, ofAlike = 0;
    for (int kind = 0; kind < strata_.kinds(); ++kind) {
        const Soil& soil = strata_.soil(kind);
        const double fresh = 1 / (1 + soil.swell);
        ofAny = std::max(ofAny, fresh);
        if (glm::distance(255.0 * colourOf(soil), seen) < kSameColour) ofAlike = std::max(ofAlike, fresh);
    }
    return static_cast<float>(ofAlike > 0 ? ofAlike : ofAny);
}

}  // namespace berm::render
