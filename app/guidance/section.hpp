// The ground and the design along a straight line.
#pragma once

#include <optional>
#include <vector>

#include "app/guidance/live_ground.hpp"
#include "physics/world/model.hpp"

namespace berm {

struct SectionPoint {
    double along = 0;              // m
    double ground = 0, start = 0;  // as it is, and as it was loaded, m
    std::optional<double> design;  // m
    bool unsurveyed = false;
};

// Some 70 points from `from` to `to` along the unit vector `way` through `origin`, leaving out those beyond the site's
// rim. Where the design ends, there is one more point at its edge.
std::vector<SectionPoint> cutSection(const Model& model, const LiveGround& ground, const Vec2& origin, const Vec2& way,
                                     double from, double to);

// The last place on the design, on the way from a point that is on it to one that is not.
Vec2 designEdge(const Model& model, Vec2 on, Vec2 off);

}  // namespace berm
