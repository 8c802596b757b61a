#include "physics/collision/manifold.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr int kMostCorners = 32;    // a face with more is thinned out
constexpr double kFacing = 0.5;     // a face is no side of the patch if its normal's cosine to the contact's is less
constexpr double kParallel = 0.1;   // the sine of the angle within which two edges lie along each other
constexpr double kDistinct = 0.02;  // points nearer than this share of the smaller piece's reach are one

// A face, an edge or a vertex.
struct Side {
    std::array<Vec3, 2 * kMostCorners + 2> corners;
    int count = 0;
    Vec3 normal{0};  // of a face; for the others, of the plane through them that best faces the contact

    void add(const Vec3& corner) {
        if (count < std::ssize(corners)) corners[count++] = corner;
    }
};

// The side of a piece that best faces along `direction`, among those that hold its closest feature.
void findSide(const Convex& convex, const Vec3& direction, std::span<const std::int32_t> feature, Side& side) {
    const int vertex = feature[0];
    const Convex::Face* best = nullptr;
    double most = kFacing;
    for (const int f : convex.facesAt[vertex]) {
        const Convex::Face& face = convex.faces[f];
        const auto holds = [&](int v) { return std::count(face.corners.begin(), face.corners.end(), v) > 0; };
        const double facing = glm::dot(face.normal, direction);
        if (facing > most && std::all_of(feature.begin() + 1, feature.end(), holds)) {
            most = facing;
            best = &face;
        }
    }
    if (best != nullptr) {
        const std::size_t stride = (best->corners.size() - 1) / kMostCorners + 1;
        for (std::size_t k = 0; k < best->corners.size(); k += stride) side.add(convex.vertices[best->corners[k]]);
        side.normal = best->normal;
        return;
    }
    side.add(convex.vertices[vertex]);
    side.normal = direction;
    double least = kFacing;
    for (const int next : convex.neighbours[vertex]) {
        const Vec3 along = glm::normalize(convex.vertices[next] - convex.vertices[vertex]);
        const double rise = glm::dot(along, direction);
        if (std::abs(rise) >= least) continue;
        least = std::abs(rise);
        side.count = 1;
        side.add(convex.vertices[next]);
        side.normal = glm::normalize(direction - rise * along);
    }
}

// Keeps the part of a side in which (x - origin) . inward >= 0 (Sutherland and Hodgman 1974).
void clip(Side& side, const Vec3& origin, const Vec3& inward) {
    const auto height = [&](const Vec3& point) { return glm::dot(point - origin, inward); };
    const auto inside = [&](const Vec3& point) { return height(point) >= 0; };
    if (std::all_of(side.corners.begin(), side.corners.begin() + side.count, inside)) return;
    Side kept;
    for (int k = 0; k < side.count; ++k) {
        const Vec3 &from = side.corners[k], &to = side.corners[k + 1 == side.count ? 0 : k + 1];
        if (inside(from)) kept.add(from);
        if (inside(from) != inside(to) && (side.count > 2 || k == 0)) {
            kept.add(glm::mix(from, to, height(from) / (height(from) - height(to))));
        }
    }
    std::copy_n(kept.corners.begin(), kept.count, side.corners.begin());
    side.count = kept.count;
}

// Cuts `side` down to what lies over `base`, which faces it along `up`.
void clipTo(Side& side, const Side& base, const Vec3& up) {
    if (base.count > 2) {
        for (int k = 0; k < base.count && side.count > 0; ++k) {
            clip(side, base.corners[k], glm::cross(up, base.corners[(k + 1) % base.count] - base.corners[k]));
        }
        return;
    }
    if (base.count == 2 && side.count == 2) {
        const Vec3 along = glm::normalize(base.corners[1] - base.corners[0]);
        if (std::abs(glm::dot(glm::cross(along, glm::normalize(side.corners[1] - side.corners[0])), up)) < kParallel) {
            clip(side, base.corners[0], along);
            clip(side, base.corners[1], -along);
            return;
        }
    }
    side.count = 0;
}

using Point = Manifold::Point;

// Takes the first point, the one farthest from it, and those farthest to either side of the line between them.
Manifold spread(std::span<const Point> points, const Vec3& normal, double distinct) {
    Manifold result{{points[0]}, 1};
    const auto addBest = [&](const auto& measure) {
        const auto less = [&](const Point& p, const Point& q) { return measure(p) < measure(q); };
        const Point& best = *std::max_element(points.begin(), points.end(), less);
        if (measure(best) > distinct) result.points[result.count++] = best;
    };
    const Vec3 first = points[0].position;
    addBest([&](const Point& p) { return glm::length(glm::cross(p.position - first, normal)); });
    if (result.count == 1) return result;
    const Vec3 across = glm::normalize(glm::cross(result.points[1].position - first, normal));
    for (const double hand : {1.0, -1.0})
        addBest([&](const Point& p) { return hand * glm::dot(p.position - first, across); });
    return result;
}

}  // namespace

Manifold manifold(const Convex& a, const Convex& b, const Placement& bInA, const Separation& separation,
                  const Features& features, double farthest) {
    const Vec3& normal = separation.normal;
    const double radii = a.radius + b.radius;
    const auto pointAt = [&](const Vec3& onB, double apart) {
        return Point{onB + normal * (apart + b.radius - a.radius) / 2.0, apart - radii};
    };
    const auto count = static_cast<std::size_t>(features.count);
    Side sideA, sideB;
    findSide(a, -normal, {features.a.data(), count}, sideA);
    findSide(b, normal * bInA.axes, {features.b.data(), count}, sideB);
    for (int k = 0; k < sideB.count; ++k) sideB.corners[k] = bInA.toParent(sideB.corners[k]);
    sideB.normal = bInA.axes * sideB.normal;

    const bool onB = sideB.count > 2 || sideB.count >= sideA.count;
    const Side& base = onB ? sideB : sideA;
    Side& patch = onB ? sideA : sideB;
    const Vec3 up = onB ? normal : -normal;
    clipTo(patch, base, up);

    std::array<Point, 2 * kMostCorners + 3> points;
    std::size_t found = 0;
    for (int k = 0; k < patch.count; ++k) {
        const Vec3& corner = patch.corners[k];
        if (base.count == 2) {  // the ends of edges that are not quite parallel pass each other by
            const Vec3 aside = glm::normalize(glm::cross(base.corners[1] - base.corners[0], up));
            if (std::abs(glm::dot(corner - base.corners[0], aside)) > kParallel * radii + 1e-9) continue;
        }
        const double apart = glm::dot(corner - base.corners[0], base.normal) / glm::dot(up, base.normal);
        Point point = pointAt(onB ? corner - apart * normal : corner, apart);
        point.gap = std::max(point.gap, separation.distance);
        if (point.gap > std::max(farthest, separation.distance + 1e-6)) continue;
        points[found++] = point;
        if (point.gap < points[0].gap - 1e-9) std::swap(points[0], points[found - 1]);
    }

    // On a level patch the closest point could be anywhere, and a corner serves better.
    if (found == 0 || (points[0].gap > separation.distance + 1e-4 && !separation.coresOverlap)) {
        const double apart = separation.distance + radii;
        const bool fromA = separation.coresOverlap && a.reach < b.reach;
        points[found] = pointAt(fromA ? separation.onA - apart * normal : separation.onB, apart);
        std::swap(points[0], points[found++]);
    }
    return spread({points.data(), found}, normal, kDistinct * std::min(a.reach, b.reach));
}

}  // namespace berm
