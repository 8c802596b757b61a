#include "physics/shaped/grain_shape.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <stdexcept>
#include <utility>

namespace berm::dem {
namespace {

constexpr int kLines = 12000;  // for volume and inertia to about a thousandth

double radiusOf(double volume) {
    return std::cbrt(3 * volume / (4 * kPi));
}

// The turn whose columns are the tensor's principal axes, by Jacobi's rotations. Products of inertia as small as the
// integration's error are left, so that a cube keeps the axes that it was given in.
Quat principalAxes(const Mat3& tensor) {
    const double noise = 3e-4 * (tensor[0][0] + tensor[1][1] + tensor[2][2]);
    Quat turn(1, 0, 0, 0);
    for (int k = 0; k < 30; ++k) {
        const Mat3 axes = glm::mat3_cast(turn), turned = glm::transpose(axes) * tensor * axes;
        const int i = (k + 1) % 3, j = (k + 2) % 3;
        if (std::abs(turned[i][j]) <= noise) continue;
        Vec3 about(0);
        about[k % 3] = 1;
        turn =
            glm::normalize(turn * glm::angleAxis(std::atan2(2 * turned[i][j], turned[i][i] - turned[j][j]) / 2, about));
    }
    return turn;
}

void checkAtoms(const Solid& solid) {
    if (solid.pieces.empty() || solid.pieces.size() > kMostAtoms) {
        throw std::invalid_argument("a grain's shape must have 1 to " + std::to_string(kMostAtoms) + " pieces, got " +
                                    std::to_string(solid.pieces.size()));
    }
    for (const Convex& atom : solid.pieces) {
        if (atom.vertices.empty() || atom.vertices.size() > kMostAtomVertices) {
            throw std::invalid_argument("a piece of a grain must have 1 to " + std::to_string(kMostAtomVertices) +
                                        " corners, got " + std::to_string(atom.vertices.size()));
        }
    }
}

// About the origin, with half of its box's longest side 1, and rounded enough.
Solid standardised(const Solid& solid) {
    const Vec3 sides = solid.high - solid.low;
    const double size = std::max({sides.x, sides.y, sides.z}) / 2;
    if (!(size > 0) || !std::isfinite(sides.x + sides.y + sides.z))
        throw std::invalid_argument("a grain's shape must have a finite size above 0");
    std::vector<Convex> atoms;
    for (const Convex& piece : solid.pieces) {
        Convex atom = moved(piece, {-(solid.low + solid.high) / 2.0});
        atom.radius = std::max(atom.radius, kLeastRounding * size);
        atoms.push_back(scaledAtom(std::move(atom), 1 / size));
    }
    return Solid(std::move(atoms));
}

}  // namespace

Convex scaledAtom(Convex atom, double scale) {
    for (Vec3& vertex : atom.vertices) vertex *= scale;
    for (Convex::Face& face : atom.faces) face.offset *= scale;
    atom.radius *= scale;
    atom.measure();
    return atom;
}

std::shared_ptr<const GrainShape> makeGrainShape(const Solid& solid, std::string name) {
    checkAtoms(solid);
    const Solid given = standardised(solid);
    auto shape = std::make_shared<GrainShape>();
    shape->name = std::move(name);
    if (given.pieces.size() == 1 && given.pieces[0].vertices.size() == 1) {
        shape->solid = Solid({convexHull(std::array{Vec3(0)}, 1)});
        shape->curvatures = {1};
        return shape;
    }

    const MassProperties whole = massProperties(given, 1, kLines);
    if (!(whole.volume > 0)) throw std::invalid_argument("a grain's shape must have a volume");
    const double radius = radiusOf(whole.volume);
    const Pose principal{whole.centre, principalAxes(whole.inertia)};
    std::vector<Convex> atoms;
    for (const Convex& piece : given.pieces) {
        const Convex& atom = atoms.emplace_back(scaledAtom(moved(piece, principal.inverse()), 1 / radius));
        for (const Vec3& vertex : atom.vertices) shape->swing = std::max(shape->swing, glm::length(vertex));
        if (atom.vertices.size() == 1) {
            shape->curvatures.push_back(atom.radius);
        } else {
            shape->curvatures.push_back(given.pieces.size() == 1 ? 1
                                                                 : radiusOf(massProperties(Solid({atom}), 1).volume));
        }
    }
    shape->solid = Solid(std::move(atoms));
    shape->reach = shape->solid.reach;
    const Mat3 axes = glm::mat3_cast(principal.rotation);
    for (int k = 0; k < 3; ++k)
        shape->inertia[k] = glm::dot(axes[k], whole.inertia * axes[k]) / (whole.volume * square(radius));
    return shape;
}

FeatureCounts countFeatures(const GrainShape& shape) {
    FeatureCounts counts;
    for (const Convex& atom : shape.solid.pieces) {
        counts.vertices += static_cast<int>(atom.vertices.size());
        counts.edges += static_cast<int>(atom.edges.size());
        for (const Convex::Face& face : atom.faces) {
            counts.edges += static_cast<int>(face.corners.size()) - 3;
            counts.faces += static_cast<int>(face.corners.size()) - 2;
        }
    }
    return counts;
}

}  // namespace berm::dem
