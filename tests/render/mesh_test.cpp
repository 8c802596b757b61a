#include "render/plan/mesh.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "render/machines/tool_shapes.hpp"
#include "tests/render/sets.hpp"

namespace berm::render {
namespace {

// By the divergence theorem. It is the same about any point only if the mesh is closed, and positive if it faces out.
double volumeAbout(const Mesh& mesh, const Vec3& point) {
    double sum = 0;
    for (std::size_t k = 0; k < mesh.indices.size(); k += 3) {
        const auto corner = [&](std::size_t n) { return Vec3(mesh.vertices[mesh.indices[k + n]].position) - point; };
        sum += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
    }
    return sum;
}

// Bevels 3 cm wide take under 1 % from a solid of this size, and a 24-sided circle lacks 1.1 %.
void expectSolid(const Shape& shape, double volume) {
    Mesh mesh;
    addShape(mesh, shape);
    EXPECT_NEAR(volumeAbout(mesh, Vec3(0)) / volume, 0.99, 0.01);
    EXPECT_NEAR(volumeAbout(mesh, Vec3(0)), volumeAbout(mesh, {7, -11, 13}), 1e-4);
    for (std::size_t k = 0; k < mesh.indices.size(); k += 3) {
        const auto at = [&](std::size_t n) { return mesh.vertices[mesh.indices[k + n]]; };
        EXPECT_GE(glm::dot(glm::cross(at(1).position - at(0).position, at(2).position - at(0).position), at(0).normal),
                  -1e-6);
    }
}

const Outline kComb{{0, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};

TEST(Mesh, ShapesAreClosedAndHaveTheirVolume) {
    const Pose pose{{1, 2, 3}, glm::angleAxis(0.7, glm::normalize(Vec3(1, 2, -1)))};
    expectSolid({.pose = pose, .size = {1, 2, 3}}, 6);
    expectSolid({.kind = Shape::Kind::cylinder, .pose = pose, .size = {2, 3, 0}}, 3 * kPi);
    expectSolid({.kind = Shape::Kind::prism, .size = {0, 2, 0}, .outline = kComb}, 22);
    expectSolid({.kind = Shape::Kind::prism, .size = {0, 2, 0}, .outline = {kComb.rbegin(), kComb.rend()}}, 22);
    expectSolid(
        {.kind = Shape::Kind::prism, .size = {0, 2, 0}, .outline = {{0, 0}, {1, 0}, {1, 0}, {2, 0}, {2, 2}, {0, 0}}},
        4);
}

TEST(Mesh, AConcaveOutlineIsCoveredOnce) {
    double area = 0;
    for (const auto& [a, b, c] : triangulate(kComb)) area += std::abs(signedArea({kComb[a], kComb[b], kComb[c]}));
    EXPECT_DOUBLE_EQ(area, 11);
}

TEST(Mesh, AShapeWithNoVolumeAddsNothing) {
    Mesh mesh;
    addShape(mesh, {.size = {1, 0, 1}});
    addShape(mesh, {.kind = Shape::Kind::prism, .size = {0, 1, 0}, .outline = {{0, 0}, {1, 1}, {2, 2}}});
    addShape(mesh, {.kind = Shape::Kind::prism, .size = {0, 1, 0}});
    EXPECT_TRUE(mesh.indices.empty());
}

TEST(ToolShapes, ABladesPlateLiesBehindItsFace) {
    Mesh mesh;
    addShape(mesh, toolShapes({.width = 1.6, .profile = {{0, 0}, {0.8, 0}}}).front());
    glm::vec3 low(1e9), high(-1e9);
    for (const Vertex& vertex : mesh.vertices) {
        low = glm::min(low, vertex.position);
        high = glm::max(high, vertex.position);
    }
    EXPECT_LT(glm::distance(low, {-0.8, -0.8, -0.04}), 1e-6);
    EXPECT_LT(glm::distance(high, {0, 0.8, 0}), 1e-6);
}

TEST(ToolShapes, EachToothStandsAheadOfTheEdge) {
    const std::vector<Shape> shapes = toolShapes(sets::bucket());
    const auto juts = [](const Shape& shape) {
        return std::any_of(shape.outline.begin(), shape.outline.end(), [](const Vec2& point) { return point.x > 0.1; });
    };
    EXPECT_EQ(std::count_if(shapes.begin(), shapes.end(), juts), sets::bucket().teeth);
}

// A regular icosahedron of unit circumradius has a volume of (2/3) sqrt(10 + 2 sqrt 5).
}  // namespace
}  // namespace berm::render
