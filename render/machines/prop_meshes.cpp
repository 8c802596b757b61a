#include "render/machines/prop_meshes.hpp"

#include <algorithm>
#include <cmath>

#include "physics/core/hash.hpp"
#include "physics/world/prop_shape.hpp"
#include "render/plan/shape_kit.hpp"

namespace berm::render {
namespace {

constexpr int kRopeLinks = 10;
constexpr double kGrain = 0.14;  // the longest edge on a stone's face, over its girth
constexpr Coat kWebbing{{0.95, 0.45, 0.08}, Finish::fabric}, kShackle{{0.75, 0.12, 0.1}};

glm::vec4 dull(const Vec3& colour) {
    return {glm::pow(glm::vec3(glm::clamp(colour, 0.0, 1.0)), glm::vec3(2.2F)), static_cast<float>(Finish::stone)};
}

// Smooth value noise, -1 to 1 in each part, with a wavelength of about 2.
Vec3 noise(const Vec3& point) {
    const Vec3 cell = glm::floor(point), share = glm::smoothstep(0.0, 1.0, point - cell);
    Vec3 sum(0);
    for (int k = 0; k < 8; ++k) {
        const Vec3 corner(glm::ivec3(k, k / 2, k / 4) % 2), weights = glm::mix(1.0 - share, share, corner);
        const auto key = 3 * static_cast<std::uint64_t>(glm::dot(cell + corner + 512.0, Vec3(1, 1024, 1048576)));
        sum += weights.x * weights.y * weights.z * Vec3(scatter(key), scatter(key + 1), scatter(key + 2));
    }
    return 2.0 * sum - 1.0;
}

// Stone is mottled, its faces are uneven, and its edges are worn pale. Only normals change, so it keeps its outline.
Vertex stoneVertex(const PropShape& shape, const SurfacePoint& at) {
    const Vec3 place = at.point / shape.girth + 40 * scatter(static_cast<std::uint64_t>(shape.mass * 1000));
    const Vec3 coarse = noise(3.0 * place), fine = noise(9.0 * place);
    const Vec3 tint = 1 + 0.16 * coarse.x + 0.12 * fine.y + 0.03 * coarse.z * Vec3(1, 0, -1);
    return {at.point, glm::normalize(at.normal + 0.2 * coarse + 0.3 * fine), dull(shape.look.colour * tint)};
}

void addStone(Mesh& mesh, const PropShape& shape, SurfaceTriangle triangle) {
    const auto side = [&](int k) { return glm::distance(triangle[k].point, triangle[(k + 1) % 3].point); };
    const int longest = side(0) >= std::max(side(1), side(2)) ? 0 : (side(1) >= side(2) ? 1 : 2);
    if (side(longest) < kGrain * std::max(shape.girth, shape.solid->reach)) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const SurfacePoint& corner : triangle) mesh.add(stoneVertex(shape, corner));
        return mesh.addTriangle(first, first + 1, first + 2);
    }
    std::rotate(triangle.begin(), triangle.begin() + longest, triangle.end());
    const auto& [a, b, c] = triangle;
    const SurfacePoint middle{(a.point + b.point) / 2.0, glm::normalize(a.normal + b.normal)};
    addStone(mesh, shape, {a, middle, c});
    addStone(mesh, shape, {middle, b, c});
}

// Its staves are drawn as the round pipe that they stand for, with a rebated joint at each end.
Mesh pipeMesh(const PropShape& shape) {
    const double end = shape.size().x / 2, outer = shape.size().z / 2, inner = outer * shape.look.bore;
    const double middle = (outer + inner) / 2, joint = std::min(outer - inner, 0.1 * end);
    const Outline wall{{inner, -end}, {middle, -end},        {middle, joint - end}, {outer, joint - end}, {outer, end},
                       {middle, end}, {middle, end - joint}, {inner, end - joint},  {inner, -end}};
    Mesh mesh;
    addShape(mesh, Coat{shape.look.colour, Finish::stone}.lathe(wall, alongX()));
    return mesh;
}

