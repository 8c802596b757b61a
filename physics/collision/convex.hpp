// A convex polyhedron dilated by a radius: every point within that radius of its core (Nye et al. 2014).
#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/core/math.hpp"

namespace berm {

// The core may be flat (two faces, back to back), a segment (one edge and no face) or a point.
struct Convex {
    struct Face {
        Vec3 normal{0};            // unit, outward
        double offset = 0;         // normal . x on the face, m
        std::vector<int> corners;  // anticlockwise, seen from outside
    };
    struct Edge {
        std::array<int, 2> ends{};
        std::array<int, 2> faces{-1, -1};  // on the left and on the right, seen from outside
    };

    std::vector<Vec3> vertices;
    std::vector<Edge> edges;
    std::vector<Face> faces;
    std::vector<std::vector<int>> neighbours;  // of each vertex, along its edges
    std::vector<std::vector<int>> facesAt;     // of each vertex
    double radius = 0;                         // m

    Vec3 low{0}, high{0};  // the box round it, radius included
    Vec3 centre{0};        // the mean of the vertices
    double reach = 0;      // from the centre to the farthest point, radius included, m

    // The vertex that is farthest along `direction`, found by walking uphill from the vertex `start`.
    int farthest(const Vec3& direction, int start = 0) const;

    // Finds the box, centre and reach from the vertices and the radius.
    void measure();
};

// The hull of one or more points, grown by `radius`.
Convex convexHull(std::span<const Vec3> points, double radius);

// These keep their outer sizes: the core is smaller by `rounding`, which is cut down to fit a thin one.
Convex roundedBox(const Vec3& size, double rounding, const Pose& pose = {});
// Along y. The core is a prism with `sides` sides, one of which faces down.
Convex roundedCylinder(double diameter, double length, double rounding, const Pose& pose = {}, int sides = 16);
// A simple polygon (x, z), which may be concave, swept along y by half the width each way.
std::vector<Convex> roundedPrism(std::span<const Vec2> outline, double width, double rounding, const Pose& pose = {});

Convex moved(const Convex& convex, const Pose& pose);

// A unit vector square to `direction`, which may have any length.
Vec3 anySquareTo(const Vec3& direction);

// How a point lies to a surface.
struct Clearance {
    double distance = kInfinity;  // m, below 0 inside
    Vec3 normal{0, 0, 1};         // unit, outward. The nearest point of the surface is point - distance * normal
};

Clearance clearance(const Convex& convex, const Vec3& point);

}  // namespace berm
