#include "render/loose/clod_meshes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace berm::render {
namespace {

// How a particle of each grain breaks up. Sizes are in the particle's radii.
struct Breakup {
    float lump;      // the largest piece
    float smallest;  // the pieces shrink to this
    int pieces;
    float angular;  // 0 is water-worn, and 1 freshly broken
};

Breakup breakupOf(SoilGrain grain) {
    switch (grain) {
        case SoilGrain::sand:
            return {0.15F, 0.1F, 20, 0.5F};
        case SoilGrain::gravel:
            return {0.46F, 0.24F, 13, 0.1F};
        case SoilGrain::crushed:
            return {0.66F, 0.3F, 9, 1};
        case SoilGrain::clay:
            return {1.15F, 0.2F, 4, 0.55F};
        default:
            return {0.78F, 0.13F, 10, 0.7F};
    }
}

Mesh icosahedron() {
    constexpr auto kGolden = std::numbers::phi_v<float>;
    Mesh mesh;
    for (const float a : {-1.0F, 1.0F}) {
        for (const float b : {-kGolden, kGolden}) {
            for (const glm::vec3& corner : {glm::vec3(0, a, b), glm::vec3(a, b, 0), glm::vec3(b, 0, a)}) {
                mesh.add({.position = glm::normalize(corner)});
            }
        }
    }
    // A face is any three corners that are all neighbours, taken in the order that faces out.
    const auto at = [&](std::uint32_t k) { return mesh.vertices[k].position; };
    for (std::uint32_t a = 0; a < 12; ++a) {
        for (std::uint32_t b = a + 1; b < 12; ++b) {
            for (std::uint32_t c = a + 1; c < 12; ++c) {
                const bool near =
                    std::min({glm::dot(at(a), at(b)), glm::dot(at(b), at(c)), glm::dot(at(c), at(a))}) > 0;
                if (near && glm::dot(at(a), glm::cross(at(b), at(c))) > 0.1F) mesh.addTriangle(a, b, c);
            }
        }
    }
    return mesh;
}

Mesh octahedron() {
    Mesh mesh;
    for (int k = 0; k < 6; ++k) {
        glm::vec3 corner(0);
        corner[k / 2] = k % 2 == 0 ? 1.15F : -1.15F;
        mesh.add({.position = corner});
    }
    for (std::uint32_t k = 0; k < 8; ++k) {
        const std::uint32_t x = k & 1U, y = k >> 1U & 1U, z = k >> 2U;
        const bool mirrored = (x + y + z) % 2 == 1;
        mesh.addTriangle(x, mirrored ? 4 + z : 2 + y, mirrored ? 2 + y : 4 + z);
    }
    return mesh;
}

// Splits each face of a ball in four.
Mesh subdivided(const Mesh& ball) {
    Mesh mesh{ball.vertices};
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles;
    const auto middle = [&](std::uint32_t a, std::uint32_t b) {
        const auto [place, fresh] = middles.try_emplace(std::minmax(a, b), 0);
        if (fresh) place->second = mesh.add({glm::normalize(ball.vertices[a].position + ball.vertices[b].position)});
        return place->second;
    };
    for (std::size_t k = 0; k < ball.indices.size(); k += 3) {
        const std::uint32_t a = ball.indices[k], b = ball.indices[k + 1], c = ball.indices[k + 2];
        const std::uint32_t ab = middle(a, b), bc = middle(b, c), ca = middle(c, a);
        mesh.indices.insert(mesh.indices.end(), {a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca});
    }
    return mesh;
}

void addPiece(Mesh& mesh, const Mesh& ball, const glm::vec4& place, const glm::vec4& role) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Vertex& vertex : ball.vertices) {
        mesh.add({vertex.position, glm::normalize(vertex.position), place, {glm::vec3(role), mesh.vertices.size()}});
    }
    for (const std::uint32_t index : ball.indices) mesh.indices.push_back(first + index);
}

// One of `count` points spread evenly over a sphere, on a golden spiral.
glm::vec3 spread(int k, int count) {
    const float z = 1 - (2.0F * k + 1) / count, turn = 2.39996F * k, across = std::sqrt(1 - z * z);
    return {across * std::cos(turn), across * std::sin(turn), z};
}

}  // namespace

Mesh clodMesh(SoilGrain grain, int level) {
    const Breakup breakup = breakupOf(grain);
    const Mesh ball = icosahedron();
    Mesh mesh;
    if (level <= 0) {
        addPiece(mesh, level == kSpeck ? octahedron() : ball, {0, 0, 0, 1},
                 {0, std::max(0.0F, 1.3F - 1.6F * breakup.lump), breakup.angular, 0});
        return mesh;
    }
    addPiece(mesh, grain == SoilGrain::sand ? subdivided(ball) : ball, {0, 0, 0, 1}, {0, 1, 0, 0});
    const int pieces = level == 1 ? (breakup.pieces + 1) / 2 : breakup.pieces;
    for (int k = 0; k < pieces; ++k) {
        const float size = breakup.smallest + (breakup.lump - breakup.smallest) / static_cast<float>(1 + k * k);
        const Mesh piece = size > 0.6F && level > 1 ? subdivided(ball) : size > 0.22F ? ball : octahedron();
        addPiece(mesh, piece, {spread(k, pieces) * std::max(0.0F, 1.08F - 0.9F * size), size},
                 {k + 1, 0, breakup.angular, 0});
    }
    return mesh;
}

Mesh particleBall(int level) {
    return level > 0 ? subdivided(icosahedron()) : icosahedron();
}

}  // namespace berm::render
