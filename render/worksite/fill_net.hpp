// A net in the air near the work, at the design's level, wherever the ground is still to be filled up to it.
#pragma once

#include <optional>
#include <vector>

#include "physics/worksite/design.hpp"
#include "render/plan/ground_image.hpp"
#include "render/plan/zone_pen.hpp"

namespace berm::render {

class FillNet {
public:
    // It reads both for as long as it lasts.
    FillNet(const Design& design, const GroundImage& ground) : design_(design), ground_(ground) {}

    // `offset` raises it above the design, m.
    void draw(double offset, Pen& pen);

private:
    void centreOn(const glm::ivec2& knot);

    const Design& design_;
    const GroundImage& ground_;
    std::optional<glm::ivec2> middle_;
    std::vector<std::optional<Vec3>> knots_;  // by rows; nothing where the design or the survey has no height
};

// The part of a line that is in front of the eye.
void lineAhead(Pen& pen, Vec3 from, Vec3 to, double width, const glm::vec4& colour);

}  // namespace berm::render
