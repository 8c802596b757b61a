#include "render/ground/crumbs.hpp"

#include <algorithm>
#include <cmath>

#include "render/ground/ground_patch.hpp"

namespace berm::render {
namespace {

constexpr double kPitch = 0.1;          // m: there is at most one to a square of this side
constexpr float kLargest = 0.07F;       // radius, m
constexpr float kSteepestSeat = 0.62F;  // as the upright part of the normal

// The chance of a crumb in a square, and its greatest radius.
struct Strewing {
    float chance = 0, largest = 0;
    bool stone = false;
};

Strewing strewingOf(const Vertex& ground, float nearness, const SoilLook& look) {
    if (ground.normal.z < kSteepestSeat) {
        const bool cut = ground.surface.y > 0.1F;
        if (!cut || look.grain == SoilGrain::sand) return {};
        return {look.stony() ? 0.9F : look.grain == SoilGrain::loam ? 0.3F : 0.06F, 0.06F, true};
    }
    const float loose = std::min(1.0F, ground.surface.x / 0.08F),
                unpressed = 1 - std::clamp(2 * ground.cover.w, 0.0F, 1.0F);
    const float chance = unpressed * (0.5F * loose + std::min(0.16F, 0.6F * nearness));
    if (look.grain == SoilGrain::sand) return {chance * 0.5F * look.damp, 0.04F};
    if (look.stony()) return {1.4F * chance, 0.055F, true};
    if (look.grain == SoilGrain::clay) return {0.5F * chance, 0.045F + 0.025F * loose};
    return {chance, 0.034F + 0.03F * loose};
}

}  // namespace

glm::vec3 stoneColour(const glm::vec3& soil, float shade) {
    return glm::mix(soil, glm::vec3(0.2F, 0.19F, 0.175F), 0.6F) * (0.6F + 0.9F * shade);
}

void addLump(Mesh& mesh, const Vertex& seat, float radius, bool round, Dice& dice) {
    const glm::vec3 up = glm::normalize(seat.normal);
    const glm::vec3 east = glm::normalize(glm::vec3(1 + up.z - up.x * up.x, -up.x * up.y, -up.x * (1 + up.z)));
    const glm::vec3 north = glm::cross(up, east);
    const std::uint32_t sides = round ? 5 : 4, first = mesh.vertices.size();
    const float turn = dice(0, 6.3F), tall = dice(0.7F, 1.15F);
    const auto add = [&](const glm::vec3& offset, const glm::vec3& normal, float open) {
        Vertex vertex = seat;
        vertex.position += radius * offset;
        vertex.normal = glm::normalize(normal);
        vertex.surface.z *= open;
        mesh.add(vertex);
    };
    add(tall * up + dice(-0.3F, 0.3F) * east, up, 1);
    for (std::uint32_t k = 0; k < sides; ++k) {
        const float angle = turn + (static_cast<float>(k) + dice(-0.3F, 0.3F)) * 6.283F / static_cast<float>(sides);
        const glm::vec3 out = dice(0.7F, 1.25F) * (std::cos(angle) * east + std::sin(angle) * north);
        if (round) add(0.85F * out + tall * dice(0.45F, 0.85F) * up, out + 0.8F * up, 1);
        add(out - 0.2F * up, out + (round ? -0.2F : 0.3F) * up, 0.45F);
    }
    const std::uint32_t each = round ? 2 : 1;
    for (std::uint32_t k = 0; k < sides; ++k) {
        const std::uint32_t a = first + 1 + each * k, b = first + 1 + each * ((k + 1) % sides);
        mesh.addTriangle(first, a, b);
        if (round) mesh.addQuad(a, a + 1, b + 1, b);
    }
}

void addCrumbs(Mesh& mesh, const CrumbBed& bed, const Palette& palette, bool rich) {
    const auto spacing = static_cast<float>(bed.size / bed.quads);
    const float smallest = std::max(0.2F * spacing, rich ? 0 : 0.022F);
    if (smallest > 0.75F * kLargest) return;
    const Vec2 corner(bed.origin);
    const glm::ivec2 low(glm::floor(corner / kPitch)), high(glm::floor((corner + bed.size) / kPitch));
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            Dice dice = diceAt({x, y}, 0);
            const float bulk = dice(), share = 0.25F + 0.75F * bulk * bulk * bulk;
            if (share * kLargest < smallest) continue;
            const glm::vec2 at = ((Vec2(x, y) + Vec2{dice(), dice()}) * kPitch - corner) / static_cast<double>(spacing);
            if (std::min(at.x, at.y) < 0 || std::max(at.x, at.y) >= static_cast<float>(bed.quads)) continue;
            const float nearness = bed.nearness[static_cast<int>(at.y) * (bed.quads + 1) + static_cast<int>(at.x)];
            if (nearness == 0) continue;
            Vertex seat = surfaceAt(mesh, bed.quads, at);
            const Strewing strewing = strewingOf(seat, nearness, palette.lookLike(seat.cover));
            const float radius = share * strewing.largest;
            if (dice() >= strewing.chance || radius < smallest) continue;
            seat.surface = {1, 0, seat.surface.z, seat.surface.w};
            seat.cover =
                strewing.stone ? glm::vec4(stoneColour(seat.cover, dice()), -1) : glm::vec4(glm::vec3(seat.cover), 0);
            addLump(mesh, seat, radius, rich && radius > 0.02F, dice);
        }
    }
}

}  // namespace berm::render
