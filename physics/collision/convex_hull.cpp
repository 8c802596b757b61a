// Gift wrapping (Chand and Kapur 1970), a whole face at a time, so that points in one plane make one polygon.
#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>
#include <utility>

#include "physics/collision/convex.hpp"

namespace berm {
namespace {

class Wrapper {
public:
    // Points within `tolerance` of a plane or a line lie in it.
    Wrapper(std::span<const Vec3> points, double tolerance) : tolerance_(tolerance) {
        for (const Vec3& point : points) {
            const auto same = [&](const Vec3& known) { return glm::distance(known, point) <= 4 * tolerance; };
            if (std::none_of(points_.begin(), points_.end(), same)) points_.push_back(point);
        }
    }

    // False if the faces do not close, as when a point is just about the tolerance from a plane.
    bool wrap(Convex& hull) {
        // The point farthest from any other is a vertex, and the plane square to that line touches the hull there.
        const int first = best([&](const Vec3& p) { return glm::distance(p, points_[0]); });
        const Vec3 start = points_[first];
        const int second = best([&](const Vec3& p) { return glm::distance(p, start); });
        const Vec3 end = points_[second];
        if (first == second) return finishLine({start}, hull);

        const Vec3 axis = glm::normalize(end - start);
        const auto offLine = [&](const Vec3& p) { return glm::length(glm::cross(p - start, axis)); };
        const Vec3 third = points_[best(offLine)];
        if (offLine(third) <= 4 * tolerance_) return finishLine({start, end}, hull);

        const Vec3 normal = glm::normalize(glm::cross(axis, third - start));
        const auto offPlane = [&](const Vec3& p) { return std::abs(glm::dot(p - start, normal)); };
        if (offPlane(points_[best(offPlane)]) <= tolerance_) {
            if (!addFace(normal, start) || !addFace(-normal, start)) return false;
        } else if (!addFace(firstNormal(end, axis), end) || !wrapRound()) {
            return false;
        }
        return finish(hull);
    }

private:
    template <class Measure>
    int best(const Measure& measure) const {
        const auto less = [&](const Vec3& a, const Vec3& b) { return measure(a) < measure(b); };
        return static_cast<int>(std::max_element(points_.begin(), points_.end(), less) - points_.begin());
    }

    // Tips a touching plane about a line in it, down on the side of axis x normal, until it meets a point.
    std::pair<Vec3, int> tip(const Vec3& normal, const Vec3& pivot, const Vec3& axis) const {
        const Vec3 out = glm::cross(axis, normal);
        const int met = best([&](const Vec3& p) {
            const double ahead = glm::dot(p - pivot, out), below = std::max(0.0, glm::dot(pivot - p, normal));
            if (std::hypot(ahead, below) <= tolerance_) return -kInfinity;
            return -std::atan2(std::abs(below), ahead);
        });
        return {glm::normalize(glm::cross(points_[met] - pivot, axis)), met};
    }

    Vec3 firstNormal(const Vec3& vertex, const Vec3& outward) const {
        const auto [normal, met] = tip(outward, vertex, anySquareTo(outward));
        const Vec3 axis = glm::normalize(points_[met] - vertex);
        return tip(normal, vertex, axis).first;
    }

    // The hull of the points in a plane, anticlockwise, by the same wrapping in two dimensions.
    std::vector<int> polygon(const Vec3& normal, const Vec3& origin) const {
        std::vector<int> flat, corners;
        for (int k = 0; k < std::ssize(points_); ++k) {
            if (std::abs(glm::dot(points_[k] - origin, normal)) <= tolerance_) flat.push_back(k);
        }
        if (flat.size() < 3) return {};
        int at = *std::max_element(flat.begin(), flat.end(), [&](int a, int b) {
            return glm::distance(points_[a], origin) < glm::distance(points_[b], origin);
        });
        do {
            if (corners.size() == flat.size()) return {};
            corners.push_back(at);
            int next = flat[0] == at ? flat[1] : flat[0];
            for (const int k : flat) {
                const Vec3 held = points_[next] - points_[at], tried = points_[k] - points_[at];
                const double left = glm::dot(glm::cross(held, tried), normal);
                const double slack = tolerance_ * std::max(glm::length(held), glm::length(tried));
                if (left < -slack || (left <= slack && glm::dot(tried - held, held) > 0)) next = k;
            }
            at = next;
        } while (at != corners[0]);
        return corners;
    }

    bool addFace(const Vec3& normal, const Vec3& origin) {
        const std::vector<int> corners = polygon(normal, origin);
        if (corners.size() < 3) return false;
        for (std::size_t k = 0; k < corners.size(); ++k) {
            const std::pair side(corners[k], corners[(k + 1) % corners.size()]);
            if (!sides_.emplace(side, static_cast<int>(faces_.size())).second) return false;
        }
        faces_.push_back({normal, glm::dot(normal, origin), corners});
        return true;
    }

    bool wrapRound() {
        for (std::size_t done = 0; done != faces_.size();) {
            const Convex::Face face = faces_[done++];
            int from = face.corners.back();
            for (const int to : face.corners) {
                if (!sides_.contains({to, from})) {
                    const Vec3 axis = glm::normalize(points_[to] - points_[from]);
                    if (!addFace(tip(face.normal, points_[from], axis).first, points_[from])) return false;
                }
                from = to;
            }
        }
        return true;
    }

    static bool finishLine(std::vector<Vec3> ends, Convex& hull) {
        hull.vertices = std::move(ends);
        if (hull.vertices.size() == 2) hull.edges.push_back({{0, 1}});
        return true;
    }

    bool finish(Convex& hull) {
        std::vector<int> numbers(points_.size(), -1);
        for (Convex::Face& face : faces_) {
            for (int& corner : face.corners) {
                if (numbers[corner] < 0) {
                    numbers[corner] = static_cast<int>(hull.vertices.size());
                    hull.vertices.push_back(points_[corner]);
                }
                corner = numbers[corner];
            }
        }
        for (const auto& [side, face] : sides_) {
            const auto twin = sides_.find({side.second, side.first});
            if (twin == sides_.end()) return false;
            if (side.first < side.second)
                hull.edges.push_back({{numbers[side.first], numbers[side.second]}, {face, twin->second}});
        }
        hull.faces = faces_;
        return hull.vertices.size() + hull.faces.size() == hull.edges.size() + 2;  // Euler's formula
    }

    double tolerance_;  // m
    std::vector<Vec3> points_;
    std::vector<Convex::Face> faces_;
    std::map<std::pair<int, int>, int> sides_;  // the face on the left of each directed edge
};

}  // namespace

Convex convexHull(std::span<const Vec3> points, double radius) {
    assert(!points.empty());
    double size = 0;
    for (const Vec3& point : points) size = std::max(size, glm::distance(point, points[0]));

    // At worst the tolerance grows until the points are a segment, which cannot fail.
    Convex hull;
    for (double tolerance = 1e-9 * size; !Wrapper(points, tolerance).wrap(hull) && tolerance < size; tolerance *= 7) {
        hull = {};
    }
    hull.radius = radius;
    hull.neighbours.resize(hull.vertices.size());
    hull.facesAt.resize(hull.vertices.size());
    for (const Convex::Edge& edge : hull.edges) {
        hull.neighbours[edge.ends[0]].push_back(edge.ends[1]);
        hull.neighbours[edge.ends[1]].push_back(edge.ends[0]);
    }
    for (int f = 0; f < std::ssize(hull.faces); ++f) {
        for (const int corner : hull.faces[f].corners) hull.facesAt[corner].push_back(f);
    }
    hull.measure();
    return hull;
}

}  // namespace berm
