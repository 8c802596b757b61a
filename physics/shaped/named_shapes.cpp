// The seven shapes of Nye et al. (2014). Their Table I gives each one's features and its share of its bounding sphere,
// but no coordinates, so each rounding here is the one that gives that share.
#include <algorithm>
#include <cmath>
#include <mutex>

#include "physics/shaped/grain_shape.hpp"

namespace berm::dem {
namespace {

using Points = std::vector<Vec3>;

Points onUnitSphere(Points points) {
    for (Vec3& point : points) point = glm::normalize(point);
    return points;
}

Points triangle() {
    return onUnitSphere({{1, 0, 0}, {-1, std::sqrt(3.0), 0}, {-1, -std::sqrt(3.0), 0}});
}

Points tetrahedron() {
    return onUnitSphere({{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}});
}

Points cube() {
    Points corners = tetrahedron();
    for (const Vec3& corner : tetrahedron()) corners.push_back(-corner);
    return corners;
}

Points octahedron(double x) {
    return {{x + 1, 0, 0}, {x - 1, 0, 0}, {x, 1, 0}, {x, -1, 0}, {x, 0, 1}, {x, 0, -1}};
}

// The paper's is cut down from a scan of a grain of the lunar simulant GRC-3. This is only a likeness: an irregular,
// somewhat long and flat chip, with as many corners.
Points chip() {
    return {{1.00, 0.06, -0.05}, {-0.96, -0.12, 0.10}, {0.52, 0.58, 0.16},    {-0.20, 0.72, -0.10},
            {-0.70, 0.40, 0.24}, {0.58, -0.52, 0.12},  {-0.08, -0.70, -0.14}, {-0.60, -0.48, 0.26},
            {0.30, 0.04, 0.54},  {-0.28, -0.10, 0.56}, {0.42, 0.26, -0.46},   {-0.50, 0.12, -0.46},
            {0.24, -0.32, -0.48}};
}

Solid cluster(const Points& centres, double radius) {
    std::vector<Convex> atoms;
    for (const Vec3& centre : centres) atoms.push_back(convexHull({&centre, 1}, radius));
    return Solid(std::move(atoms));
}

Solid solidOf(std::string_view name) {
    if (name == "three-sphere") return cluster(triangle(), 1.343);
    if (name == "four-sphere") return cluster(tetrahedron(), 1.55);
    if (name == "tetra") return Solid({convexHull(tetrahedron(), 0.38)});
    if (name == "cube") return Solid({convexHull(cube(), 0.132)});
    if (name == "two-octa") return Solid({convexHull(octahedron(-0.4), 0.144), convexHull(octahedron(0.4), 0.144)});
    if (name == "grc-3") return Solid({convexHull(chip(), 0.187)});
    return cluster({Vec3(0)}, 1);
}

}  // namespace

std::shared_ptr<const GrainShape> namedShape(std::string_view name) {
    static std::array<std::once_flag, kShapeNames.size()> made;
    static std::array<std::shared_ptr<const GrainShape>, kShapeNames.size()> shapes;
    const auto k = static_cast<std::size_t>(std::ranges::find(kShapeNames, name) - kShapeNames.begin());
    if (k == kShapeNames.size()) return nullptr;
    std::call_once(made[k], [&] { shapes[k] = makeGrainShape(solidOf(name), std::string(name)); });
    return shapes[k];
}

}  // namespace berm::dem
