// What shaders/air.glsl knows of the light. Colours are linear and already exposed.
#pragma once

#include <array>
#include <glm/vec4.hpp>

namespace berm::render {

struct LampUniforms {
    glm::vec4 position{0};   // w: the cosine at the edge of its cone
    glm::vec4 direction{0};  // w: 1 over the rise in that cosine to full strength
    glm::vec4 colour{0};     // on its axis, 1 m away
};

struct LightUniforms {
    glm::vec4 toKey{0};    // toward the sun or the moon, whichever casts the shadows; w: darkness
    glm::vec4 key{0};      // its light; w: wetness
    glm::vec4 sunward{0};  // level, toward the sun's bearing

    // A matt surface gets ambient + ambientUp n.z + ambientSunward (n . sunward).
    glm::vec4 ambient{0}, ambientUp{0}, ambientSunward{0};

    glm::vec4 haze{0};      // the horizon away from the sun; w: extinction, 1/m
    glm::vec4 hazeGlow{0};  // what is added toward the sun; w: the optical depth of the haze overhead
    glm::vec4 zenith{0};    // w: how far the cloud has closed to a sheet, 0 to 1

    glm::vec4 cloudLit{0}, cloudShade{0};
    glm::vec4 drift{0};  // xy: of the cloud texture; z: its value at a cloud's edge

    glm::vec4 toDisc{0};  // the sun or the moon as it is drawn; w: 1 for the moon
    glm::vec4 disc{0};    // w: the strength of the stars

    glm::vec4 lampState{0};  // x: how many there are; y: the scattering that shows their beams, 1/m
    std::array<LampUniforms, 16> lamps{};
};

}  // namespace berm::render
