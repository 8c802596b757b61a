#include "render/crumbs.hpp"

#include <algorithm>
#include <cmath>

#include "render/ground_patch.hpp"
#include "render/textures.hpp"

namespace berm::render {
namespace {

// The surface at a point of a patch, given in quads from its corner.
Vertex surfaceAt(const Mesh& mesh, const glm::vec2& point) {
    const glm::ivec2 quad = glm::clamp(glm::ivec2(point), 0, kPatchQuads - 1);
    const glm::vec2 t = point - glm::vec2(quad);
    Vertex sum{.normal = glm::vec3(0)};
    for (int k = 0; k < 4; ++k) {
        const Vertex& corner = mesh.vertices[(quad.y + k / 2) * (kPatchQuads + 1) + quad.x + k % 2];
        const float weight = (k % 2 == 1 ? t.x : 1 - t.x) * (k / 2 == 1 ? t.y : 1 - t.y);
        sum = {sum.position + weight * corner.position, sum.normal + weight * corner.normal,
               sum.surface + weight * corner.surface};
    }
    return sum;
}

}  // namespace

std::vector<Clod> scatterCrumbs(const Mesh& mesh, const Vec3& origin, double size) {
    constexpr double kPitch = 0.1;      // m: there is at most one to a square of this side
    constexpr double kWidestPatch = 7;  // m: on a wider one they would be too small to see
    if (size > kWidestPatch) return {};
    const glm::ivec2 low(glm::floor(Vec2(origin) / kPitch)), high(glm::floor((Vec2(origin) + size) / kPitch));
    std::vector<Clod> crumbs;
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            Dice dice(static_cast<std::uint32_t>(x) * 73856093U ^ static_cast<std::uint32_t>(y) * 19349663U);
            const Vec2 at = (Vec2(x, y) + Vec2{dice(), dice()}) * kPitch - Vec2(origin);
            if (std::min(at.x, at.y) < 0 || std::max(at.x, at.y) >= size) continue;
            const Vertex ground = surfaceAt(mesh, at * (kPatchQuads / size));
            const float loose = std::min(1.0F, ground.surface.x / 0.08F), near = ground.surface.w;
            if (ground.normal.z < 0.62F || dice() >= 0.55F * loose + std::min(0.2F, 0.7F * near)) continue;
            const float radius = 0.012F + (0.022F + 0.03F * loose) * std::pow(dice(), 3.0F);
            crumbs.push_back(
                {ground.position + 0.3F * radius * ground.normal, radius, ground.normal, std::floor(dice(0, 1e6))});
        }
    }
    return crumbs;
}

}  // namespace berm::render
