// What a site's soils look like. Colours are linear.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "physics/soil/strata.hpp"
#include "render/plan/soil_look.hpp"

namespace berm::render {

using ColourBytes = std::array<std::uint8_t, 3>;  // sRGB

glm::vec3 linearColour(const ColourBytes& colour);

class Palette {
public:
    explicit Palette(const Soil& base = {}, std::span<const SoilLayer> layers = {});

    const glm::vec3& ofKind(std::size_t kind) const { return colours_.at(kind); }
    const glm::vec3& atDepth(double depth) const { return colours_[strata_.kindAt(depth)]; }
    std::span<const Strata::Layer> layers() const { return strata_.layers(); }

    int kinds() const { return strata_.kinds(); }
    const SoilLook& look(std::size_t kind) const { return looks_.at(kind); }
    const SoilLook& lookAtDepth(double depth) const { return looks_[strata_.kindAt(depth)]; }

    // Of the soil that is nearest in colour: all that a snapshot tells of spoil is its colour.
    const SoilLook& lookLike(const glm::vec3& colour) const;

    // The compaction that spoil of this colour has when freshly dug. For a mixture it is the most that any soil has, so
    // that spoil is never taken to be packed when it is not.
    float freshCompaction(const ColourBytes& colour) const;

private:
    Strata strata_;
    std::vector<glm::vec3> colours_;  // of each kind
    std::vector<SoilLook> looks_;
};

}  // namespace berm::render
