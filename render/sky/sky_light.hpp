// The light of one weather: the clear sky's, changed by cloud and fog, and exposed as an eye would adapt to it.
#pragma once

#include <memory>

#include "physics/world/weather.hpp"
#include "render/plan/texture.hpp"
#include "render/sky/light_uniforms.hpp"

namespace berm::render {

struct SkyLight {
    LightUniforms uniforms;  // less the extinction, the drift and the lamps, which change from frame to frame

    // The sky behind the clouds, laid out as a SkyDome. A light L is stored as the root of 1.01 L / (1 + L).
    std::shared_ptr<const Texture> table;

    double exposure = 1;  // from the units of render/sky/atmosphere.hpp
};

SkyLight skyLight(const Weather& weather);

// The mean extinction between the ground and an eye at this height above it, 1/m. Fog and haze thin upward.
double extinction(const Weather& weather, double eyeHeight);

}  // namespace berm::render
