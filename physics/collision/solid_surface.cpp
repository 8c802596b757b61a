// A dilated polyhedron's surface is its faces moved out, a strip of a cylinder for each edge, and a patch of a sphere
// for each vertex.
#include <algorithm>
#include <cmath>

#include "physics/collision/surface_scraps.hpp"

namespace berm {
namespace {

// The normals round an edge, from its left face's to its right face's.
struct Arc {
    std::array<int, 2> ends;
    Vec3 axis, start;
    double angle;  // rad

    Vec3 at(double share) const { return glm::angleAxis(share * angle, axis) * start; }
};

class Skin {
public:
    explicit Skin(const Convex& convex) : convex_(convex), peaks_(convex.vertices.size(), Vec3(0)) {
        if (convex.faces.empty()) {
            const int last = static_cast<int>(convex.vertices.size()) - 1;
            const Vec3 axis = last == 0 ? Vec3(0, 0, 1) : glm::normalize(convex.vertices[1] - convex.vertices[0]);
            arcs_.push_back({{0, last}, axis, anySquareTo(axis), 2 * kPi});
            return;
        }
        for (const Convex::Edge& edge : convex.edges) {
            const Vec3 left = convex.faces[edge.faces[0]].normal, right = convex.faces[edge.faces[1]].normal;
            arcs_.push_back({edge.ends, glm::normalize(convex.vertices[edge.ends[1]] - convex.vertices[edge.ends[0]]),
                             left, std::acos(std::clamp(glm::dot(left, right), -1.0, 1.0))});
            for (const int end : edge.ends) peaks_[end] += arcs_.back().at(0.5);
        }
    }

    void addTriangles(std::vector<SurfaceTriangle>& triangles) const {
        for (const Convex::Face& face : convex_.faces) {
            for (std::size_t k = 2; k < face.corners.size(); ++k) {
                triangles.push_back({on(face.corners[0], face.normal), on(face.corners[k - 1], face.normal),
                                     on(face.corners[k], face.normal)});
            }
        }
        if (convex_.radius <= 0) return;
        const double stride = radians(round() ? 15 : 46);
        for (const Arc& arc : arcs_) {
            const int steps = static_cast<int>(arc.angle / stride) + 1;
            for (int k = 0; k < steps; ++k) {
                const Vec3 a = arc.at(1.0 * k / steps), b = arc.at((k + 1.0) / steps);
                const auto [from, to] = arc.ends;
                if (from != to) {
                    triangles.push_back({on(from, a), on(from, b), on(to, b)});
                    triangles.push_back({on(from, a), on(to, b), on(to, a)});
                }
                addCap(from, peak(arc, 0), b, a, triangles);
                addCap(to, peak(arc, 1), a, b, triangles);
            }
        }
    }

private:
    // If not, the rounding is slight, and is drawn as a bevel.
    bool round() const { return convex_.faces.empty() || convex_.radius > 0.15 * convex_.reach; }

    SurfacePoint on(int vertex, const Vec3& normal) const {
        return {convex_.vertices[vertex] + convex_.radius * normal, normal};
    }

    // The middle of the patch at one end of an arc.
    Vec3 peak(const Arc& arc, int end) const {
        if (convex_.faces.empty()) return end == 0 ? -arc.axis : arc.axis;
        return glm::normalize(peaks_[arc.ends[end]]);
    }

    void addCap(int vertex, const Vec3& top, const Vec3& a, const Vec3& b, std::vector<SurfaceTriangle>& out) const {
        const int rings = round() ? 6 : 1;
        const auto at = [&](const Vec3& rim, int k) {
            return on(vertex, glm::normalize(glm::mix(rim, top, 1.0 * k / rings)));
        };
        for (int k = 0; k < rings; ++k) {
            out.push_back({at(a, k), at(b, k), at(b, k + 1)});
            if (k + 1 < rings) out.push_back({at(a, k), at(b, k + 1), at(a, k + 1)});
        }
    }

    const Convex& convex_;
    std::vector<Arc> arcs_;
    std::vector<Vec3> peaks_;
};

// Halves a triangle's longest side until it is no longer than `size`, and gives the middle of each scrap.
void shred(SurfaceTriangle t, double size, std::vector<SurfacePoint>& scraps) {
    const auto side = [&](int k) { return glm::distance(t[k].point, t[(k + 1) % 3].point); };
    for (int k = 0; k < 2 && side(0) < std::max(side(1), side(2)); ++k) std::rotate(t.begin(), t.begin() + 1, t.end());
    if (side(0) > size) {
        const SurfacePoint middle{(t[0].point + t[1].point) / 2.0, glm::normalize(t[0].normal + t[1].normal)};
        shred({t[0], middle, t[2]}, size, scraps);
        shred({middle, t[1], t[2]}, size, scraps);
        return;
    }
    scraps.push_back({(t[0].point + t[1].point + t[2].point) / 3.0,
                      glm::normalize(t[0].normal + t[1].normal + t[2].normal),
                      glm::length(glm::cross(t[1].point - t[0].point, t[2].point - t[0].point)) / 2});
}

// Whether another piece covers a point of this one. Where two surfaces coincide, the earlier piece has the point.
bool covered(const Solid& solid, std::size_t own, const SurfacePoint& sample) {
    const double slack = 1e-6 * solid.pieces[own].reach;
    const Vec3 outside = sample.point + slack * sample.normal;
    for (std::size_t k = 0; k < solid.pieces.size(); ++k) {
        const Convex& piece = solid.pieces[k];
        if (k == own || glm::distance(outside, glm::clamp(outside, piece.low, piece.high)) > 2 * slack) continue;
        if (clearance(piece, outside).distance < (k < own ? 1.5 * slack : 0)) return true;
    }
    return false;
}

}  // namespace

std::vector<SurfaceTriangle> triangulate(const Solid& solid) {
    std::vector<SurfaceTriangle> triangles;
    for (const Convex& piece : solid.pieces) Skin(piece).addTriangles(triangles);
    return triangles;
}

std::vector<SurfacePoint> scrapsOf(const Solid& solid, double size) {
    std::vector<SurfacePoint> outside;
    for (std::size_t k = 0; k < solid.pieces.size(); ++k) {
        const Convex& piece = solid.pieces[k];
        std::vector<SurfaceTriangle> triangles;
        Skin(piece).addTriangles(triangles);
        std::vector<SurfacePoint> scraps;
        for (const SurfaceTriangle& triangle : triangles) shred(triangle, size, scraps);
        for (SurfacePoint& scrap : scraps) {
            // The triangles cut across what is round.
            if (piece.radius > 0) {
                const Clearance clear = clearance(piece, scrap.point);
                scrap = {scrap.point - clear.distance * clear.normal, clear.normal, scrap.area};
            }
            if (!covered(solid, k, scrap)) outside.push_back(scrap);
        }
    }
    return outside;
}

}  // namespace berm
