#include "render/crumbs.hpp"

#include <algorithm>
#include <cmath>

#include "render/ground_patch.hpp"
#include "render/textures.hpp"

namespace berm::render {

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
            const float chance =
                (0.55F * loose + std::min(0.2F, 0.7F * near)) * (1 - std::min(1.0F, 2 * ground.cover.w));
            if (ground.normal.z < 0.62F || dice() >= chance) continue;
            const float radius = 0.012F + (0.022F + 0.03F * loose) * std::pow(dice(), 3.0F);
            crumbs.push_back({ground.position + 0.3F * radius * ground.normal, radius, ground.normal,
                              std::floor(dice(0, 1e6)), glm::vec3(ground.cover)});
        }
    }
    return crumbs;
}

}  // namespace berm::render
