// The face that a section leaves: its strata and loose soil, the starting level and a scale of depth.
#pragma once

#include <map>
#include <memory>

#include "render/common/section_plane.hpp"
#include "render/plan/ground_image.hpp"
#include "render/plan/zone_pen.hpp"

namespace berm::render {

class SectionFace {
public:
    SectionFace(const Model& model, const GroundImage& ground);

    void accept(const Snapshot& snapshot);

    // Returns the face and the floor before it, relative to the eye, for shaders/overlay_section.*. `onFace` is for
    // lines that solids should hide, and `over` for the scale.
    Mesh draw(const SectionPlane& plane, double aspect, Pen& onFace, Pen& over) const;

private:
    struct Column;
    class Drawing;

    Column columnAt(const SectionPlane& plane, double along, double middle) const;
    double sunkAt(int i, int j) const;

    const GroundImage& ground_;
    Strata strata_;
    std::map<std::pair<int, int>, std::shared_ptr<const TileImage>> tiles_;
};

}  // namespace berm::render
