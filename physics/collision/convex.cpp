#include "physics/collision/convex.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

Vec3 nearestOnSegment(const Vec3& from, const Vec3& to, const Vec3& point) {
    const Vec3 along = to - from;
    return from + along * std::clamp(glm::dot(point - from, along) / glm::dot(along, along), 0.0, 1.0);
}

// Whether the point lies over the face, seen along its normal.
bool over(const Convex& convex, const Convex::Face& face, const Vec3& point) {
    const Vec3* from = &convex.vertices[face.corners.back()];
    for (const int corner : face.corners) {
        const Vec3* to = &convex.vertices[corner];
        if (glm::dot(glm::cross(*to - *from, point - *from), face.normal) < 0) return false;
        from = to;
    }
    return true;
}

Vec3 nearestOnEdges(const Convex& convex, const Vec3& point) {
    const auto sees = [&](int f) { return glm::dot(convex.faces[f].normal, point) >= convex.faces[f].offset - 1e-9; };
    Vec3 nearest = convex.vertices[0];
    double least = glm::dot(point - nearest, point - nearest);
    for (const Convex::Edge& edge : convex.edges) {
        if (!convex.faces.empty() && !sees(edge.faces[0]) && !sees(edge.faces[1])) continue;
        const Vec3 on = nearestOnSegment(convex.vertices[edge.ends[0]], convex.vertices[edge.ends[1]], point);
        const double squared = glm::dot(point - on, point - on);
        if (squared < least) {
            least = squared;
            nearest = on;
        }
    }
    return nearest;
}

}  // namespace

int Convex::farthest(const Vec3& direction, int start) const {
    int best = start;
    double most = glm::dot(vertices[best], direction);
    for (int from = -1; from != best;) {
        from = best;
        for (const int next : neighbours[from]) {
            const double along = glm::dot(vertices[next], direction);
            if (along > most) {
                most = along;
                best = next;
            }
        }
    }
    return best;
}

void Convex::measure() {
    low = high = vertices[0];
    centre = Vec3(0);
    for (const Vec3& vertex : vertices) {
        low = glm::min(low, vertex);
        high = glm::max(high, vertex);
        centre += vertex / static_cast<double>(vertices.size());
    }
    low -= radius;
    high += radius;
    reach = 0;
    for (const Vec3& vertex : vertices) reach = std::max(reach, glm::distance(vertex, centre) + radius);
}

Convex moved(const Convex& convex, const Pose& pose) {
    Convex result = convex;
    for (Vec3& vertex : result.vertices) vertex = pose.toParent(vertex);
    for (Convex::Face& face : result.faces) {
        face.normal = pose.rotation * face.normal;
        face.offset += glm::dot(face.normal, pose.position);
    }
    result.measure();
    return result;
}

Vec3 anySquareTo(const Vec3& direction) {
    const Vec3 size = glm::abs(direction);
    if (size.x + size.y + size.z == 0) return {0, 0, 1};
    return glm::normalize(glm::cross(direction, size.x < size.y + size.z ? Vec3(1, 0, 0) : Vec3(0, 1, 0)));
}

Clearance clearance(const Convex& convex, const Vec3& point) {
    const Convex::Face* top = nullptr;
    double height = -kInfinity;
    for (const Convex::Face& face : convex.faces) {
        const double above = glm::dot(face.normal, point) - face.offset;
        if (above > height) {
            height = above;
            top = &face;
        }
    }
    if (top != nullptr && ((height <= 0 && convex.faces.size() > 2) || over(convex, *top, point))) {
        return {height - convex.radius, top->normal};
    }
    const Vec3 away = point - nearestOnEdges(convex, point);
    const double distance = glm::length(away);
    if (distance > 1e-12) return {distance - convex.radius, away / distance};
    return {-convex.radius,
            top != nullptr ? top->normal : anySquareTo(convex.vertices.back() - convex.vertices.front())};
}

}  // namespace berm
