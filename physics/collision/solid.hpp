// A rigid shape: a union of convex pieces, which may overlap and together be concave.
#pragma once

#include <array>
#include <vector>

#include "physics/collision/convex.hpp"

namespace berm {

struct Solid {
    Solid() = default;
    explicit Solid(std::vector<Convex> convexPieces);

    std::vector<Convex> pieces;
    Vec3 low{0}, high{0};  // the box round them
    double reach = 0;      // from the frame's origin to the farthest point, m
};

Solid moved(const Solid& solid, const Pose& pose);

// Exact outside. Inside, it is the depth in the piece that holds the point deepest.
Clearance clearance(const Solid& solid, const Vec3& point);

// The point of the solid that is farthest along the unit vector `direction`.
Vec3 farthestPoint(const Solid& solid, const Vec3& direction);

// Where the line through `point` along the unit vector `direction` first enters the solid and last leaves it.
struct Chord {
    double enter = kInfinity, leave = -kInfinity;  // from `point`, m

    bool hits() const { return enter <= leave; }
};

Chord chord(const Convex& convex, const Vec3& point, const Vec3& direction);
Chord chord(const Solid& solid, const Vec3& point, const Vec3& direction);

struct MassProperties {
    double volume = 0;  // m^3
    double mass = 0;    // kg
    Vec3 centre{0};
    Mat3 inertia{0};  // kg m^2, about the centre
};

// Integrates along about `lines` parallel lines through the solid, so that where pieces overlap they count once. For
// loading, not for a step: a rock takes a few milliseconds.
MassProperties massProperties(const Solid& solid, double density, int lines = 2000);

struct SurfacePoint {
    Vec3 point{0};
    Vec3 normal{0, 0, 1};  // unit, outward
    double area = 0;       // its share of the surface, m^2
};

// For drawing: flat faces and rounded edges, anticlockwise from outside. Areas are not filled in.
using SurfaceTriangle = std::array<SurfacePoint, 3>;
std::vector<SurfaceTriangle> triangulate(const Solid& solid);

}  // namespace berm
