// A straight lane for a dozer to work, and the ground along it.
#pragma once

#include <vector>

#include "physics/world/world.hpp"

namespace berm {

struct Lane {
    Vec2 start{0};     // where the blade begins to cut
    Vec2 along{1, 0};  // unit
    double length = 0;

    Vec2 left() const { return {-along.y, along.x}; }
    Vec2 at(double station, double offset = 0) const { return start + station * along + offset * left(); }

    // (station, offset to the left) of a point, m.
    Vec2 place(const Vec2& point) const { return {glm::dot(point - start, along), glm::dot(point - start, left())}; }

    Lane shifted(double offset) const { return {at(0, offset), along, length}; }

    // The part that leaves `behind`, `ahead` and `beside` metres to the site's rim. Its length is 0 if there is none.
    Lane within(const Site& site, double behind, double ahead, double beside) const;
};

// The ground along a lane as it lay before a pass, with its bumps smoothed out. A blade that follows this, and not its
// own tracks, does not let a washboard grow.
class LaneSurvey {
public:
    void take(const World& world, const Lane& lane, double width);

    double height(double station) const;

private:
    std::vector<double> heights_{0, 0};
};

}  // namespace berm
