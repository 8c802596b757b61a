#include "render/sky/sky_textures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace berm::render {
namespace {

constexpr int kSize = 256;  // texels a side, of the clouds and of each plant

std::size_t wrapped(int x, int y) {
    return (y & (kSize - 1)) * kSize + (x & (kSize - 1));
}

// Adds `count` domes of about this radius, in texels, which merge where they overlap.
void addBillows(std::vector<float>& field, int count, float radius, float weight) {
    std::vector<float> domes(field.size(), 0);
    Chance chance(count);
    for (int k = 0; k < count; ++k) {
        const glm::ivec2 centre{chance(0, kSize), chance(0, kSize)};
        const float size = chance(0.6F, 1.3F), reach = size * radius;
        const int most = static_cast<int>(reach);
        for (int y = -most; y <= most; ++y) {
            for (int x = -most; x <= most; ++x) {
                float& top = domes[wrapped(centre.x + x, centre.y + y)];
                top = std::max(top, size * (1 - static_cast<float>(x * x + y * y) / (reach * reach)));
            }
        }
    }
    for (std::size_t k = 0; k < field.size(); ++k) field[k] += weight * (domes[k] - 0.55F);
}

std::shared_ptr<const Texture> makeClouds() {
    std::vector<float> depth(wrapped(-1, -1) + 1, 0.5F), billows = depth;
    addBillows(depth, 45, 26, 0.3F);
    addBillows(depth, 260, 11, 0.22F);
    addBillows(depth, 1500, 5, 0.1F);
    addBillows(billows, 200, 13, 0.5F);
    addBillows(billows, 1200, 5.5F, 0.35F);
    addBillows(billows, 5000, 2.6F, 0.2F);
    auto texture = std::make_shared<Texture>(PixelSize{kSize, kSize}, Texture::Sampling::tiled);
    for (int y = 0; y < kSize; ++y) {
        for (int x = 0; x < kSize; ++x) {
            const float east = depth[wrapped(x + 2, y)] - depth[wrapped(x - 2, y)];
            const float north = depth[wrapped(x, y + 2)] - depth[wrapped(x, y - 2)];
            texture->set(x, y, {depth[wrapped(x, y)], 0.5F + 3 * east, 0.5F + 3 * north, billows[wrapped(x, y)]});
        }
    }
    texture->touchAll();
    return texture;
}

// A crown is an ellipsoid of clumps of leaves. Lengths are shares of the picture's side.
struct Habit {
    glm::vec2 crown;  // its half width and half height
    float middle;     // its height
    float clump;      // radius
    int clumps;
};

constexpr std::array<Habit, kPlantKinds> kHabits{{{{0.39F, 0.29F}, 0.5F, 0.075F, 75},
                                                  {{0.27F, 0.36F}, 0.54F, 0.065F, 70},
                                                  {{0.11F, 0.43F}, 0.51F, 0.045F, 80},
                                                  {{0.37F, 0.3F}, 0.17F, 0.1F, 60}}};

// Paints one plant, with the nearest leaf showing at each texel.
class PlantPainter {
public:
    PlantPainter(Texture& texture, int kind)
        : texture_(texture), kind_(kind), habit_(kHabits.at(kind)), chance_(kind) {}

    void paint() {
        const glm::vec3 fork(0, 0.45F * habit_.middle, 0), radii(habit_.crown, habit_.crown.x);
        limb({0, 0, 0}, fork, 0.022F, 0.016F);
        for (int k = 0; k < habit_.clumps; ++k) {
            const float reach = chance_(0.55F, 1.0F);  // apart, or the compiler would choose which is drawn first
            const glm::vec3 out = direction() * reach;
            const glm::vec3 centre = glm::vec3(0, habit_.middle, 0) + out * radii;
            if (k % 5 == 0) limb(fork, centre, 0.011F, 0.003F);
            clump(centre, out);
        }
    }

private:
    glm::vec3 direction() {
        const float up = chance_(-1, 1), angle = chance_(0, 6.2832F), level = std::sqrt(1 - up * up);
        return {level * std::cos(angle), up, level * std::sin(angle)};
    }

