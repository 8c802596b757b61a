#include "render/ground/ground_photo.hpp"

#include <algorithm>
#include <cmath>

#include "physics/terrain/orthophoto.hpp"
#include "render/plan/decals.hpp"
#include "render/plan/textures.hpp"

namespace berm::render {
namespace {

constexpr int kLongestSide = 4096;  // texels: the most that every device takes

// A photo shows ground that is already lit. This undoes the tone curve and the light of a clear day, so that level
// ground then looks about as it does in the photo. The floor keeps some colour in the photo's own shadows.
constexpr float kDarkest = 0.012F, kGain = 0.54F;

// The root of the albedo, for each sRGB level.
const std::array<std::uint8_t, 256>& albedoRoots() {
    static const std::array<std::uint8_t, 256> kRoots = [] {
        std::array<std::uint8_t, 256> roots{};
        for (std::size_t k = 0; k < roots.size(); ++k)
            roots[k] = toByte(std::sqrt(kDarkest + kGain * std::pow(static_cast<float>(k) / 255, 2.2F)));
        return roots;
    }();
    return kRoots;
}

bool usable(const PhotoLayer& layer) {
    return layer.width > 0 && layer.height > 0 && layer.high.x > layer.low.x && layer.high.y > layer.low.y &&
           layer.rgba.size() == std::size_t{4} * layer.width * layer.height;
}

glm::ivec4 pixelOf(const PhotoLayer& layer, int x, int y) {
    const std::uint8_t* bytes = &layer.rgba[4 * (static_cast<std::size_t>(y) * layer.width + x)];
    const std::array<std::uint8_t, 256>& roots = albedoRoots();
    return {roots[bytes[0]], roots[bytes[1]], roots[bytes[2]], bytes[3]};
}

// Each texel is the mean of the pixels that it covers. Colours are weighted by opacity, so that what the photo leaves
// blank does not bleed into the mipmaps.
std::shared_ptr<const Texture> textureOf(const PhotoLayer& layer) {
    const PixelSize size{std::min(layer.width, kLongestSide), std::min(layer.height, kLongestSide)};
    const auto first = [](std::int64_t texel, int pixels, int texels) {
        return static_cast<int>(texel * pixels / texels);
    };
    auto texture = std::make_shared<Texture>(size, Texture::Sampling::clamped);
    for (int y = 0; y < size.height; ++y) {
        const int south = first(y, layer.height, size.height), north = first(y + 1, layer.height, size.height);
        for (int x = 0; x < size.width; ++x) {
            const int west = first(x, layer.width, size.width), east = first(x + 1, layer.width, size.width);
            std::array<int, 4> sum{};
            for (int j = south; j < north; ++j) {
                for (int i = west; i < east; ++i) {
                    const glm::ivec4 pixel = pixelOf(layer, i, j);
                    sum = {sum[0] + pixel.r * pixel.a, sum[1] + pixel.g * pixel.a, sum[2] + pixel.b * pixel.a,
                           sum[3] + 255 * pixel.a};
                }
            }
            const int whole = 255 * (north - south) * (east - west);
            for (std::size_t c = 0; c < sum.size(); ++c) texture->at(x, y)[c] = (sum[c] + whole / 2) / whole;
        }
    }
    texture->touchAll();
    return texture;
}

}  // namespace

glm::vec4 photoAlbedo(const Site& site, const Vec2& point) {
    if (!site.photo) return glm::vec4(0);
    for (const PhotoLayer* layer : {&site.photo->near, &site.photo->whole}) {
        if (!usable(*layer) || point != glm::clamp(point, layer->low, layer->high)) continue;
        const glm::ivec2 size(layer->width, layer->height);
        const glm::ivec2 at =
            glm::min(glm::ivec2((point - layer->low) / (layer->high - layer->low) * Vec2(size)), size - 1);
        const glm::vec4 pixel = glm::vec4(pixelOf(*layer, at.x, at.y)) / 255.0F;
        return {glm::vec3(pixel * pixel), pixel.a};
    }
    return glm::vec4(0);
}

bool photoShows(const Site& site, const Vec2& middle, double radius) {
    for (int k = 0; site.photo && k < 9; ++k) {
        if (photoAlbedo(site, middle + (k < 8 ? radius : 0) * unitAt(k * kPi / 4)).a > 0.5F) return true;
    }
    return false;
}

// As in shaders/photo.glsl.
float greenness(const glm::vec3& albedo) {
    return std::clamp((albedo.g / (0.75F * albedo.r + 0.25F * albedo.b + 1e-4F) - 1.1F) / 0.2F, 0.0F, 1.0F) *
           (albedo.g > albedo.b ? 1.0F : 0.0F);
}

GroundPhoto::GroundPhoto(const Site& site) {
    if (!site.photo) return;
    for (const PhotoLayer* layer : {&site.photo->whole, &site.photo->near}) {
        if (usable(*layer)) layers_.push_back({textureOf(*layer), layer->low, layer->high - layer->low});
    }
}

void GroundPhoto::plan(SoilUniforms& uniforms, FramePlan& plan) const {
    for (int k = 0; k < layerCount(); ++k) {
        const Layer& layer = layers_[k];
        plan.bind(k == 0 ? Slot::photo : Slot::nearPhoto, layer.texture);
        uniforms.photos.at(k) = {layer.low + layer.size / 2.0 - Vec2(plan.origin), layer.size};
        uniforms.photoTexels[k] = static_cast<float>(layer.size.x / layer.texture->size().width);
    }
}

}  // namespace berm::render
