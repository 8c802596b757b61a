#include "render/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace berm::render {
namespace {

constexpr double kWidestBevel = 0.03;        // m
constexpr double kSmoothTurn = radians(32);  // an outline that turns less than this at a corner stands for a curve
constexpr double kSamePoint = 1e-6;          // m

double cross(const Vec2& a, const Vec2& b) {
    return a.x * b.y - a.y * b.x;
}

// Counter-clockwise, with no point repeated.
Outline tidied(Outline outline) {
    const auto same = [](const Vec2& a, const Vec2& b) { return glm::distance(a, b) < kSamePoint; };
    outline.erase(std::unique(outline.begin(), outline.end(), same), outline.end());
    if (outline.size() > 1 && same(outline.front(), outline.back())) outline.pop_back();
    if (signedArea(outline) < 0) std::reverse(outline.begin(), outline.end());
    return outline;
}

// Every kind of shape is an outline in (x, z), swept along y.
Outline outlineOf(const Shape& shape) {
    const Vec3 half = shape.size / 2.0;
    if (shape.kind == Shape::Kind::prism) return shape.outline;
    if (shape.kind == Shape::Kind::box) {
        return {{-half.x, -half.z}, {half.x, -half.z}, {half.x, half.z}, {-half.x, half.z}};
    }
    const int sides = shape.size.x > 0.12 ? 24 : 12;
    Outline circle;
    for (int k = 0; k < sides; ++k) {
        const double angle = 2 * kPi * k / sides;
        circle.emplace_back(half.x * std::cos(angle), half.x * std::sin(angle));
    }
    return circle;
}

// A small share of the solid's thickness, which for a strip is about twice its area over its perimeter.
double bevelFor(const Outline& outline, double width) {
    double perimeter = 0;
    for (std::size_t k = 0; k < outline.size(); ++k) {
        perimeter += glm::distance(outline[k], outline[(k + 1) % outline.size()]);
    }
    return std::min({kWidestBevel, 0.2 * width, 0.2 * 2 * signedArea(outline) / perimeter});
}

struct RimPoint {
    Vec2 point, normal;
    Vec2 inset;  // where it is on the end faces
};

// The outline with each sharp corner cut off.
std::vector<RimPoint> bevelledRim(const Outline& outline, double bevel) {
    std::vector<RimPoint> rim;
    const std::size_t count = outline.size();
    for (std::size_t k = 0; k < count; ++k) {
        const Vec2 corner = outline[k];
        const Vec2 before = corner - outline[(k + count - 1) % count], after = outline[(k + 1) % count] - corner;
        const Vec2 in = glm::normalize(before), out = glm::normalize(after);
        const Vec2 normalIn(in.y, -in.x), normalOut(out.y, -out.x);
        const double cosTurn = glm::dot(in, out);
        // The mitre is limited, or a spike's would cross the solid.
        const Vec2 inset = corner - bevel * (normalIn + normalOut) / std::max(1 + cosTurn, 0.3);
        if (cosTurn > std::cos(kSmoothTurn)) {
            // Weighting by length keeps a long flat face flat.
            rim.push_back(
                {corner, glm::normalize(normalIn * glm::length(before) + normalOut * glm::length(after)), inset});
        } else {
            const double cut = std::min({bevel, 0.4 * glm::length(before), 0.4 * glm::length(after)});
            rim.push_back({corner - in * cut, normalIn, inset});
            rim.push_back({corner + out * cut, normalOut, inset});
        }
    }
    return rim;
}

glm::vec4 surfaceOf(const Shape& shape) {
    return {glm::pow(glm::vec3(shape.colour), glm::vec3(2.2F)), static_cast<float>(shape.finish)};
}

bool isEar(const Outline& outline, const std::vector<std::uint32_t>& left, const std::array<std::uint32_t, 3>& ear) {
    const Vec2 a = outline[ear[0]], b = outline[ear[1]], c = outline[ear[2]];
    if (cross(b - a, c - b) <= 0) return false;
    return std::none_of(left.begin(), left.end(), [&](std::uint32_t k) {
        const Vec2 p = outline[k];
        return p != a && p != b && p != c && cross(b - a, p - a) >= 0 && cross(c - b, p - b) >= 0 &&
               cross(a - c, p - c) >= 0;
    });
}

}  // namespace

double signedArea(const Outline& outline) {
    double twice = 0;
    for (std::size_t k = 0; k < outline.size(); ++k) twice += cross(outline[k], outline[(k + 1) % outline.size()]);
    return twice / 2;
}

// Ear clipping (Meisters 1975).
std::vector<std::array<std::uint32_t, 3>> triangulate(const Outline& outline) {
    std::vector<std::uint32_t> left(outline.size());
    std::iota(left.begin(), left.end(), 0U);
    const auto cornerAt = [&](std::size_t k) {
        return std::array{left[(k + left.size() - 1) % left.size()], left[k], left[(k + 1) % left.size()]};
    };
    std::vector<std::array<std::uint32_t, 3>> triangles;
    while (left.size() >= 3) {
        // An outline that crosses itself may have no ear. Its last corner goes instead, so the loop always ends.
        std::size_t k = 0;
        while (k + 1 < left.size() && !isEar(outline, left, cornerAt(k))) ++k;
        triangles.push_back(cornerAt(k));
        left.erase(left.begin() + static_cast<std::ptrdiff_t>(k));
    }
    return triangles;
}

void addShape(Mesh& mesh, const Shape& shape) {
    const Outline outline = tidied(outlineOf(shape));
    if (outline.size() < 3 || signedArea(outline) <= 0 || shape.size.y <= 0) return;
    const double half = shape.size.y / 2, bevel = bevelFor(outline, shape.size.y);
    const glm::vec4 surface = surfaceOf(shape);
    const auto add = [&](const Vec2& point, double y, const Vec3& normal) {
        return mesh.add({shape.pose.toParent({point.x, y, point.y}), shape.pose.rotation * normal, surface});
    };

    // Four rings, from -y to +y. The bevels borrow the normals of the faces beside them, and so look round.
    const std::vector<RimPoint> rim = bevelledRim(outline, bevel);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const auto count = static_cast<std::uint32_t>(rim.size());
    for (const RimPoint& at : rim) {
        const Vec3 normal(at.normal.x, 0, at.normal.y);
        add(at.inset, -half, {0, -1, 0});
        add(at.point, bevel - half, normal);
        add(at.point, half - bevel, normal);
        add(at.inset, half, {0, 1, 0});
    }
    Outline face;
    std::vector<std::uint32_t> faceVertices;
    for (std::uint32_t k = 0; k < count; ++k) {
        const std::uint32_t here = first + 4 * k, next = first + 4 * ((k + 1) % count);
        for (std::uint32_t ring = 0; ring < 3; ++ring) {
            mesh.addQuad(here + ring, here + ring + 1, next + ring + 1, next + ring);
        }
        if (rim[k].inset == rim[(k + 1) % count].inset) continue;
        face.push_back(rim[k].inset);
        faceVertices.push_back(here);
    }
    for (const auto& [a, b, c] : triangulate(face)) {
        mesh.addTriangle(faceVertices[a], faceVertices[b], faceVertices[c]);
        mesh.addTriangle(faceVertices[c] + 3, faceVertices[b] + 3, faceVertices[a] + 3);
    }
}

}  // namespace berm::render
