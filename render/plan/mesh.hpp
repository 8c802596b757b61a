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
    glm::vec4 cover{0};    // for a solid, x is the share of the sky that is hidden; for soil, see GroundPatch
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

// A fine shape has its sharp edges bevelled, so that they catch the light. A coarse one has few sides to its curves.
enum class Detail { coarse, fine };

// A prism or box thinner than this is a sheet, such as a letter: it has two faces and no rim.
inline constexpr double kSheet = 0.005;  // m

void addShape(Mesh& mesh, const Shape& shape, Detail detail = Detail::fine);

}  // namespace berm::render
