#include "render/prop_meshes.hpp"

#include <algorithm>
#include <cmath>

#include "physics/core/hash.hpp"
#include "physics/world/prop_shape.hpp"

namespace berm::render {
namespace {

constexpr int kPipeSides = 32, kRopeLinks = 10;
constexpr double kGrain = 0.14;  // the longest edge on a stone's face, over its girth
constexpr Vec3 kWebbing{0.95, 0.45, 0.08}, kShackle{0.75, 0.12, 0.1};

// Rubber is the dullest finish, and the one that takes the most dirt.
glm::vec4 dull(const Vec3& colour) {
    return {glm::pow(glm::vec3(glm::clamp(colour, 0.0, 1.0)), glm::vec3(2.2F)), static_cast<float>(Finish::rubber)};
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

// Its staves are drawn as the round pipe that they stand for.
Mesh pipeMesh(const PropShape& shape) {
    const Vec3 half = shape.size() / 2.0;
    const std::array<Vec2, 4> section{
        {{-half.x, half.z}, {half.x, half.z}, {half.x, half.z * shape.look.bore}, {-half.x, half.z * shape.look.bore}}};
    Mesh mesh;
    for (std::size_t face = 0; face < section.size(); ++face) {
        const Vec2 from = section[face], to = section[(face + 1) % section.size()], along = glm::normalize(to - from);
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (std::uint32_t k = 0; k <= kPipeSides; ++k) {
            const Vec3 out(0, std::cos(2 * kPi * k / kPipeSides), std::sin(2 * kPi * k / kPipeSides));
            for (const Vec2& point : {from, to})
                mesh.add({Vec3(point.x, 0, 0) + out * point.y, Vec3(-along.y, 0, 0) + out * along.x,
                          dull(shape.look.colour)});
            if (k > 0) mesh.addQuad(first + 2 * k - 2, first + 2 * k, first + 2 * k + 1, first + 2 * k - 1);
        }
    }
    return mesh;
}

void addRod(Mesh& mesh, const Vec3& from, const Vec3& to, double diameter, const Vec3& colour) {
    const double length = glm::distance(from, to);
    if (length < 1e-6) return;
    addShape(mesh, {.kind = Shape::Kind::cylinder,
                    .pose = {(from + to) / 2.0, Quat(Vec3(0, 1, 0), (to - from) / length)},
                    .size = {diameter, length + diameter / 2, diameter},
                    .colour = colour});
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

Mesh slingMesh(const SlingReading& sling, const Model& model, const Readings& readings, const Vec3& origin) {
    Mesh mesh;
    const Vec3 eye = sling.eye - origin, end = sling.end - origin;
    // A slack rope hangs as a parabola, whose length is about span + 8 sag^2 / (3 span).
    const double span = glm::distance(eye, end), slack = std::max(sling.length - span, 0.0);
    const double sag = std::sqrt(3 * span * slack / 8);
    const auto along = [&](double t) { return glm::mix(eye, end, t) - Vec3(0, 0, 4 * sag * t * (1 - t)); };
    for (int k = 0; k < kRopeLinks; ++k)
        addRod(mesh, along(1.0 * k / kRopeLinks), along((k + 1.0) / kRopeLinks), 0.04, kWebbing);
    for (const Vec3& shackle : {eye, end})
        addRod(mesh, shackle - Vec3(0, 0, 0.06), shackle + Vec3(0, 0, 0.06), 0.11, kShackle);

    // The legs run to either side of the load's middle, along its length.
    const int number = sling.load.number;
    const bool block = sling.load.kind == Thing::Kind::block;
    const Pose& pose = block ? readings.blocks.at(number) : readings.props.at(number).pose;
    const Vec3 size = block ? model.blocks.at(number).size : model.props.at(number).shape->size();
    const Vec3 up = glm::normalize(pose.toLocal(sling.end)), level = size * (1.0 - glm::abs(up));
    const int axis = level.x >= std::max(level.y, level.z) ? 0 : (level.y >= level.z ? 1 : 2);
    const double top = (block || !model.props[number].shape->look.stone ? 0.47 : 0.2) * glm::dot(size, glm::abs(up));
    for (const double side : {-0.3, 0.3})
        addRod(mesh, end, pose.toParent(Mat3(side * size[axis])[axis] + up * top) - origin, 0.04, kWebbing);
    return mesh;
}

}  // namespace berm::render
