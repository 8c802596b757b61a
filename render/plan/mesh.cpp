#include "render/plan/mesh.hpp"

#include <algorithm>
#include <numeric>

#include "physics/core/plane.hpp"

namespace berm::render {
namespace {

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

}  // namespace berm::render
