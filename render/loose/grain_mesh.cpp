#include "render/loose/grain_mesh.hpp"

#include "render/loose/clod_meshes.hpp"

namespace berm::render {
namespace {

// The hull of the faces' corners, and of the atom's farthest point toward each vertex of the ball.
Convex skinOf(const Convex& atom, const Mesh& ball) {
    std::vector<Vec3> points;
    for (const Convex::Face& face : atom.faces) {
        for (const int corner : face.corners) points.push_back(atom.vertices[corner] + atom.radius * face.normal);
    }
    for (const Vertex& vertex : ball.vertices) {
        const Vec3 way = glm::normalize(Vec3(vertex.position));
        points.push_back(atom.vertices[atom.farthest(way)] + atom.radius * way);
    }
    return convexHull(points, 0);
}

}  // namespace

Mesh grainMesh(const Solid& shape, int level) {
    const Mesh ball = particleBall(level);
    Mesh mesh;
    for (const Convex& atom : shape.pieces) {
        const Convex skin = skinOf(atom, ball);
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const Vec3& point : skin.vertices) mesh.add({point, clearance(atom, point).normal});
        for (const Convex::Face& face : skin.faces) {
            for (std::size_t k = 2; k < face.corners.size(); ++k)
                mesh.addTriangle(first + face.corners[0], first + face.corners[k - 1], first + face.corners[k]);
        }
    }
    return mesh;
}

}  // namespace berm::render
