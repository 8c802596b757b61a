// Draws smooth lines, arcs and lettering into a texture. The letters are its own, so a picture needs no font.
#pragma once

#include <string_view>

#include "physics/core/math.hpp"
#include "render/plan/texture.hpp"

namespace berm::render {

// Places are in units of `scale` texels, x to the right and y down. Colours are sRGB. It draws only from `low` to
// `high`.
class Canvas {
public:
    Canvas(Texture& texture, double scale, const Vec2& low, const Vec2& high);

    void clear(const Vec3& colour);
    void line(const Vec2& from, const Vec2& to, double width, const Vec3& colour);

    // Angles are clockwise from straight up, within half a turn of it.
    void arc(const Vec2& centre, double radius, double from, double to, double width, const Vec3& colour);

    // The part of a disc that is below a line through `through`, which is turned clockwise from level by `slope`.
    void segment(const Vec2& centre, double radius, const Vec2& through, double slope, const Vec3& colour);

    // `at` is on the base line: at the text's left end with an `align` of 0, and at its right with 1. It has digits,
    // capitals, the small letters of units, and . - / %; * is a degree sign. `height` is a capital's.
    void text(std::string_view words, const Vec2& at, double height, const Vec3& colour, double align = 0);

    // Marks its part of the texture as changed.
    void touch();

private:
    template <class Distance>
    void fill(const Vec2& low, const Vec2& high, const Vec3& colour, const Distance& distance);

    Texture& texture_;
    double scale_;
    glm::ivec2 low_, high_;  // in texels
};

}  // namespace berm::render
