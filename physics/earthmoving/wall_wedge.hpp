// A stretch of wall, and the wedge of it that would slide out first.
#pragma once

#include <array>

#include "physics/core/math.hpp"

namespace berm {

// The wall is seen in upright sections along its fall line, evenly spaced, with `origin` on the middle one. A place is
// given by how far it lies into the wall and along it from there.
struct WallWedge {
    static constexpr int kSections = 5;

    struct Section {
        double toe = 0, back = 0;  // where the plane leaves the face and the ground behind it, m into the wall
        double level = 0;          // of the toe, m

        // Where there is no face, or no soil above the plane, there is nothing to slide.
        bool slides() const { return back > toe; }
    };

    Vec2 origin{0};
    Vec2 inward{1, 0};           // unit
    double length = 0;           // along the wall, m
    double foot = 0, crest = 0;  // of the face in the middle section, m into the wall
    double rise = 0;             // tan theta, of the plane
    double safety = kInfinity;   // the strength on the plane over the shear on it
    std::array<Section, kSections> sections{};

    double spacing() const { return length / kSections; }
    double alongOf(int section) const { return (section + 0.5) * spacing() - length / 2; }
    Vec2 point(double into, double along) const { return origin + into * inward + along * Vec2(-inward.y, inward.x); }
    Vec2 place(const Vec2& point) const {
        return {glm::dot(point - origin, inward), glm::dot(point - origin, Vec2(-inward.y, inward.x))};
    }

    // The nearest section, blended with the next where both slide.
    Section sectionAt(double along) const {
        const double index = glm::clamp((along + length / 2) / spacing() - 0.5, 0.0, kSections - 1.0);
        const int first = glm::min(static_cast<int>(index), kSections - 2);
        const Section &a = sections[first], &b = sections[first + 1];
        const double share = index - first;
        if (!a.slides() || !b.slides()) return share < 0.5 ? a : b;
        return {glm::mix(a.toe, b.toe, share), glm::mix(a.back, b.back, share), glm::mix(a.level, b.level, share)};
    }
};

}  // namespace berm
