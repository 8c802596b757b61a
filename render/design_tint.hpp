// Colours the ground by how far it is from the design: red to cut, green on grade, and blue to fill.
#pragma once

#include <optional>

#include "physics/worksite/design.hpp"
#include "render/decals.hpp"

namespace berm::render {

// sRGB and opacity, for ground that is this far above the design, m.
glm::vec4 cutFillColour(double above);

class DesignTint {
public:
    // It has about `quads` of them, at most.
    DesignTint(const Design& design, const GroundImage& ground, double quads);

    void noteChanges(std::span<const SampleRange> changed);
    void plan(FramePlan& plan);

private:
    static constexpr int kQuads = 12, kSide = kQuads + 1;  // of a plot

    struct Plot {
        Vec2 corner{0};
        std::vector<std::optional<double>> wanted;  // the design's heights, by rows
        std::shared_ptr<const Mesh> mesh;           // null while it is stale
    };

    Vec2 pointOf(const Plot& plot, int k) const { return plot.corner + spacing_ * Vec2(k % kSide, k / kSide); }
    std::shared_ptr<const Mesh> meshOf(const Plot& plot) const;

    const GroundImage& ground_;
    double spacing_ = 0;  // m
    std::vector<Plot> plots_;
};

}  // namespace berm::render
