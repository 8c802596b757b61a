// The colours of the overlays, which their legend shares. All are sRGB, and some have an opacity.
#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>

#include "render/common/overlays.hpp"

namespace berm {
struct ParticleImage;
}

namespace berm::render {

inline constexpr glm::vec4 kWedge{0.25, 0.8, 1.0, 0.16}, kWedgeEdge{0.55, 0.92, 1.0, 0.9};
inline constexpr glm::vec4 kFailurePlane{1.0, 0.3, 0.75, 0.5}, kPlaneEdge{1.0, 0.6, 0.88, 1.0};
inline constexpr glm::vec4 kWedgeAggregate{0.2, 0.6, 1.0, 0.95}, kCarriedAggregate{0.35, 0.95, 0.4, 0.95};
inline constexpr glm::vec4 kToolForce{1.0, 0.2, 0.12, 1.0}, kPlaneForce{1.0, 0.92, 0.2, 1.0};
inline constexpr glm::vec4 kSoleForce{0.2, 0.95, 0.8, 1.0}, kSolidForce{1.0, 0.58, 0.12, 1.0};
inline constexpr glm::vec4 kFluid{0.72, 0.4, 1.0, 0.38}, kSelected{1.0, 0.75, 0.24, 1.0};
inline constexpr glm::vec4 kVelocity{1.0, 1.0, 1.0, 0.95}, kBorder{0.0, 0.0, 0.0, 0.7};
inline constexpr glm::vec4 kStartingLevel{1.0, 1.0, 1.0, 1.0};

inline constexpr glm::vec3 kSectionRock{0.5, 0.51, 0.54}, kSectionFloor{0.17, 0.19, 0.22};

// Of a soil on a section's face, from its own. Loose soil is paler.
inline glm::vec3 sectionColour(const glm::vec3& soil) {
    return glm::min(1.25F * soil + 0.03F, 1.0F);
}
inline glm::vec3 looseSectionColour(const glm::vec3& soil) {
    return glm::mix(sectionColour(soil), glm::vec3(1, 0.95, 0.85), 0.35F);
}

// An arrow's length goes as the root of its force, so that 1 kN and 100 kN both read. This one is a metre long, N.
inline constexpr double kMetreOfForce = 20e3;

// Colours run straight from each stop to the next, and are held beyond the ends.
struct ColourScale {
    struct Stop {
        float value;
        glm::vec3 colour;
    };
    std::array<Stop, 5> stops;

    glm::vec3 at(float value) const;
};

// m/s
inline constexpr ColourScale kSpeedScale{{{{0, {0.16, 0.24, 0.85}},
                                           {0.25, {0.1, 0.75, 0.9}},
                                           {0.5, {0.3, 0.88, 0.3}},
                                           {1, {1.0, 0.85, 0.15}},
                                           {3, {0.95, 0.15, 0.1}}}}};

// A particle's diameter over the usual one.
inline constexpr ColourScale kSizeScale{{{{0.7, {0.25, 0.12, 0.6}},
                                          {0.85, {0.62, 0.16, 0.66}},
                                          {1, {0.93, 0.36, 0.4}},
                                          {1.15, {1.0, 0.68, 0.2}},
                                          {1.3, {1.0, 0.98, 0.55}}}}};

// Density over the bank's.
inline constexpr ColourScale kCompactionScale{{{{0.7, {0.15, 0.35, 0.85}},
                                                {0.85, {0.3, 0.68, 0.92}},
                                                {1, {0.72, 0.72, 0.7}},
                                                {1.02, {0.98, 0.68, 0.2}},
                                                {1.1, {0.8, 0.1, 0.1}}}}};

inline glm::vec3 compactionColour(float compaction) {
    return kCompactionScale.at(compaction);
}

// None if particles have their soil's colour. `usualDiameter` is Readings::particleDiameter.
std::optional<glm::vec3> particleColour(const ParticleImage& particle, const Overlays& overlays, double usualDiameter);

}  // namespace berm::render
