#include "render/palette.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <sstream>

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
    }
}

bool Palette::growsGrass() const {
    constexpr double kLeastCohesion = 500;  // Pa
    const Soil& top = strata_.soil(strata_.kindAt(0));
    std::string name = top.name;
    std::transform(name.begin(), name.end(), name.begin(), [](unsigned char letter) {
        return std::isalpha(letter) != 0 ? static_cast<char>(std::tolower(letter)) : ' ';
    });
    std::istringstream words(name);
    for (std::string word; words >> word;) {
        if (word == "sand" || word == "gravel" || word == "stone") return false;
    }
    return top.cohesion >= kLeastCohesion;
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