    void clump(const glm::vec3& centre, const glm::vec3& out) {
        const float radius = habit_.clump * chance_(0.7F, 1.25F);
        for (int k = 0; k < 130; ++k) {
            const glm::vec3 leaf = direction();
            const glm::vec3 normal = glm::normalize(out + 0.8F * leaf + 0.45F * direction() + glm::vec3(0, 0.2F, 0));
            const float open = (0.62F + 0.3F * leaf.y) * (0.45F + 0.5F * glm::length(out) + 0.25F * out.y);
            const glm::vec3 at = centre + radius * chance_(0.6F, 1.1F) * leaf * glm::vec3(1, 0.75F, 1);
            dab(at, 0.0065F, {0.5F + 0.5F * glm::vec2(normal), open * chance_(0.75F, 1.25F), 1});
        }
    }

    void limb(const glm::vec3& from, const glm::vec3& to, float thick, float thin) {
        for (int k = 0; k <= 60; ++k) {
            const float share = static_cast<float>(k) / 60;
            dab(glm::mix(from, to, share), std::lerp(thick, thin, share), {0.5F, 0.4F, 0.1F, 1});
        }
    }

    void dab(const glm::vec3& at, float radius, const glm::vec4& value) {
        const glm::vec2 centre = glm::vec2(at.x + 0.5F, at.y) * static_cast<float>(kSize);
        const float reach = radius * kSize;
        const glm::ivec2 low = glm::max(glm::ivec2(centre - reach), {2, 0});
        const glm::ivec2 high = glm::min(glm::ivec2(centre + reach), kSize - 3);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                float& nearest = nearest_[wrapped(x, y)];
                if (at.z < nearest || glm::distance(glm::vec2(x, y) + 0.5F, centre) > reach) continue;
                nearest = at.z;
                texture_.set(kind_ * kSize + x, y, value);
            }
        }
    }

    Texture& texture_;
    int kind_;
    Habit habit_;
    Chance chance_;
    std::vector<float> nearest_ = std::vector<float>(wrapped(-1, -1) + 1, -1.0F);
};

std::shared_ptr<const Texture> makePlants() {
    // Clear texels stay zero, so every mipmap is multiplied by its cover.
    auto texture = std::make_shared<Texture>(PixelSize{kPlantKinds * kSize, kSize}, Texture::Sampling::clamped);
    for (int kind = 0; kind < kPlantKinds; ++kind) PlantPainter(*texture, kind).paint();
    texture->touchAll();
    return texture;
}

}  // namespace

std::shared_ptr<const Texture> cloudTexture() {
    static const std::shared_ptr<const Texture> kTexture = makeClouds();
    return kTexture;
}

std::shared_ptr<const Texture> plantTexture() {
    static const std::shared_ptr<const Texture> kTexture = makePlants();
    return kTexture;
}

std::shared_ptr<const Mesh> squareMesh() {
    Mesh mesh{.vertices = {{{-1, -1, 0}}, {{1, -1, 0}}, {{1, 1, 0}}, {{-1, 1, 0}}}};
    mesh.addQuad(0, 1, 2, 3);
    return std::make_shared<const Mesh>(std::move(mesh));
}

float smoothNoise(glm::vec2 point, int period, int seed) {
    const glm::ivec2 cell(glm::floor(point));
    const glm::vec2 share = glm::smoothstep(0.0F, 1.0F, glm::fract(point));
    const auto corner = [&](int x, int y) {
        const glm::ivec2 at = ((cell + glm::ivec2(x, y)) % period + period) % period;
        return Chance(at.x, at.y, seed)();
    };
    return std::lerp(std::lerp(corner(0, 0), corner(1, 0), share.x), std::lerp(corner(0, 1), corner(1, 1), share.x),
                     share.y);
}

}  // namespace berm::render
