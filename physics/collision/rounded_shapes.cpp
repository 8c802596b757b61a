// Boxes, cylinders and prisms as dilated polyhedra.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "physics/collision/convex.hpp"

namespace berm {
namespace {

using Outline = std::vector<Vec2>;
using Ring = std::vector<int>;  // corners of an outline, anticlockwise

// Above 0 where the path a, b, c turns left.
double turn(const Vec2& a, const Vec2& b, const Vec2& c) {
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

Convex sweep(const Outline& outline, double halfWidth, double radius, const Pose& pose) {
    std::vector<Vec3> points;
    for (const Vec2& point : outline) {
        points.emplace_back(point.x, -halfWidth, point.y);
        points.emplace_back(point.x, halfWidth, point.y);
    }
    return moved(convexHull(points, radius), pose);
}

// Anticlockwise, with no corner repeated.
Outline tidy(std::span<const Vec2> outline) {
    Outline result;
    double area = 0;
    for (std::size_t k = 0; k < outline.size(); ++k) {
        const Vec2& next = outline[(k + 1) % outline.size()];
        area += turn(Vec2(0), outline[k], next);
        if (outline[k] != next) result.push_back(outline[k]);
    }
    if (area < 0) std::reverse(result.begin(), result.end());
    return result;
}

// The most that an outline can be drawn in by and keep its form: under half of any corner's distance from a side.
double room(const Outline& outline) {
    double least = kInfinity;
    for (std::size_t k = 0; k < outline.size(); ++k) {
        const Vec2 from = outline[k], to = outline[(k + 1) % outline.size()];
        for (const Vec2& point : outline) {
            if (point == from || point == to) continue;
            const double share = std::clamp(glm::dot(point - from, to - from) / glm::dot(to - from, to - from), 0., 1.);
            least = std::min(least, glm::distance(point, from + share * (to - from)));
        }
    }
    return 0.4 * least;
}

Outline drawnIn(const Outline& outline, double distance) {
    const auto inward = [&](std::size_t k) {
        const Vec2 along = glm::normalize(outline[(k + 1) % outline.size()] - outline[k]);
        return Vec2(-along.y, along.x);
    };
    Outline result;
    for (std::size_t k = 0; k < outline.size(); ++k) {
        const Vec2 a = inward((k + outline.size() - 1) % outline.size()), b = inward(k);
        result.push_back(outline[k] + distance * (a + b) / std::max(1 + glm::dot(a, b), 0.1));
    }
    return result;
}

bool isConvex(const Outline& outline, const Ring& ring) {
    for (std::size_t k = 0; k < ring.size(); ++k) {
        const auto at = [&](std::size_t step) { return outline[ring[(k + step) % ring.size()]]; };
        if (turn(at(0), at(1), at(2)) < -1e-12) return false;
    }
    return true;
}

// Cuts off ears, the one with the shortest cut first, until what is left is convex.
std::vector<Ring> clipEars(const Outline& outline) {
    Ring rest(outline.size());
    std::iota(rest.begin(), rest.end(), 0);
    std::vector<Ring> rings;
    while (rest.size() > 3 && !isConvex(outline, rest)) {
        Ring best;
        double shortest = kInfinity;
        for (std::size_t k = 0; k < rest.size(); ++k) {
            const Ring ear{rest[k], rest[(k + 1) % rest.size()], rest[(k + 2) % rest.size()]};
            const Vec2 a = outline[ear[0]], b = outline[ear[1]], c = outline[ear[2]];
            const auto inside = [&](int other) {
                const Vec2& p = outline[other];
                return p != a && p != b && p != c && std::min({turn(a, b, p), turn(b, c, p), turn(c, a, p)}) > -1e-12;
            };
            if (turn(a, b, c) <= 0 || glm::distance(a, c) >= shortest) continue;
            if (std::any_of(rest.begin(), rest.end(), inside)) continue;
            best = ear;
            shortest = glm::distance(a, c);
        }
        if (best.empty()) break;
        std::erase(rest, best[1]);
        rings.push_back(best);
    }
    rings.push_back(rest);
    return rings;
}

// The two rings as one, or nothing if they share no side.
Ring joined(Ring a, Ring b) {
    for (std::size_t i = 0; i < a.size(); ++i, std::rotate(a.begin(), a.begin() + 1, a.end())) {
        for (std::size_t j = 0; j < b.size(); ++j, std::rotate(b.begin(), b.begin() + 1, b.end())) {
            if (a.back() != b.front() || b.back() != a.front()) continue;
            a.insert(a.end(), b.begin() + 1, b.end() - 1);
            return a;
        }
    }
    return {};
}

// Takes out every cut that convexity does not need (Hertel and Mehlhorn 1983).
std::vector<Ring> convexParts(const Outline& outline) {
    std::vector<Ring> rings = clipEars(outline);
    for (std::size_t i = 0; i < rings.size(); ++i) {
        for (std::size_t j = i + 1; j < rings.size(); ++j) {
            const Ring both = joined(rings[i], rings[j]);
            if (both.empty() || !isConvex(outline, both)) continue;
            rings[i] = both;
            rings.erase(rings.begin() + static_cast<std::ptrdiff_t>(j));
            j = i;
        }
    }
    return rings;
}

}  // namespace

Convex roundedBox(const Vec3& size, double rounding, const Pose& pose) {
    const double radius = std::min({rounding, size.x / 2, size.y / 2, size.z / 2});
    const Vec3 half = size / 2.0 - radius;
    return sweep({{-half.x, -half.z}, {half.x, -half.z}, {half.x, half.z}, {-half.x, half.z}}, half.y, radius, pose);
}

Convex roundedCylinder(double diameter, double length, double rounding, const Pose& pose, int sides) {
    const double radius = std::min({rounding, diameter / 2, length / 2});
    // The core has the area of the circle that it stands for.
    const double sector = 2 * kPi / sides, toCorner = (diameter / 2 - radius) * std::sqrt(sector / std::sin(sector));
    Outline outline;
    for (int k = 0; k < sides; ++k) {
        outline.push_back(toCorner * Vec2(std::sin((k + 0.5) * sector), -std::cos((k + 0.5) * sector)));
    }
    return sweep(outline, length / 2 - radius, radius, pose);
}

std::vector<Convex> roundedPrism(std::span<const Vec2> outline, double width, double rounding, const Pose& pose) {
    const Outline outer = tidy(outline);
    if (outer.size() < 3) return {};
    const double radius = std::min({rounding, width / 2, room(outer)});
    const Outline core = drawnIn(outer, radius);
    std::vector<Convex> pieces;
    for (const Ring& ring : convexParts(core)) {
        Outline part;
        for (const int corner : ring) part.push_back(core[corner]);
        pieces.push_back(sweep(part, width / 2 - radius, radius, pose));
    }
    return pieces;
}

}  // namespace berm
