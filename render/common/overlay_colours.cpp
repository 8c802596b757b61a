#include "render/common/overlay_colours.hpp"

#include <algorithm>
#include <cmath>

#include "physics/world/snapshot.hpp"

namespace berm::render {

glm::vec3 ColourScale::at(float value) const {
    std::size_t k = 1;
    while (k + 1 < stops.size() && value > stops[k].value) ++k;
    const float share = (value - stops[k - 1].value) / (stops[k].value - stops[k - 1].value);
    return glm::mix(stops[k - 1].colour, stops[k].colour, std::clamp(share, 0.0F, 1.0F));
}

std::optional<glm::vec3> particleColour(const ParticleImage& particle, const Overlays& overlays, double usualDiameter) {
    if (overlays.has(Overlay::speed))
        return kSpeedScale.at(std::hypot(particle.velocity[0], particle.velocity[1], particle.velocity[2]));
    if (overlays.has(Overlay::size)) return kSizeScale.at(static_cast<float>(2 * particle.radius / usualDiameter));
    return std::nullopt;
}

}  // namespace berm::render
