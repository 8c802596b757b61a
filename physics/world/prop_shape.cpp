#include "physics/world/prop_shape.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr double kPatchSpacing = 0.25;                   // m, where their number allows
constexpr double kFewestPatches = 4, kMostPatches = 10;  // along each axis

// Rays on a lattice along an axis meet a face at a density of |n . axis| to a cell. So a patch of a cell times
// |n . axis| gives the face's whole area, once all three axes are summed.
void addPatches(const Solid& solid, int axis, std::vector<SurfacePoint>& patches) {
    const Vec3 size = solid.high - solid.low;
    const Vec3 counts = glm::clamp(glm::ceil(size / kPatchSpacing), kFewestPatches, kMostPatches);
    const Vec3 cell = size / counts;
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    const Vec3 along = Mat3(1)[axis];
    for (int i = 0; i < counts[u]; ++i) {
        for (int j = 0; j < counts[v]; ++j) {
            Vec3 start = solid.low - along;
            start[u] += (i + 0.5) * cell[u];
            start[v] += (j + 0.5) * cell[v];
            const Chord through = chord(solid, start, along);
            if (!through.hits()) continue;
            for (const double distance : {through.enter, through.leave}) {
                const Vec3 point = start + along * distance, normal = clearance(solid, point).normal;
                patches.push_back({point, normal, cell[u] * cell[v] * std::abs(normal[axis])});
            }
        }
    }
}

Convex scaledPiece(Convex piece, double factor) {
    for (Vec3& vertex : piece.vertices) vertex *= factor;
    return convexHull(piece.vertices, piece.radius * factor);
}

}  // namespace

PropShape::PropShape(const Solid& given, double density) {
    const MassProperties whole = massProperties(given, density);
    solid = std::make_shared<const Solid>(moved(given, Pose{-whole.centre}));
    volume = whole.volume;
    mass = whole.mass;
    inertia = whole.inertia;
    survey();
}

PropShape PropShape::scaled(double factor) const {
    PropShape result = *this;
    std::vector<Convex> pieces;
    pieces.reserve(solid->pieces.size());
    for (const Convex& piece : solid->pieces) pieces.push_back(scaledPiece(piece, factor));
    result.solid = std::make_shared<const Solid>(std::move(pieces));
    result.volume *= std::pow(factor, 3);
    result.mass *= std::pow(factor, 3);
    result.inertia *= std::pow(factor, 5);
    result.survey();
    return result;
}

void PropShape::setMass(double kg) {
    inertia *= kg / mass;
    mass = kg;
}

void PropShape::survey() {
    const Vec3 s = size();
    girth = s.x + s.y + s.z - std::min({s.x, s.y, s.z}) - std::max({s.x, s.y, s.z});
    lumps = Lumps(*solid);
    patches.clear();
    for (int axis = 0; axis < 3; ++axis) addPatches(*solid, axis, patches);

    tips.clear();
    for (const Convex& piece : solid->pieces) {
        for (const Vec3& vertex : piece.vertices) {
            const auto same = [&](const Tip& tip) {
                return glm::distance(tip.centre, vertex) < 1e-6 && tip.radius >= piece.radius;
            };
            const bool inside = clearance(*solid, vertex).distance < -piece.radius - 1e-6;
            if (!inside && std::none_of(tips.begin(), tips.end(), same)) tips.push_back({vertex, piece.radius});
        }
    }
    // These keep a crest of the ground from reaching into a large face.
    for (const SurfacePoint& patch : patches) tips.push_back({patch.point});
}

}  // namespace berm
