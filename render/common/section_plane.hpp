// Where a section cuts the ground.
#pragma once

#include "physics/world/model.hpp"
#include "physics/world/readings.hpp"
#include "render/common/overlays.hpp"

namespace berm::render {

// Upright, in local axes.
struct SectionPlane {
    Vec2 through{0};
    Vec2 along{1, 0};  // unit
    Vec2 kept{0, 1};   // unit, square to it, toward the side that stays

    // Below 0 on the side that is cut away, m.
    double behind(const Vec3& point) const { return glm::dot(Vec2(point) - through, kept); }
};

// The side that the eye is on is cut away. It follows the tool of the machine that is sat in; failing that the first
// tool, the machine itself, or else it goes across the first block or through the middle of the site.
SectionPlane sectionPlane(const SectionPlace& place, const Model& model, const Readings& readings, std::size_t seat,
                          const Vec3& eye);

}  // namespace berm::render
