#include "physics/core/plane.hpp"

#include <algorithm>
#include <utility>

namespace berm {

// Andrew's monotone chain.
std::vector<Vec2> planeHull(std::vector<Vec2> points, double straight) {
    std::sort(points.begin(), points.end(),
              [](const Vec2& a, const Vec2& b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); });
    std::vector<Vec2> hull;
    for (int half = 0; half < 2 && !points.empty(); ++half) {
        const std::size_t least = hull.size() + 2;
        for (const Vec2& point : points) {
            while (hull.size() >= least && cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= straight)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return hull;
}

}  // namespace berm