// A bow with a pin across its mouth, which is toward `other`.
void addShackle(Mesh& mesh, const Vec3& at, const Vec3& other) {
    if (at == other) return;
    const Pose pose{at, Quat(Vec3(0, 0, 1), glm::normalize(other - at))};
    Shape bow = kShackle.tube({{0, -0.04, 0.1}, {0, -0.08, -0.08}, {0, 0.08, -0.08}, {0, 0.04, 0.1}}, 0.034, 0.07);
    bow.pose = pose;
    addShape(mesh, bow);
    addShape(mesh, kBareSteel.cylinder(0.04, 0.15, pose * Pose{{0, 0, 0.09}}));
}

}  // namespace

Mesh propMesh(const PropShape& shape) {
    if (shape.look.bore > 0) return pipeMesh(shape);
    Mesh mesh;
    for (const SurfaceTriangle& triangle : triangulate(*shape.solid)) {
        if (shape.look.stone) {
            addStone(mesh, shape, triangle);
            continue;
        }
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const SurfacePoint& corner : triangle) mesh.add({corner.point, corner.normal, dull(shape.look.colour)});
        mesh.addTriangle(first, first + 1, first + 2);
    }
    return mesh;
}

std::vector<Shape> blockShapes(const Vec3& size) {
    std::vector<Shape> shapes{Coat{{0.68, 0.67, 0.64}, Finish::stone}.box(size)};
    const double loop = std::min(0.07, 0.12 * std::min(size.x, size.y)), top = size.z / 2;
    const Vec3 along = size.x >= size.y ? Vec3(1, 0, 0) : Vec3(0, 1, 0);
    for (const double side : {-0.3, 0.3}) {
        const auto at = [&](double x, double z) {
            return along * (side * size + x * loop) + Vec3(0, 0, top + z * loop);
        };
        shapes.push_back(kBareSteel.tube({at(-1, -0.5), at(-0.7, 0.8), at(0.7, 0.8), at(1, -0.5)}, 0.3 * loop, loop));
    }
    return shapes;
}

Mesh slingMesh(const SlingReading& sling, const Model& model, const Readings& readings, const Vec3& origin) {
    Mesh mesh;
    const Vec3 eye = sling.eye - origin, end = sling.end - origin;
    // A slack rope hangs as a parabola, whose length is about span + 8 sag^2 / (3 span).
    const double span = glm::distance(eye, end), slack = std::max(sling.length - span, 0.0);
    const double sag = std::sqrt(3 * span * slack / 8);
    const auto along = [&](double t) { return glm::mix(eye, end, t) - Vec3(0, 0, 4 * sag * t * (1 - t)); };
    std::vector<Vec3> rope(kRopeLinks + 1);
    for (int k = 0; k <= kRopeLinks; ++k) rope[k] = along(1.0 * k / kRopeLinks);
    addShape(mesh, kWebbing.tube(rope, 0.04));
    addShackle(mesh, eye, rope[1]);
    addShackle(mesh, end, rope[kRopeLinks - 1]);

    // The legs run to either side of the load's middle, along its length.
    const int number = sling.load.number;
    const bool block = sling.load.kind == Thing::Kind::block;
    const Pose& pose = block ? readings.blocks.at(number) : readings.props.at(number).pose;
    const Vec3 size = block ? model.blocks.at(number).size : model.props.at(number).shape->size();
    const Vec3 up = glm::normalize(pose.toLocal(sling.end)), level = size * (1.0 - glm::abs(up));
    const int axis = level.x >= std::max(level.y, level.z) ? 0 : (level.y >= level.z ? 1 : 2);
    const double top = (block || !model.props[number].shape->look.stone ? 0.47 : 0.2) * glm::dot(size, glm::abs(up));
    for (const double side : {-0.3, 0.3})
        addShape(mesh, kWebbing.tube({end, pose.toParent(Mat3(side * size[axis])[axis] + up * top) - origin}, 0.04));
    return mesh;
}

}  // namespace berm::render
