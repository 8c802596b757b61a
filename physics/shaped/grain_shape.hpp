// The shape of a grain: a union of dilated convex polyhedra, its *atoms* (Nye et al. 2014).
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "physics/collision/solid.hpp"

namespace berm::dem {

// Lengths are in units of a Grain's radius. A point p of it lies at position + radius * (turn * p).
struct GrainShape {
    std::string name;
    Solid solid;  // with the volume of the unit sphere, about its centre of mass and along its principal axes

    Vec3 inertia{0.4};               // the principal moments, over mass * radius^2
    double reach = 1;                // the bounding radius
    double swing = 0;                // to the farthest vertex of a core. It is 0 for a sphere alone
    std::vector<double> curvatures;  // each atom's radius in Hertz's law: that of the sphere with its volume

    double fullness() const { return 1 / (reach * reach * reach); }  // its share of its bounding sphere
};

inline constexpr std::size_t kMostAtoms = 64, kMostAtomVertices = 256;

// Cores must not meet, so an atom that is rounded by less than this part of the solid's size is grown to it.
inline constexpr double kLeastRounding = 0.03;

// From a solid of any size, anywhere. Throws std::invalid_argument, with a message for the user, if it has no atoms,
// too many atoms or vertices, or no size.
std::shared_ptr<const GrainShape> makeGrainShape(const Solid& solid, std::string name = "custom");

// The paper's seven, in its order.
inline constexpr std::array<std::string_view, 7> kShapeNames{"sphere", "three-sphere", "four-sphere", "tetra",
                                                             "cube",   "two-octa",     "grc-3"};

// Null for any other name. One name always gives the same object.
std::shared_ptr<const GrainShape> namedShape(std::string_view name);

// As the paper's Table I counts them, with each face cut into triangles.
struct FeatureCounts {
    int vertices = 0, edges = 0, faces = 0;
};
FeatureCounts countFeatures(const GrainShape& shape);

// The atom scaled about the origin.
Convex scaledAtom(Convex atom, double scale);

}  // namespace berm::dem
