// Triangles, and the solids that can be made of them.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "physics/collision/shape.hpp"

namespace berm::render {

struct Vertex {
    glm::vec3 position{0};  // m
    glm::vec3 normal{0, 0, 1};
    glm::vec4 surface{0};  // a solid's linear colour and Finish; the overlay's colour and opacity; see also GroundPatch
    glm::vec4 cover{0};    // only for soil: see GroundPatch
};

// Triangles run counter-clockwise, seen from outside.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    std::uint32_t add(const Vertex& vertex) {
        vertices.push_back(vertex);
        return static_cast<std::uint32_t>(vertices.size() - 1);
    }
    void addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) { indices.insert(indices.end(), {a, b, c}); }
    void addQuad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        indices.insert(indices.end(), {a, b, c, a, c, d});
    }
};

using Outline = std::vector<Vec2>;

// Positive for a counter-clockwise outline.
double signedArea(const Outline& outline);

// Splits a simple counter-clockwise polygon, which may be concave, into triangles.
std::vector<std::array<std::uint32_t, 3>> triangulate(const Outline& outline);

// Adds the shape with its sharp edges bevelled, so that they catch the light.
void addShape(Mesh& mesh, const Shape& shape);

}  // namespace berm::render
