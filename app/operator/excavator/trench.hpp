// The trench that the demo operator means to dig, and the next bite to take out of it.
#pragma once

#include <optional>

#include "physics/world/world.hpp"

namespace berm {

// One level drag of the bucket toward the machine. Reaches are from the swing axis.
struct Bite {
    double entry = 0, exit = 0;  // m
    double level = 0;            // the edge's height, m
};

// A straight trench, dug from its far end while the machine backs along its line.
class Trench {
public:
    // Along the heading of a machine that stands at `at`, with an arm of this reach.
    Trench(const Vec2& at, double heading, double reach);

    double heading() const { return heading_; }

    // The point of the line that is this far ahead of a machine at `axis`.
    Vec2 ahead(const Vec2& axis, double reach) const { return origin_ + direction_ * (along(axis) + reach); }
    double along(const Vec2& point) const { return glm::dot(point - origin_, direction_); }

    // The next slice of what is left within reach, with about this area in side view (m^2). Nothing if too little is.
    std::optional<Bite> nextBite(const World& world, const Vec3& stand, double area) const;

private:
    Vec2 origin_, direction_;
    double heading_, reach_;
};

}  // namespace berm
