// Finds a TIN's faces by place.
#pragma once

#include "app/site/survey_file.hpp"

namespace berm {

// A face as a plane over a triangle.
struct FacePlane {
    std::array<Vec2, 3> corners{};  // anticlockwise
    double level = 0;               // at the first corner
    Vec2 gradient{0};
    double lowest = 0, highest = 0;  // a little beyond its corners

    FacePlane(const Tin& tin, std::size_t face);

    // A point may be a micrometre off it, which beside a wall is far above or below.
    double heightAt(const Vec2& point) const {
        return glm::clamp(level + glm::dot(gradient, point - corners[0]), lowest, highest);
    }
    SiteBox box() const;
    bool holds(const Vec2& point) const;  // its edges included

    // From west to east, where the line at `y` crosses it. The second is below the first if it does not.
    Vec2 spanAt(double y) const;
};

// A tree of boxes, packed along a Z-order curve. Faces with no area in plan are left out.
class FaceIndex {
public:
    explicit FaceIndex(const Tin& tin);

    // Replaces `found` with the faces whose boxes touch this one.
    void find(const SiteBox& box, std::vector<std::uint32_t>& found) const;

    // All of them, with neighbours close together.
    const std::vector<std::uint32_t>& faces() const { return faces_; }

private:
    void collect(std::size_t level, std::size_t first, const SiteBox& box, std::vector<std::uint32_t>& found) const;

    std::vector<std::uint32_t> faces_;
    std::vector<std::vector<SiteBox>> levels_;  // the first has a box for each face
};

}  // namespace berm
